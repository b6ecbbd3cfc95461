"""A dry run of one event under the real rules, which changes nothing and gives away no die.

The world's own dice are never rolled. The event runs with every die at its lowest and, if it rolled any, again with
every die at its highest. What both runs agree on is told as certain, and the rest as what may happen.
"""

from collections import ChainMap
from collections.abc import Container, Hashable, Iterator
from copy import copy
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.config.condition import Condition, condition_of
from winded_rules.core.dice import Dice
from winded_rules.core.state import State
from winded_rules.engine.engine import Engine
from winded_rules.engine.outcomes import OutcomeBuilder
from winded_rules.errors import RefusedError
from winded_rules.events import Call, Clock, Event, Turn, Undo
from winded_rules.history.timeline import Timeline
from winded_rules.notices import Notice
from winded_rules.records.waiting import WaitingRoll
from winded_rules.words import say

# An event of more work than this is run only once, so that its preview costs no more than it does.
WORK_TO_RUN_TWICE = 100


class Preview(Struct, omit_defaults=True):
    # These are as the event's result would have them if the dice go well.
    actors: dict[str, Condition]
    notices: list[Notice]
    # Where a die decides, this has the condition if the dice go badly.
    may: dict[str, Condition] = {}

    def among(self, known: Container[str]) -> "Preview":
        """What a player may see of it. Warnings are for the GM."""
        return Preview(
            {actor: condition for actor, condition in self.actors.items() if actor in known},
            [notice for notice in self.notices if notice.actor in known and notice.kind != "warning"],
            {actor: condition for actor, condition in self.may.items() if actor in known},
        )


class _LoadedDice(Dice):
    is_loaded = True

    def __init__(self, high: bool) -> None:
        super().__init__(0)
        self.high = high
        self.rolled = False

    def roll(self, sides: int, key: tuple[Hashable, ...], typed: Iterator[int]) -> int:
        for face in typed:
            if 1 <= face <= sides:
                return face
        self.rolled = True
        return sides if self.high else 1

    def load(self, roll: WaitingRoll) -> WaitingRoll:
        return replace(roll, dice=(roll.sides if self.high else 1,) * len(roll.dice), thrown=None)


class DryRun(Struct):
    preview: Preview
    # This is how the event leaves the state if the dice go badly.
    state: State
    work: int


def dry_run(outcomes: OutcomeBuilder, event: Event) -> DryRun:
    """Raises `RefusedError` where the event itself would, and for one that changes the past."""
    _refuse_the_past(outcomes.state, event)
    if type(event) is Clock and event.id is None:
        # In play it has an id, without which a jump is counted and not asked about.
        event = replace(event, id="preview")
    lowest = _LoadedDice(high=False)
    unlucky, state, work = _run(outcomes, event, lowest)
    if not lowest.rolled:
        return DryRun(unlucky, state, work)
    lucky = _run(outcomes, event, _LoadedDice(high=True))[0] if work <= WORK_TO_RUN_TWICE else Preview({}, [])
    return DryRun(_common_ground(outcomes, lucky, unlucky), state, work)


def retracing(timeline: Timeline, event: Event) -> Preview | None:
    """Previews a turn that retraces a step back with its real dice, which have been seen. Others give None."""
    if type(event) is not Turn or not timeline.has_stepped_back:
        return None
    state = timeline.state
    _refuse_the_past(state, event)
    twin = Engine(Timeline.restore(state.rules.registry, timeline.checkpoint(), state.limits))
    listed = (combat := state.combats.get(event.combat)) and combat.combatants
    result = twin.apply(event) if listed == event.combatants else None
    if result is None or result.applied.entry.motion != "stay":
        return None
    return Preview(result.outcome.actors, result.outcome.notices)


def standing(outcomes: OutcomeBuilder, actor_id: str) -> Condition:
    """The actor's condition now, whether or not the rules have met it."""
    state = outcomes.state
    return outcomes.conditions.get(actor_id) or condition_of(state.rules, state.newcomer(actor_id))


def _refuse_the_past(state: State, event: Event) -> None:
    goes_back = False
    if isinstance(event, Turn):
        combat = state.combats.get(event.combat)
        goes_back = event.back or (combat is not None and event.round < combat.round)
    elif isinstance(event, Clock):
        was = state.clock.reading if event.was is None else event.was
        goes_back = was is not None and event.now < was
    # A call is the GM's ruling on an earlier event, as an overruling is.
    if goes_back or event.overrules or isinstance(event, Undo | Call):
        raise RefusedError("An undo, an overruling or a step back has no preview: it would show how the dice fall.")


def _run(outcomes: OutcomeBuilder, event: Event, dice: _LoadedDice) -> tuple[Preview, State, int]:
    twin = copy(outcomes)
    twin.state = outcomes.state.fork()
    twin.conditions = cast("dict[str, Condition]", ChainMap({}, outcomes.conditions))
    twin.state.dice = dice
    # A roll that waits for its player holds the faces that count if nobody rolls.
    asked = (twin.state.actors[question.actor] for question in outcomes.questions if question.actor)
    waiting = {actor.id: dice.load(actor.waiting_roll) for actor in asked if actor.waiting_roll}
    for actor_id, roll in waiting.items():
        twin.state.edit(actor_id).waiting_roll = roll
    applied = Timeline(twin.state).apply(event)
    dice.rolled |= any(
        key in twin.state.actors and twin.state.actors[key].waiting_roll != waiting[key] for key in waiting
    )
    if applied is None:
        return Preview({}, []), twin.state, 0
    outcome = twin.build(applied)
    return Preview(outcome.actors, outcome.notices), twin.state, applied.work


def _common_ground(outcomes: OutcomeBuilder, lucky: Preview, unlucky: Preview) -> Preview:
    certain = [notice for notice in lucky.notices if notice in unlucky.notices]
    may = {
        actor: unlucky.actors.get(actor) or standing(outcomes, actor)
        for actor in lucky.actors | unlucky.actors
        if lucky.actors.get(actor) != unlucky.actors.get(actor)
    }
    told = [notice.actor for notice in (*unlucky.notices, *lucky.notices) if notice not in certain]
    undecided = [
        Notice(actor, "may", {}, say("A die decides what else may happen"), "detail")
        for actor in dict.fromkeys((*told, *may))
    ]
    return Preview(lucky.actors, certain + undecided, may)
