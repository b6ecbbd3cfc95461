"""Holds a row's names against those that a Foundry world really has."""

from functools import cached_property
from typing import Literal

from msgspec import Struct, structs

from winded_rules.errors import RefusedError, nearest
from winded_rules.house.kinds import EquippedRule, HouseRule, StageRule, StatusRule, UseRule
from winded_rules.words import effect_keys, fold


class WorldNames(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    items: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    # Those that Winded can apply in this game system.
    conditions: tuple[str, ...] = ()

    @cached_property
    def spellings(self) -> dict[str, dict[str, str]]:
        """Each list by its folded names. It is kept, as a hundred rows may be held against thousands of names."""
        return {among: {fold(name): name for name in reversed(names)} for among, names in structs.asdict(self).items()}

    @cached_property
    def status_keys(self) -> set[str]:
        return {key for name in self.statuses for key in effect_keys(name)}


class Named(Struct, frozen=True):
    field: str
    among: Literal["items", "equipment", "statuses", "conditions"]
    missing: str
    remedy: str


NAMED: dict[type[HouseRule], Named] = {
    UseRule: Named("item", "items", "This world has no item, feat or spell called", "Give it to an actor first."),
    EquippedRule: Named("item", "equipment", "This world has no equipment called", "Give it to an actor first."),
    StatusRule: Named("status", "statuses", "This world has no status or effect called", "Put it on an actor first."),
    StageRule: Named("condition", "conditions", "Winded can apply no condition called", "Choose one from the list."),
}


def as_the_world_has_it(row: HouseRule, names: WorldNames) -> HouseRule:
    """The row with its name spelled as the world spells it. Refuses one that names nothing there."""
    named = NAMED.get(type(row))
    if named is None:
        return row
    typed = getattr(row, named.field)
    known, wanted = names.spellings[named.among], fold(typed)
    if wanted in known:
        return structs.replace(row, **{named.field: known[wanted]})
    if isinstance(row, StatusRule) and wanted in names.status_keys:
        return row
    near = [key for key in known if wanted in key] or nearest(wanted, known)
    hint = f"Did you mean `{known[min(near, key=len)]}`?" if near else named.remedy
    raise RefusedError(f"{named.missing} `{typed}`. {hint}")
