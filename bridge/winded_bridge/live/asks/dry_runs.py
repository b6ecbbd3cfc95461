"""The asks about actors as they are now, which change nothing.

An ask that is made for a player has `known`: the only actors that its answer may tell of.
"""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.json import encode

from winded_bridge.live.asks.ask import Ask
from winded_bridge.live.world import World
from winded_bridge.store.recordings import Recordings
from winded_bridge.unregistered import known_overrides
from winded_rules import Event, OutcomeBuilder, RefusedError, actors_named
from winded_rules.core.house_reasons import profile_notes
from winded_rules.fields import ActorIds, Id
from winded_rules.players.controls import deed_of, event_of
from winded_rules.players.offers import offers
from winded_rules.players.preview import Preview, dry_run, retracing
from winded_rules.players.prices import Listing, price_list
from winded_rules.time.last_day import Day, last_day


class AskProfile(Ask, frozen=True, tag="profile"):
    about: Id

    def answer(self, world: World, recordings: Recordings) -> dict[str, Any]:
        state = _with_actors(world, self.about).state
        actor = state.actors.get(self.about) or state.newcomer(self.about)
        return {
            "derived": state.rules.derived(actor.sheet, actor.overrides),
            "overrides": known_overrides(world.registry, actor.overrides),
            "notes": profile_notes(state.rules, actor),
        }


class AskPreview(Ask, frozen=True, tag="preview"):
    event: dict[str, Any]
    # For a player, this is the actor whose deed the event must be.
    about: Id = ""
    known: ActorIds | None = None

    def answer(self, world: World, recordings: Recordings) -> Preview:
        if self.known is None:
            return _preview(world, world.registry.decode(encode(self.event)))
        if not self.about:
            raise RefusedError("`about` is missing.")
        return _preview(world, deed_of(self.about, self.event)).among(self.known)


class AskPrices(Ask, frozen=True, tag="prices"):
    about: Id
    uses: Annotated[tuple[Listing, ...], Meta(max_length=1_000)] = ()
    known: ActorIds | None = None

    def answer(self, world: World, recordings: Recordings) -> dict[str, Any]:
        outcomes = _with_actors(world, self.about)
        return {
            "prices": price_list(outcomes, self.about, self.uses, self.known),
            "offers": [] if self.known is None else offers(outcomes, self.about, self.known),
        }


class AskControl(Ask, frozen=True, tag="control"):
    about: Id
    control: Id
    # These are the fields that the player has filled in.
    event: dict[str, Any] | None = None
    known: ActorIds | None = None

    def answer(self, world: World, recordings: Recordings) -> Any:
        state = _with_actors(world, self.about).state
        return event_of(state, self.about, self.control, self.event or {}, self.known or ())


class AskDay(Ask, frozen=True, tag="day"):
    known: ActorIds | None = None

    def answer(self, world: World, recordings: Recordings) -> Day:
        return last_day(world.engine.state, self.known or ())


ASKS: tuple[type[Ask], ...] = (AskProfile, AskPreview, AskPrices, AskControl, AskDay)


def _preview(world: World, event: Event) -> Preview:
    return retracing(world.engine.timeline, event) or dry_run(_with_actors(world, *actors_named(event)), event).preview


def _with_actors(world: World, *actor_ids: str) -> OutcomeBuilder:
    """Includes these actors even if they are archived, as a real event would."""
    return world.archive.including(world.engine.outcomes, actor_ids)
