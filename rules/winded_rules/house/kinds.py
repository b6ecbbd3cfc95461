"""The shapes of the rows. Journals, session files and rules files hold them, so they are a promise."""

from typing import Annotated, Literal

from msgspec import Meta

from winded_rules.fields import Id, Strict, about

MAX_HOUSE_RULES = 100
MAX_AMOUNT = 1_000

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Amount = Annotated[int, about("Amount", "A negative amount relieves.", ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Lasting = Annotated[bool, about("Lasting")]
Happening = Literal["takes_critical_hit", "is_hit", "drops_to_0_hp", "sleeps"]
Wearing = Literal["anything", "heavy", "medium_or_heavy", "any_armor", "no_armor"]
Consequence = Literal[
    "costs_double", "costs_triple", "costs_halve", "no_costs", "no_penalties", "no_recovery", "recovery_doubles"
]


class _HouseRule(Strict, frozen=True, tag_field="kind"):
    pass


class UseRule(_HouseRule, frozen=True, tag="use"):
    item: Annotated[Name, about("Item, feat or spell")]
    rule: Id
    amount: Amount
    lasting: Lasting = False


class EquippedRule(_HouseRule, frozen=True, tag="equipped"):
    item: Annotated[Name, about("Equipment")]
    field: Annotated[Id, about("Profile field")]
    amount: Annotated[int, about("Change", ge=-MAX_AMOUNT, le=MAX_AMOUNT)]


class WhenRule(_HouseRule, frozen=True, tag="when"):
    happens: Annotated[Happening, about("What happens")]
    rule: Id
    amount: Amount
    wearing: Annotated[Wearing, about("Armor")] = "anything"
    lasting: Lasting = False


class StatusRule(_HouseRule, frozen=True, tag="status"):
    status: Annotated[Name, about("Status or effect")]
    then: Annotated[Consequence, about("What follows")]


class CircumstanceRule(_HouseRule, frozen=True, tag="circumstance"):
    circumstance: Annotated[Name, about("Circumstance")]
    then: Annotated[Consequence, about("What follows")]


class StageRule(_HouseRule, frozen=True, tag="stage"):
    rule: Id
    at: Annotated[int, about("Stage", ge=1, le=MAX_AMOUNT)]
    condition: Annotated[Name, about("Condition")]


HouseRule = UseRule | EquippedRule | WhenRule | StatusRule | CircumstanceRule | StageRule
HouseRules = Annotated[tuple[HouseRule, ...], Meta(max_length=MAX_HOUSE_RULES)]
Circumstances = Annotated[tuple[Name, ...], Meta(max_length=MAX_HOUSE_RULES)]
