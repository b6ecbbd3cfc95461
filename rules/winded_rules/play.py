"""What a rule set may do while one event plays out: roll, rule, explain, and look at other actors."""

from collections.abc import Mapping
from typing import Any, Protocol

from winded_rules.actor import Actor
from winded_rules.d20 import SaveDice
from winded_rules.notices import Ruling, Sentence
from winded_rules.records.combat import Combat
from winded_rules.records.waiting import SaveRequest, WaitingRoll


class Table(Protocol):
    """The part of the state that a rule set sees."""

    @property
    def actors(self) -> Mapping[str, Actor]: ...

    @property
    def combats(self) -> Mapping[str, Combat]: ...

    def edit(self, actor_id: str) -> Actor:
        """The actor, to be changed. One reached in any other way may only be read."""


class Play(Protocol):
    """A `purpose` is a key such as `points.overflow`. Recorded dice and overrulings depend on it: never reword one."""

    @property
    def state(self) -> Table: ...

    def roll(self, actor: Actor, purpose: str, sides: int) -> int:
        """One die's face."""

    def decide(self, actor: Actor, purpose: str, result: bool = True) -> Ruling:
        """Offers a result to the GM, who may have overruled it. Act on the ruling's, and pass the ruling to `tell`."""

    def check(self, actor: Actor, purpose: str, total: float, difficulty: float) -> Ruling:
        """Decides a roll, which succeeds on the difficulty or more. A later event may have supplied its total."""

    def ask(self, actor: Actor, purpose: str, roll: WaitingRoll, again_in: int = 0) -> bool:
        """Whether the roll now waits for a player with `own_dice`. Its result then comes to the set's `resolved`.

        `again_in` is how many more seconds of the same activity would bring the next such roll.
        """

    def put_off(self, actor: Actor, request: SaveRequest, dc_per_level: int = 0) -> bool:
        """Whether a day of travel takes over this CON save, to ask for it after the roll that the player has now."""

    def settle(self, actor: Actor, rule: str | None = None) -> None:
        """Lets Winded's die decide the roll that waits, if it is of this `rule` or none is named.

        Call it before each roll, and before rest or a `set` takes off what the roll might have added.
        """

    def tell(self, actor: Actor, sentence: Sentence, /, ruling: Ruling | None = None, **values: Any) -> None:
        """Gives the reason for a change."""

    def cite(self, actor: Actor, *fields: str) -> None:
        """Names, once in an event, each house rule that changes these profile fields. Call it where they are used."""

    def scaled(self, actor: Actor, change: int, rule: str | None = None) -> int:
        """A cost (above 0) or a recovery (below) as house rules change it. Pass each through, but not a `strain`.

        `rule` is the rule set's name, as a house rule may be about that set alone.
        """

    def everyone(self) -> list[Actor]:
        """All actors, to be read."""

    def is_out(self, actor: Actor) -> bool:
        """Whether any rule set in force has the actor unconscious or dead."""

    def is_dead(self, actor: Actor) -> bool:
        """Whether any rule set in force has the actor dead."""

    def adjust_save(self, actor: Actor, dice: SaveDice, bonus: float, from_sheet: bool) -> tuple[SaveDice, float]:
        """A CON save's dice and bonus, with the exhaustion that the sheet does not show yet."""

    def rolls_modifier(self, actor: Actor) -> float:
        """What all rule sets in force add to the actor's rolls."""
