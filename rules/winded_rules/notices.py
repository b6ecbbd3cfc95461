"""Notices: the reason for each change, as values and as a sentence."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from winded_rules.events import Overrule
from winded_rules.words import say

# A `change` is a new condition or harm, a `roll` is the actor's own dice, and a `warning` is for the GM.
# A `note` says why nothing changed, and only History shows it. Any other reason is a `detail`.
Kind = Literal["change", "roll", "warning", "detail", "note"]


class Sentence(Struct, frozen=True):
    """`text` is a template for `say`, or a function that says the values. It names no actor: readers add that."""

    key: str
    text: str | Callable[..., str]
    kind: Kind = "detail"


class Notice(Struct, omit_defaults=True, gc=False):
    actor: str
    key: str
    values: dict[str, Any]
    text: str
    kind: Kind
    fix: Overrule | None = None
    overruled: bool = False


class Ruling(Struct, gc=False):
    """A result that the GM may replace: whether a roll succeeded, or whether a rule applies."""

    purpose: str
    at: int
    result: bool
    total: float = 0
    # Whether a later event gave the total, and whether one turned the result round.
    supplied: bool = False
    overruled: bool = False


class Remark(Struct, gc=False):
    """A notice not yet put into words, since reruns and most replays never read it."""

    actor: str
    sentence: Sentence
    values: dict[str, Any]
    ruling: Ruling | None = None

    def worded(self, event_id: str | None) -> Notice:
        sentence, ruling, values = self.sentence, self.ruling, self.values
        text = say(sentence.text, **values) if isinstance(sentence.text, str) else sentence.text(**values)
        if ruling and ruling.overruled:
            text = say("{reason}, by the GM's ruling", reason=text)
            return Notice(self.actor, sentence.key, values, text, sentence.kind, None, True)
        if ruling is None or event_id is None:
            return Notice(self.actor, sentence.key, values, text, sentence.kind)
        fix = Overrule(self.actor, ruling.purpose, ruling.at, not ruling.result, overrules=event_id)
        return Notice(self.actor, sentence.key, values, text, sentence.kind, fix)
