"""Refuses a row that can never match, or that asks for more than its track holds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import structs

from winded_rules.config.registry import Registry
from winded_rules.errors import RefusedError, unknown
from winded_rules.house.field_labels import fields_of
from winded_rules.house.kinds import EquippedRule, HouseRule, StageRule, UseRule, WhenRule
from winded_rules.ruleset import RuleSet
from winded_rules.words import fold

NAME_FIELDS = ("item", "status", "circumstance", "condition")


def is_registered(registry: Registry, row: HouseRule) -> bool:
    """Whether the rule set that the row is about still exists."""
    if isinstance(row, EquippedRule):
        return row.field in registry.overrides_type.__struct_fields__
    return not hasattr(row, "rule") or registry.kind(row.rule) is not None


def check_rows(rows: Sequence[HouseRule], sets: Mapping[str, RuleSet[Any]], top: Callable[[str], int]) -> None:
    """`top` gives the top of a rule set's track."""
    seen: dict[tuple[Any, ...], int] = {}
    for index, row in enumerate(rows):
        where, values = f"rows[{index}]", structs.asdict(row)
        for name in NAME_FIELDS:
            if name in values:
                if any(char < " " for char in values[name]):
                    raise RefusedError(f"`{where}.{name}` has a line break or another control character in it.")
                values[name] = fold(values[name])
                if not values[name]:
                    raise RefusedError(f"`{where}.{name}` needs a name with a letter or a digit in it.")
        if values.pop("amount", None) == 0:
            raise RefusedError(f"`{where}.amount` is 0, so the rule would do nothing.")
        _check_against_sets(row, where, sets, top)
        if (first := seen.setdefault((type(row), *values.values()), index)) != index:
            raise RefusedError(f"`{where}` is about the same thing as `rows[{first}]`. Keep one of them.")


def _check_against_sets(
    row: HouseRule, where: str, sets: Mapping[str, RuleSet[Any]], top: Callable[[str], int]
) -> None:
    if isinstance(row, EquippedRule):
        numbers = [name for rule in sets.values() for name, f in fields_of(rule.profile_type).items() if f.bounds]
        if row.field not in numbers:
            raise unknown(f"profile number in `{where}.field`:", row.field, numbers)
    elif isinstance(row, UseRule | WhenRule | StageRule):
        if row.rule not in sets:
            raise unknown(f"rule set in `{where}.rule`:", row.rule, sets)
        if getattr(row, "lasting", False) and not sets[row.rule].has_lasting:
            raise RefusedError(f"`{where}.lasting`: {sets[row.rule].label} has no lasting kind.")
        name, size = ("at", row.at) if isinstance(row, StageRule) else ("amount", abs(row.amount))
        if size > top(row.rule):
            raise RefusedError(
                f"`{where}.{name}` is {size}, but the track of {sets[row.rule].label} ends at {top(row.rule)}."
            )
