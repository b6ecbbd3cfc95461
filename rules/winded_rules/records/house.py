"""What is stored of an actor under house rules. Journals and session files hold it, so its shape is a promise."""

from typing import Literal

from msgspec import Struct

from winded_rules.events import RulingKey
from winded_rules.house.kinds import CastRule, UseRule, WhenRule


class Stake(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a house rule adds or removes. A save that waits keeps it, so it holds even if the rule is removed."""

    rule: str
    amount: int | Literal["all"]
    lasting: bool
    # The house rule's sentence.
    words: str
    # For the cost of a night: when it fell due, on the actor's own clock.
    night: int | None = None

    @property
    def relieves(self) -> bool:
        return self.amount == "all" or self.amount < 0


class Tally(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an actor has counted towards one house rule."""

    # The time towards its next turn. It is negative while the free hours last.
    seconds: int = 0
    # How often it has asked for a save since the actor's last long rest.
    repeats: int = 0
    # How often it has been set off in this fight, and how many times its amount those come to.
    postponed: int = 0
    postponed_times: int = 0
    # The rule is kept meanwhile, so that what is due stays due if the GM changes or removes it.
    postponed_by: UseRule | CastRule | WhenRule | None = None


class WaitingCall(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A run of like rolls, each of which waits for the GM to call it passed or failed."""

    # These tell the event that began the run from other events, and the run from that event's other runs.
    event: str
    run: str
    stake: Stake
    # The first roll's difficulty, if the rule gives one, and how it rises with the fatigue and along the run.
    dc: int | None = None
    dc_per_level: int = 0
    dc_per_repeat: int = 0
    # The fatigue as the next roll fell due, with what earlier rolls have added since.
    fatigue: int = 0
    rolls: int = 1
    called: int = 0
    # What is left of the reliefs that have come since. It offsets what this run and those before it turn out to cost.
    relief: int = 0

    @property
    def id(self) -> str:
        """The id of the next roll's question."""
        return f"{self.run}-{self.called}"

    @property
    def next_dc(self) -> int | None:
        return self.dc and self.dc + self.dc_per_level * self.fatigue + self.dc_per_repeat * self.called


class DueCall(Struct, frozen=True, array_like=True):
    """One roll that an event has left for the GM to call: the run that it joined, and the key of its verdict."""

    run: str
    key: RulingKey
