"""What the house rules that hold for a while have in common, and what they come to for one actor."""

from collections.abc import Container, Sequence
from math import prod
from typing import Annotated, Literal

from msgspec import Struct

from winded_rules.fields import Id, about
from winded_rules.house.base import BaseRule, Choices, Clause
from winded_rules.house.terms import Terms, TrackTerms
from winded_rules.words import listed, say, template

Consequence = Literal[
    "costs_double", "costs_triple", "costs_halve", "no_costs", "no_penalties", "no_recovery", "recovery_doubles"
]
CONSEQUENCES: dict[Consequence, str] = {
    "costs_double": say("costs double"),
    "costs_triple": say("costs triple"),
    "costs_halve": say("costs halve"),
    "no_costs": say("nothing tires"),
    "no_penalties": say("penalties are suspended"),
    "no_recovery": say("recovery is blocked"),
    "recovery_doubles": say("recovery doubles"),
}
COSTS: dict[Consequence, float] = {"costs_double": 2, "costs_triple": 3, "costs_halve": 0.5, "no_costs": 0}
RECOVERY: dict[Consequence, int] = {"no_recovery": 0, "recovery_doubles": 2}
MAX_FACTOR = 10

# A list on the sheet, and a folded name to look for in it.
SheetKey = tuple[Literal["equipped", "statuses"], str]


class FieldChange(Struct, frozen=True):
    field: str
    amount: int
    cause: BaseRule


class StandingRule(BaseRule, frozen=True):
    def sheet_keys(self) -> set[SheetKey]:
        """It holds for an actor whose sheet has any of these."""
        return set()

    def holds_under(self, switched_on: Container[str]) -> bool:
        """Whether it holds whatever the sheet says, given the folded names of the circumstances that are on."""
        return False

    def field_changes(self) -> tuple[FieldChange, ...]:
        return ()


class ScalingRule(StandingRule, frozen=True, kw_only=True):
    """It changes the costs, the recovery or the penalties of one rule set, or of all."""

    own_clauses = (Clause("rule", template(" for {rule}"), say("Only for one rule set")),)

    then: Annotated[Consequence, about("What follows")]
    rule: Annotated[Id | None, about("Rule set")] = None

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        in_force = {name: each.unit for name, each in terms.tracks.items() if each.is_on}
        return super().choices(terms, track) | {"then": CONSEQUENCES, "rule": in_force}

    @property
    def cause(self) -> str:
        """What History names as the reason."""
        raise NotImplementedError


class CostModifiers(Struct, frozen=True):
    """What equipment, statuses and circumstances do to one actor just now, and which of them do it."""

    costs: float = 1
    costs_by: str = ""
    recovery: int = 1
    recovery_by: str = ""
    penalties_suspended_by: str = ""
    field_changes: tuple[FieldChange, ...] = ()
    # These hold instead for the rule sets that a house rule singles out.
    by_rule_set: "dict[str, CostModifiers]" = {}

    def of(self, rule_set: str | None) -> "CostModifiers":
        return self.by_rule_set.get(rule_set, self) if rule_set else self


NO_COST_MODIFIERS = CostModifiers()


def cost_modifiers(holding: Sequence[StandingRule]) -> CostModifiers:
    if not holding:
        return NO_COST_MODIFIERS
    scaling = [rule for rule in holding if isinstance(rule, ScalingRule)]
    by_rule_set = {name: CostModifiers(*_factors(scaling, name)) for name in {r.rule for r in scaling if r.rule}}
    field_changes = tuple(change for rule in holding for change in rule.field_changes())
    return CostModifiers(*_factors(scaling, None), field_changes, by_rule_set)


def _factors(scaling: list[ScalingRule], rule_set: str | None) -> tuple[float, str, int, str, str]:
    rules = [rule for rule in scaling if rule.rule in (None, rule_set)]

    def causes(consequences: Container[Consequence]) -> str:
        return listed(dict.fromkeys(rule.cause for rule in rules if rule.then in consequences), conjunction=True)

    return (
        min(MAX_FACTOR, prod(COSTS.get(rule.then, 1) for rule in rules)),
        causes(COSTS),
        min(MAX_FACTOR, prod(RECOVERY.get(rule.then, 1) for rule in rules)),
        causes(RECOVERY),
        causes(("no_penalties",)),
    )
