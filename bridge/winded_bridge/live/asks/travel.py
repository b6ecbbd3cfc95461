"""The asks about travel: a day's card, the odds of pushing on, and the plan of a journey. They change nothing."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from winded_bridge.forecast.journey import plan_journey
from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.asks.ask import Ask
from winded_bridge.live.world import World
from winded_bridge.store.recordings import Recordings
from winded_bridge.unregistered import known_choice
from winded_rules import StateRecord, checked
from winded_rules.config.travel_form import Days
from winded_rules.engine.days import DayTold, tell_day
from winded_rules.events import Travel
from winded_rules.fields import Id
from winded_rules.travel.odds import odds_in_words


class AskTravel(Ask, frozen=True, tag="travel"):
    about: Id

    def answer(self, world: World, recordings: Recordings) -> DayTold | None:
        return tell_day(world.engine, self.about)


class AskTravelOdds(Ask, frozen=True, tag="travel_odds"):
    def answer(self, world: World, recordings: Recordings) -> list[str]:
        return odds_in_words(world.engine.state)


class AskJourney(Ask, frozen=True, tag="journey"):
    # These are the fields of a `travel` event.
    event: dict[str, Any]
    days: Days

    def answer(self, world: World, recordings: Recordings) -> SlowAnswer:
        plan = replace(checked(self.event, Travel, "event"), halt_after=None)
        plan.check_new()
        state = world.archive.including(world.engine.outcomes, plan.actors).state
        actors = {key: replace(state.actors[key].record(), combat=None) for key in plan.actors if key in state.actors}
        choice = known_choice(world.registry, state.rules.choice)
        return SlowAnswer(partial(plan_journey, world.registry, choice, StateRecord(actors=actors), plan, self.days))


ASKS: tuple[type[Ask], ...] = (AskTravel, AskTravelOdds, AskJourney)
