"""The rows in force, arranged so that an event finds its own at a glance."""

from collections.abc import Container, Iterable, Sequence
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.house.names import effect_keys, fold, folded
from winded_rules.house.rows import (
    CircumstanceRow,
    Consequence,
    EquippedRow,
    Row,
    StageRow,
    StatusRow,
    UseRow,
    WhenRow,
)
from winded_rules.sheet import Sheet

COSTS: dict[Consequence, float] = {"costs_double": 2, "costs_triple": 3, "costs_halve": 0.5, "no_costs": 0}
RECOVERY: dict[Consequence, int] = {"no_recovery": 0, "recovery_doubles": 2}
MAX_FACTOR = 10


class Sway(Struct, frozen=True):
    """What equipment, statuses and circumstances do to one actor just now, and which of them do it."""

    costs: float = 1
    costs_by: str = ""
    recovery: int = 1
    recovery_by: str = ""
    penalties_suspended_by: str = ""
    equipped: tuple[EquippedRow, ...] = ()


NO_SWAY = Sway()


class RowIndex:
    """Rows about a rule set that is off are left out."""

    def __init__(self, rows: Iterable[Row], circumstances: Iterable[str], active: Container[str]) -> None:
        self.uses: dict[str, list[UseRow]] = {}
        self.whens: dict[str, list[WhenRow]] = {}
        self.stages: list[StageRow] = []
        # By name, each with its place among the rows.
        self._worn: dict[str, list[tuple[int, EquippedRow | StatusRow]]] = {}
        self._had: dict[str, list[tuple[int, EquippedRow | StatusRow]]] = {}
        self._switched_on: list[tuple[str, Consequence]] = []
        on = folded(circumstances)
        for place, row in enumerate(rows):
            match row:
                case UseRow() if row.rule in active:
                    self.uses.setdefault(fold(row.item), []).append(row)
                case WhenRow() if row.rule in active:
                    self.whens.setdefault(row.happens, []).append(row)
                case StageRow() if row.rule in active:
                    self.stages.append(row)
                case EquippedRow():
                    self._worn.setdefault(fold(row.item), []).append((place, row))
                case StatusRow():
                    self._had.setdefault(fold(row.status), []).append((place, row))
                case CircumstanceRow() if fold(row.circumstance) in on:
                    self._switched_on.append((row.circumstance, row.then))
        self._common_sway = _sway(self._switched_on)

    def holding(self, sheet: Sheet) -> list[EquippedRow | StatusRow]:
        """The rows that hold for an actor by what it wears and has."""
        found: dict[int, EquippedRow | StatusRow] = {}
        for item in sheet.equipped if self._worn else ():
            found.update(self._worn.get(fold(item), ()))
        for status in sheet.statuses if self._had else ():
            for key in effect_keys(status):
                found.update(self._had.get(key, ()))
        return [found[place] for place in sorted(found)]

    def sway(self, holding: Sequence[Row]) -> Sway:
        causes = [(row.status, row.then) for row in holding if isinstance(row, StatusRow)]
        sway = _sway(causes + self._switched_on) if causes else self._common_sway
        equipped = tuple(row for row in holding if isinstance(row, EquippedRow))
        return replace(sway, equipped=equipped) if equipped else sway


def _sway(causes: list[tuple[str, Consequence]]) -> Sway:
    if not causes:
        return NO_SWAY

    def by(consequences: Container[Consequence]) -> str:
        return " and ".join(dict.fromkeys(name for name, then in causes if then in consequences))

    return Sway(
        min(MAX_FACTOR, prod(COSTS.get(then, 1) for _, then in causes)),
        by(COSTS),
        min(MAX_FACTOR, prod(RECOVERY.get(then, 1) for _, then in causes)),
        by(RECOVERY),
        by(("no_penalties",)),
    )
