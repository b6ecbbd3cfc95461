"""Holds a row's names against those that a Foundry world really has."""

from typing import Literal

from msgspec import Struct, structs

from winded_rules.errors import RefusedError
from winded_rules.fields import Strict
from winded_rules.house.names import effect_keys, fold
from winded_rules.house.rows import EquippedRow, Row, StageRow, StatusRow, UseRow
from winded_rules.spelling import nearest


class WorldNames(Strict, frozen=True):
    items: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    # Those that Winded can apply in this game system.
    conditions: tuple[str, ...] = ()


class Named(Struct, frozen=True):
    field: str
    among: Literal["items", "equipment", "statuses", "conditions"]
    missing: str
    remedy: str


NAMED: dict[type[Row], Named] = {
    UseRow: Named("item", "items", "This world has no item, feat or spell called", "Give it to an actor first."),
    EquippedRow: Named("item", "equipment", "This world has no equipment called", "Give it to an actor first."),
    StatusRow: Named("status", "statuses", "This world has no status or effect called", "Put it on an actor first."),
    StageRow: Named("condition", "conditions", "Winded can apply no condition called", "Choose one from the list."),
}


def as_the_world_has_it(row: Row, names: WorldNames) -> Row:
    """The row with its name spelled as the world spells it. Refuses one that names nothing there."""
    named = NAMED.get(type(row))
    if named is None:
        return row
    typed = getattr(row, named.field)
    known = {fold(name): name for name in reversed(getattr(names, named.among))}
    if fold(typed) in known:
        return structs.replace(row, **{named.field: known[fold(typed)]})
    if isinstance(row, StatusRow) and any(fold(typed) in effect_keys(name) for name in known.values()):
        return row
    near = [key for key in known if fold(typed) in key] or nearest(fold(typed), known)
    hint = f"Did you mean `{known[min(near, key=len)]}`?" if near else named.remedy
    raise RefusedError(f"{named.missing} `{typed}`. {hint}")
