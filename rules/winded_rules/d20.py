"""A d20 rolled as a character sheet would roll it: with advantage, luck and bonus dice."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from winded_rules.fields import Strict
from winded_rules.words import joined, say, term

Mode = Literal["normal", "advantage", "disadvantage", "both"]


class SaveDice(Strict, frozen=True):
    """How a sheet rolls a save, apart from its flat bonus."""

    # With `both`, advantage and disadvantage cancel out, however many more causes of either there are.
    mode: Mode = "normal"
    # Whether a 1 is rolled again, once.
    lucky: bool = False
    # The sides of each die that is added, such as Bless's 4. A negative one is taken off.
    extra: Annotated[tuple[Annotated[int, Meta(ge=-100, le=100)], ...], Meta(max_length=10)] = ()

    def with_disadvantage(self) -> "SaveDice":
        return replace(self, mode="both" if self.mode in ("advantage", "both") else "disadvantage")

    def without_disadvantage(self) -> "SaveDice":
        return replace(self, mode="advantage" if self.mode in ("advantage", "both") else "normal")


PLAIN = SaveDice()


class Throw(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The dice as they fell. A roll that waits for its player stores one, so its shape is a promise."""

    kept: int
    # The other d20, under advantage or disadvantage.
    dropped: int | None = None
    rerolled: bool = False
    # Each further die's sides, and what it added.
    extra: tuple[tuple[int, int], ...] = ()

    @property
    def total(self) -> int:
        return self.kept + sum(amount for _, amount in self.extra)

    def __str__(self) -> str:
        notes = [say("after rerolling a 1")] * self.rerolled
        if self.dropped is not None:
            notes.append(say("the other d20 was {face}", face=self.dropped))
        kept = say("{face} ({notes})", face=self.kept, notes=joined(notes)) if notes else str(self.kept)
        return joined([kept, *(term(amount, say("on a d{sides}", sides=sides)) for sides, amount in self.extra)], "")


def throw(dice: SaveDice, roll: Callable[[int], int]) -> Throw:
    """Rolls the dice in order. `roll` gives the face of a die with so many sides."""
    faces = [roll(20) for _ in range(1 if dice.mode in ("normal", "both") else 2)]
    if rerolled := dice.lucky and 1 in faces:
        faces[faces.index(1)] = roll(20)
    kept, *dropped = sorted(faces, reverse=dice.mode == "advantage")
    extra = tuple((abs(sides), roll(sides) if sides > 0 else -roll(-sides)) for sides in dice.extra if sides)
    return Throw(kept, dropped[0] if dropped else None, rerolled, extra)
