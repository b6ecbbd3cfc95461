"""Sentences that can be translated, their pieces, and names as people type them."""

from winded_rules.words.names import effect_keys, fold, folded, name_keys
from winded_rules.words.phrases import (
    Phrase,
    distance,
    encode,
    encode_keyed,
    from_keyed,
    joined,
    listed,
    lowered,
    plain,
    plural,
    say,
    say_if_known,
    status_name,
    template,
    to_builtins,
)
from winded_rules.words.pieces import choice_label, counted, duration, term

__all__ = [
    "Phrase", "choice_label", "counted", "distance", "duration", "effect_keys", "encode", "encode_keyed", "fold",
    "folded", "from_keyed", "joined", "listed", "lowered", "name_keys", "plain", "plural", "say", "say_if_known",
    "status_name", "template", "term", "to_builtins",
]  # fmt: skip
