"""The rule sets, one file each."""

from typing import Any

from winded_rules.config.registry import Registry
from winded_rules.ruleset import RuleSet
from winded_rules.sets.exhaustion import Exhaustion
from winded_rules.sets.fatigued import Fatigued
from winded_rules.sets.levels import Levels
from winded_rules.sets.own_track import OwnTrack
from winded_rules.sets.points import Points
from winded_rules.sets.tiredness import Tiredness

# In the order in which they roll. Listing a new one here is all that registering it takes.
RULE_SETS: list[type[RuleSet[Any]]] = [Points, Levels, Tiredness, Exhaustion, Fatigued, OwnTrack]


def all_rule_sets() -> Registry:
    return Registry(RULE_SETS)
