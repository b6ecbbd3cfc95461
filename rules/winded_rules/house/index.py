"""The rows in force, arranged so that an event finds its own at a glance."""

from collections.abc import Container, Iterable, Sequence
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.house.kinds import (
    CircumstanceRule,
    Consequence,
    EquippedRule,
    HouseRule,
    StageRule,
    StatusRule,
    UseRule,
    WhenRule,
)
from winded_rules.sheet import Sheet
from winded_rules.words import effect_keys, fold, folded

COSTS: dict[Consequence, float] = {"costs_double": 2, "costs_triple": 3, "costs_halve": 0.5, "no_costs": 0}
RECOVERY: dict[Consequence, int] = {"no_recovery": 0, "recovery_doubles": 2}
MAX_FACTOR = 10


class CostModifiers(Struct, frozen=True):
    """What equipment, statuses and circumstances do to one actor just now, and which of them do it."""

    costs: float = 1
    costs_by: str = ""
    recovery: int = 1
    recovery_by: str = ""
    penalties_suspended_by: str = ""
    equipped: tuple[EquippedRule, ...] = ()


NO_COST_MODIFIERS = CostModifiers()


class HouseRuleIndex:
    """Rows about a rule set that is off are left out."""

    def __init__(self, rows: Iterable[HouseRule], circumstances: Iterable[str], active: Container[str]) -> None:
        self.uses: dict[str, list[UseRule]] = {}
        self.whens: dict[str, list[WhenRule]] = {}
        self.stages: list[StageRule] = []
        # By name, each with its place among the rows.
        self._worn: dict[str, list[tuple[int, EquippedRule | StatusRule]]] = {}
        self._had: dict[str, list[tuple[int, EquippedRule | StatusRule]]] = {}
        self._switched_on: list[tuple[str, Consequence]] = []
        on = folded(circumstances)
        for place, row in enumerate(rows):
            match row:
                case UseRule() if row.rule in active:
                    self.uses.setdefault(fold(row.item), []).append(row)
                case WhenRule() if row.rule in active:
                    self.whens.setdefault(row.happens, []).append(row)
                case StageRule() if row.rule in active:
                    self.stages.append(row)
                case EquippedRule():
                    self._worn.setdefault(fold(row.item), []).append((place, row))
                case StatusRule():
                    self._had.setdefault(fold(row.status), []).append((place, row))
                case CircumstanceRule() if fold(row.circumstance) in on:
                    self._switched_on.append((row.circumstance, row.then))
        self._common_modifiers = _cost_modifiers(self._switched_on)

    def holding(self, sheet: Sheet) -> list[EquippedRule | StatusRule]:
        """The rows that hold for an actor by what it wears and has."""
        found: dict[int, EquippedRule | StatusRule] = {}
        for item in sheet.equipped if self._worn else ():
            found.update(self._worn.get(fold(item), ()))
        for status in sheet.statuses if self._had else ():
            for key in effect_keys(status):
                found.update(self._had.get(key, ()))
        return [found[place] for place in sorted(found)]

    def cost_modifiers(self, holding: Sequence[HouseRule]) -> CostModifiers:
        causes = [(row.status, row.then) for row in holding if isinstance(row, StatusRule)]
        cost_modifiers = _cost_modifiers(causes + self._switched_on) if causes else self._common_modifiers
        equipped = tuple(row for row in holding if isinstance(row, EquippedRule))
        return replace(cost_modifiers, equipped=equipped) if equipped else cost_modifiers


def _cost_modifiers(causes: list[tuple[str, Consequence]]) -> CostModifiers:
    if not causes:
        return NO_COST_MODIFIERS

    def by(consequences: Container[Consequence]) -> str:
        return " and ".join(dict.fromkeys(name for name, then in causes if then in consequences))

    return CostModifiers(
        min(MAX_FACTOR, prod(COSTS.get(then, 1) for _, then in causes)),
        by(COSTS),
        min(MAX_FACTOR, prod(RECOVERY.get(then, 1) for _, then in causes)),
        by(RECOVERY),
        by(("no_penalties",)),
    )
