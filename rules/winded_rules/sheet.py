"""Neutral facts from a host system's character sheet, from which each rule set derives its profile."""

from typing import Annotated, Literal

from msgspec import Meta

from winded_rules.d20 import PLAIN, SaveDice
from winded_rules.fields import MAX_NUMBER, Bonus, Count, Id, Strict, Text, about

Amount = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Edition = Literal[2014, 2024]
Names = Annotated[tuple[Text, ...], Meta(max_length=200)]


class SheetNumber(Strict, frozen=True):
    """A number that the sheet shows, such as its level of exhaustion."""

    value: Amount
    # How much of `value` comes from the changes that Winded has written.
    applied: Amount = 0
    # If it is a condition with levels, how far a stage or a house rule that applies the condition may raise it.
    most: Count | None = None


class Sheet(Strict, frozen=True):
    """None stands for a fact that the host system does not have."""

    kind: Literal["creature", "vehicle", "group", "hazard", "object"] = "creature"
    creature_type: Text = ""
    human: bool = False
    age: Text = ""
    armor: Literal["none", "light", "medium", "heavy"] = "none"
    shield: bool = False
    spell_level: Annotated[int, Meta(ge=0, le=100)] | None = None
    con_save: Bonus = 0
    athletics: Bonus = 0
    medicine: Bonus = 0
    wis_mod: Bonus = 0
    dex_mod: Bonus = 0
    carried: Annotated[float, Meta(ge=0, le=MAX_NUMBER)] = 0
    down: bool = False
    # A player's character dies only on the GM's word. With `own_dice`, its rolls wait for that player.
    player: bool = False
    own_dice: bool = False
    # These are names. Winded's own statuses and effects are not among them.
    equipped: Names = ()
    statuses: Names = ()
    # Whether its own game makes it immune to exhaustion or fatigue.
    immune: bool = False
    con_save_dice: SaveDice = PLAIN
    con_mod: Bonus = 0
    # The kinds of damage that it resists or is immune to, such as `fire` and `cold`.
    resists: Names = ()
    # Whether its armor can be slept in.
    comfortable_armor: bool = False
    # These three are the world's: its edition of 5e, the level of exhaustion that kills, and whether a long rest
    # takes days.
    edition: Edition | None = None
    deadly_exhaustion: Annotated[int, Meta(ge=1, le=100)] = 6
    slow_rests: bool = False
    # Each goes by the adapter's name for it, or by its data path.
    numbers: Annotated[dict[Id, SheetNumber], Meta(max_length=50)] = {}


class CoreProfile(Strict, frozen=True):
    """The profile fields that every rule set obeys."""

    exempt: Annotated[bool, about("Exempt", "Gains no fatigue, rolls nothing and has no conditions.")] = False
    down: Annotated[bool, about("Down", "Out of the fight: makes no rolls, and its time is sleep.")] = False
    immune: Annotated[
        bool, about("Immune to exhaustion", "Effort does not tire it. Spells still cost fatigue points.")
    ] = False


def core_profile(sheet: Sheet) -> CoreProfile:
    return CoreProfile(exempt=sheet.kind != "creature", down=sheet.down, immune=sheet.immune)
