"""The asks about whole sessions: those that were played in this world, and a forecast of one."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Annotated, Any

from msgspec import Meta, Struct

from winded_bridge.forecast.page import forecast
from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.asks.ask import Ask
from winded_bridge.live.downloads import download
from winded_bridge.live.world import World
from winded_bridge.store import play
from winded_bridge.store.journal import WORLD_STRIDE
from winded_bridge.store.recordings import Recordings
from winded_bridge.unregistered import known_choice, known_overrides
from winded_rules import RefusedError, RuleChoice, RulesInForce, checked
from winded_rules.events import SetOptions
from winded_rules.fields import ActorIds
from winded_rules.words import say

PAGE_SESSIONS = 20


class SessionSummary(Struct):
    number: int
    # This is in seconds since 1970.
    started: float
    combats: int


class SessionPage(Struct):
    """Lists sessions, newest first. `older` says that there are more."""

    sessions: list[SessionSummary]
    older: bool


class NewSession(Ask, frozen=True, tag="new_session"):
    def answer(self, world: World, recordings: Recordings) -> None:
        world.end_session()


class AskSessions(Ask, frozen=True, tag="sessions"):
    pages: Annotated[int, Meta(ge=1, le=1_000)] = 1

    def answer(self, world: World, recordings: Recordings) -> SessionPage:
        rows, most = world.rows, self.pages * PAGE_SESSIONS
        spans = list(islice(play.played_sessions(rows), most + 1))
        query = "SELECT number, started, combats FROM sessions WHERE number = ?"
        listed = [SessionSummary(*rows.db.execute(query, (span.number,)).fetchone()) for span in spans[:most]]
        return SessionPage(listed, len(spans) > most)


class _AskDownload(Ask, frozen=True):
    """The module sends the same fields for every download, and each kind reads those that it needs."""

    # This is the session's number, or 0 for the latest.
    session: Annotated[int, Meta(ge=0, le=WORLD_STRIDE)] = 0
    # These are the rules for a what-if, as the fields of an `options` event.
    rules: dict[str, Any] | None = None
    # These are the actors in a report for players.
    known: ActorIds | None = None

    def answer(self, world: World, recordings: Recordings) -> SlowAnswer:
        if self.session:
            span = next((span for span in world.rows.sessions() if span.number == self.session), None)
            if span is None:
                raise RefusedError(say("This world has no session {number}.", number=self.session))
        elif (span := play.latest_played(world.rows)) is None:
            raise RefusedError("Nothing has been recorded in this world yet.")
        kind, edited = self.__struct_config__.tag, _edited(world, self.rules) if type(self) is AskWhatIf else None
        return _slowly(download, world.registry, recordings, span.number, kind, edited, self.known or ())


class AskSessionFile(_AskDownload, frozen=True, tag="session_file"):
    pass


class AskReport(_AskDownload, frozen=True, tag="report"):
    pass


class AskWhatIf(_AskDownload, frozen=True, tag="what_if"):
    pass


class AskPartyReport(_AskDownload, frozen=True, tag="party_report"):
    pass


class AskForecast(Ask, frozen=True, tag="forecast"):
    # The job checks the heroes, as a party can be large.
    party: tuple[Any, ...] = ()
    # These are the rules to try, as the fields of an `options` event.
    rules: dict[str, Any] | None = None

    def answer(self, world: World, recordings: Recordings) -> SlowAnswer:
        actors = world.engine.state.actors.values()
        overrides = {each.id: known_overrides(world.registry, each.overrides) for each in actors if each.overrides}
        return _slowly(forecast, world.registry, _in_force(world), _edited(world, self.rules), self.party, overrides)


ASKS: tuple[type[Ask], ...] = (NewSession, AskSessions, *_AskDownload.__subclasses__(), AskForecast)


def _in_force(world: World) -> RuleChoice:
    return known_choice(world.registry, world.engine.state.rules.choice)


def _edited(world: World, rules: dict[str, Any] | None) -> RuleChoice:
    """Returns the rules in force as edited, or refuses what could not be put in force."""
    if rules is None:
        return _in_force(world)
    return RulesInForce(world.registry, _in_force(world).after(checked(rules, SetOptions, "rules"))).choice


def _slowly(work: Callable[..., Any], *arguments: Any) -> SlowAnswer:
    return SlowAnswer(partial(work, *arguments))
