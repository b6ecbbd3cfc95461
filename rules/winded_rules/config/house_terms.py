"""Describes the rule sets to the house rules, which cannot import them."""

from collections.abc import Container, Iterable
from typing import Any

from winded_rules.actor import Actor
from winded_rules.config.registry import Registry
from winded_rules.house.field_labels import fields_of
from winded_rules.house.kinds import HouseRule
from winded_rules.house.terms import FieldTerms, Terms, TrackTerms
from winded_rules.ruleset import RuleSet


def terms_of(sets: Iterable[RuleSet[Any]], in_force: Container[str], blank: Actor) -> Terms:
    """`blank` is an actor that nothing has happened to."""
    terms = Terms({}, {})
    for rule in sets:
        meter, is_on = rule.meter(blank), rule.name in in_force
        stages = {stage.value: stage.name for stage in meter.stages}
        top_varies = bool(getattr(rule.options, "maximum_from", None))
        terms.tracks[rule.name] = TrackTerms(
            rule.label, is_on, rule.has_lasting, rule.counts_down, meter.max, top_varies, stages
        )
        for name, field in fields_of(rule.profile_type).items():
            if field.bounds:
                terms.fields[name] = FieldTerms(field.title, is_on)
    return terms


def is_registered(registry: Registry, rule: HouseRule) -> bool:
    """Whether the rule set or the profile field that the house rule is about still exists."""
    if rule.profile_field is not None:
        return rule.profile_field in registry.overrides_type.__struct_fields__
    return rule.rule_set is None or registry.kind(rule.rule_set) is not None
