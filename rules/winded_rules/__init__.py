"""Winded's rules: pure, with no I/O, clock or global randomness.

    engine = Engine(Timeline(State(all_rule_sets(), seed, RuleChoice(("points",)))))
    outcome = engine.apply(all_rule_sets().decode(text)).outcome

This is all that a caller needs, beside the types in `events` and `fields`. A rule set is written against `ruleset`,
`play`, `notices` and `fields`.
"""

from winded_rules.actor import Actor, ActorRecord
from winded_rules.config.condition import Condition, condition_of, conditions_of
from winded_rules.config.in_force import RuleChoice, RulesInForce
from winded_rules.config.registry import RULES_VERSION, Registry
from winded_rules.config.schemas import form_schemas
from winded_rules.core.dice import Dice
from winded_rules.core.state import State, StateRecord
from winded_rules.engine.engine import Engine
from winded_rules.engine.outcomes import EventResult, Outcome, OutcomeBuilder
from winded_rules.engine.questions import open_questions
from winded_rules.errors import RefusedError, checked, unknown
from winded_rules.events import Event, actors_named
from winded_rules.history.entry import Applied, Entry
from winded_rules.history.timeline import Timeline
from winded_rules.limits import LIVE, OFFLINE, Limits
from winded_rules.notices import Notice
from winded_rules.records.combat import Combat
from winded_rules.records.questions import OpenQuestion
from winded_rules.records.time import WorldClock
from winded_rules.ruleset import Meter, Stage
from winded_rules.sets import all_rule_sets
from winded_rules.steps.between_sessions import begin_session, worth_keeping

__all__ = [
    "LIVE",
    "OFFLINE",
    "RULES_VERSION",
    "Actor",
    "ActorRecord",
    "Applied",
    "Combat",
    "Condition",
    "Dice",
    "Engine",
    "Entry",
    "Event",
    "EventResult",
    "Limits",
    "Meter",
    "Notice",
    "OpenQuestion",
    "Outcome",
    "OutcomeBuilder",
    "RefusedError",
    "Registry",
    "RuleChoice",
    "RulesInForce",
    "Stage",
    "State",
    "StateRecord",
    "Timeline",
    "WorldClock",
    "actors_named",
    "all_rule_sets",
    "begin_session",
    "checked",
    "condition_of",
    "conditions_of",
    "form_schemas",
    "open_questions",
    "unknown",
    "worth_keeping",
]  # fmt: skip
