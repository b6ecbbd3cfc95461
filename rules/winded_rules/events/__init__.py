"""The events that all rule sets share. The same objects travel on the wire and fill a session file."""

from winded_rules.events.answers import Call, Fate, Roll
from winded_rules.events.base import NO_OUTCOME, ActorEvent, Event, Namer, RulingKey, actors_named, tag, who
from winded_rules.events.bookkeeping import Adopt, AdoptionCause, Circumstance, Forget, SetOptions, UpdateActor
from winded_rules.events.by_hand import Reset, Set, Strain
from winded_rules.events.corrections import Overrule, Undo
from winded_rules.events.fights import Action, Attack, Cast, CombatEnd, Move, Turn, Use
from winded_rules.events.time import EXERTION, SLEEP, Activity, Clock, Explain, Massage, Routine, Spend, TakeTime, doing
from winded_rules.events.travel import LONGEST_MARCH, GoOn, MarchHours, Travel, TravelChoice, TravelPace, TravelPart

__all__ = [
    "EXERTION", "LONGEST_MARCH", "NO_OUTCOME", "SLEEP", "Action", "Activity", "ActorEvent", "Adopt", "AdoptionCause",
    "Attack", "Call", "Cast", "Circumstance", "Clock", "CombatEnd", "Event", "Explain", "Fate", "Forget", "GoOn",
    "MarchHours", "Massage", "Move", "Namer", "Overrule", "Reset", "Roll", "Routine", "RulingKey", "Set", "SetOptions",
    "Spend", "Strain", "TakeTime", "Travel", "TravelChoice", "TravelPace", "TravelPart", "Turn", "Undo", "UpdateActor",
    "Use", "actors_named", "doing", "tag", "who",
]  # fmt: skip

CORE_EVENTS: tuple[type[Event], ...] = (
    UpdateActor, Forget, SetOptions, Turn, CombatEnd, Attack, Cast, Action, Move, Spend, Massage, Strain, Set, Undo,
    Reset, Overrule, Clock, TakeTime, Explain, Use, Circumstance, Adopt, Roll, Fate, Call, Travel, GoOn,
)  # fmt: skip
