"""Winded's rules: pure, with no I/O, clock or global randomness.

    keeper = Scorekeeper(Timeline(State(all_rule_sets(), seed, HouseRules(("points",)))))
    outcome = keeper.apply(all_rule_sets().decode(text)).outcome

This is all that a caller needs, beside the types in `events` and `fields`. A rule set is written against `ruleset`,
`play`, `notices` and `fields`.
"""

from winded_rules.actor import Actor, ActorRecord
from winded_rules.between_sessions import begin_session, worth_keeping
from winded_rules.combat import Combat
from winded_rules.condition import Condition, condition_of, conditions_of
from winded_rules.dice import Dice
from winded_rules.errors import RefusedError, checked, unknown
from winded_rules.events import Event
from winded_rules.history.entry import Applied, Entry
from winded_rules.history.timeline import Timeline
from winded_rules.in_force import HouseRules, RulesInForce
from winded_rules.limits import LIVE, OFFLINE, Limits
from winded_rules.naming import actors_named
from winded_rules.notices import Notice
from winded_rules.questions import OpenQuestion
from winded_rules.registry import RULES_VERSION, Registry
from winded_rules.ruleset import Meter, Stage
from winded_rules.schemas import form_schemas
from winded_rules.scoreboard import Outcome, Scoreboard, Scored
from winded_rules.scorekeeper import Scorekeeper
from winded_rules.sets import all_rule_sets
from winded_rules.state import State, StateRecord
from winded_rules.time.records import WorldClock
from winded_rules.waiting.questions import open_questions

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
    "Entry",
    "Event",
    "HouseRules",
    "Limits",
    "Meter",
    "Notice",
    "OpenQuestion",
    "Outcome",
    "RefusedError",
    "Registry",
    "RulesInForce",
    "Scoreboard",
    "Scored",
    "Scorekeeper",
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
