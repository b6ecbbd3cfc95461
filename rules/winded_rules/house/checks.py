"""Refuses a row that can never match."""

from winded_rules.house.rows import EquippedRow, Row
from winded_rules.registry import Registry


def is_registered(registry: Registry, row: Row) -> bool:
    """Whether the rule set that the row is about still exists."""
    if isinstance(row, EquippedRow):
        return row.field in registry.overrides_type.__struct_fields__
    return not hasattr(row, "rule") or row.rule in registry.kinds
