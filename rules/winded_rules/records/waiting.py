"""What is stored of that which waits. Journals and session files hold it, so its shape is a promise."""

from hashlib import blake2b

from msgspec import Struct
from msgspec.json import decode, encode
from msgspec.structs import replace

from winded_rules.d20 import Throw
from winded_rules.records.house import Stake
from winded_rules.words import from_keyed


class WaitingRoll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A roll as it stood when it fell due: its `dice`, plus `shift`, `bonus` and `penalty`, against `difficulty`."""

    rule: str
    # The rule set's own key for the occasion, and what the player is asked for.
    why: str
    text: str
    # Winded's own faces, which count if nobody rolls.
    dice: tuple[int, ...]
    sides: int
    bonus: float
    penalty: float
    difficulty: float
    shift: int = 0
    # The fact of the sheet that `bonus` is, if a host system's own roll of that may stand in.
    host: str | None = None
    id: str = ""
    # How the one number in `dice` came about, if it took more than a plain d20.
    thrown: Throw | None = None
    # Whether it has a disadvantage that the player's sheet does not show.
    disadvantage: bool = False
    # What is at stake, if a house rule has asked for the roll.
    stake: Stake | None = None
    # The key and values of `text`, as JSON.
    keyed: str = ""

    def asks(self) -> str:
        """Returns `text` as a phrase, which it stops being once it has been stored."""
        phrase: str = from_keyed(decode(self.keyed)) if self.keyed else self.text
        return phrase


class SaveRequest(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A save that has fallen due."""

    # The rule set whose track is at stake, and its own key for the occasion.
    rule: str
    why: str
    # The occasion in words, such as "a long fight".
    words: str
    # The key by which the GM overrules the save. It keys the dice too, unless `dice_purpose` does.
    purpose: str
    dc: int
    # Whether something that the sheet knows nothing of gives disadvantage.
    disadvantage: bool = False
    # How many more seconds of the same activity would bring the next such save.
    again_in: int = 0
    dice_purpose: str = ""
    # What a house rule has put at stake, which a save that waits keeps.
    stake: Stake | None = None
    # Without this, Winded rolls even for a player who rolls their own dice.
    may_wait: bool = True


class DueSave(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A save on the road that waits its turn behind another roll of the same player."""

    actor: str
    request: SaveRequest
    # The key and values of the request's `words`, as JSON.
    keyed: str
    # The time that keys its die.
    moment: int
    # What each step of the track adds to the DC when its turn comes.
    dc_per_level: int = 0

    def as_asked(self, level: int) -> SaveRequest:
        dc = self.request.dc + self.dc_per_level * level
        return replace(self.request, words=from_keyed(decode(self.keyed)), dc=dc)


class Death(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`value` is where the rule set's track would stand, had the actor died."""

    id: str
    rule: str
    value: int
    lasting: bool
    # Where the track was stopped, if that is not one short of `value`.
    held: int | None = None


def question_id(*origin: object) -> str:
    """Returns an id that is the same in every rerun and replay, so that an answer finds its question again."""
    return blake2b(encode(origin), digest_size=8).hexdigest()
