"""The connections of one world: one drives, the others watch, and all get every result."""

import logging
import sqlite3
import time
from collections.abc import Container, Iterable
from typing import Any

from msgspec import structs

from winded_bridge.live import adoption, missed
from winded_bridge.live.actions import Action, Peer, Send
from winded_bridge.live.admission import TurnedAwayError
from winded_bridge.live.messages import (
    MAX_FRAME_BYTES,
    PROTOCOL,
    Answer,
    CloseCode,
    FromBridge,
    Hello,
    Observe,
    Result,
    Welcome,
    encode,
)
from winded_bridge.live.world import Recorded, World
from winded_bridge.observing import observer
from winded_bridge.observing.recorder import Recorder
from winded_bridge.store.known_saves import Takeover
from winded_bridge.store.save import Save
from winded_bridge.unregistered import known_choice
from winded_rules import Event, RefusedError, RulesInForce, form_schemas, open_questions
from winded_rules.events import NO_OUTCOME, Adopt

log = logging.getLogger(__name__)


class Room:
    def __init__(self, world: World, title: str) -> None:
        self.world = world
        self.title = title
        # This holds each peer's client id, in order of arrival. The first is the driver.
        self.clients: dict[Peer, str] = {}
        # These peers word sentences themselves.
        self._keyed: set[Peer] = set()

    def send(self, peers: Iterable[Peer], message: FromBridge) -> list[Action]:
        by_form: dict[bool, list[Peer]] = {}
        for peer in peers:
            by_form.setdefault(peer in self._keyed, []).append(peer)
        return [Send(tuple(each), encode(message, keyed)) for keyed, each in by_form.items()]

    def enter(self, peer: Peer, hello: Hello, save: Save | None) -> list[Action]:
        """Compares the world's save with the journal first. Raises `TurnedAwayError` or `DamagedSaveError`."""
        disagreement = None if hello.save is None else adoption.compare(self.world, save, hello.restored)
        if disagreement and self.clients:
            # Either a save has just overtaken this `hello`, or the driver's link is dead and will be dropped.
            raise TurnedAwayError(CloseCode.TRY_AGAIN, "Another tab drives this world from a different save.")
        if disagreement and not hello.restored and adoption.has_only_been_opened(self.world, disagreement.save):
            adoption.accept_as_own(self.world, disagreement.save)
        elif disagreement:
            adoption.adopt(self.world, disagreement)
        elif hello.save is not None and not self.clients:
            adoption.continue_from(self.world, save)
        self._note_read(hello.read)
        self.clients[peer] = hello.client
        if hello.keyed:
            self._keyed.add(peer)
        try:
            return self._welcome(peer, disagreement.save if disagreement else None)
        except BaseException:
            del self.clients[peer]
            raise

    def take_other_side(self, branch_id: str) -> list[Action]:
        read = max(self.world.saves.branch.known_since, self.world.rows.chat_time_before(self.world.seq + 1))
        adoption.take_other_side(self.world, branch_id)
        self._note_read(read)
        return [action for peer in self.clients for action in self._welcome(peer)]

    def leave(self, peer: Peer, closing: Container[Peer]) -> list[Action]:
        drove = self.drives(peer)
        self.clients.pop(peer, None)
        self._keyed.discard(peer)
        next_driver = next(iter(self.clients), None)
        # When the bridge stops, every connection is closing, and none of them becomes the last driver.
        return self._welcome(next_driver) if drove and self.clients and next_driver not in closing else []

    def drives(self, peer: Peer) -> bool:
        return bool(next(iter(self.clients), None) == peer)

    def play(self, sender: Peer, message: Observe | Event) -> list[Action]:
        """Records the events that the message leads to.

        Raises `RefusedError` if it is refused, and `sqlite3.Error` if the journal may not have them.
        """
        try:
            with self.world.recording():
                recorder = Recorder(self.world, message.id or "", message.harmless)
                reply = self._take(recorder, message)
        except (RefusedError, sqlite3.Error):
            raise
        except Exception:
            log.exception("bug in the rules: the event is refused", extra={"id": message.id})
            self.world.load()
            raise RefusedError(
                "A bug in Winded stopped this event. See the bridge's window or the browser's console."
            ) from None
        results = [action for each in recorder.recorded for action in self.send(self.clients, self._result(each))]
        return results + self.send([sender], reply) if reply else results

    def _take(self, recorder: Recorder, message: Observe | Event) -> Answer | Result | None:
        """Returns the sender's own reply, if it is owed one beside the results."""
        if not isinstance(message, Observe):
            return _take_event(recorder, message, None)
        if message.event:
            return _take_event(recorder, observer.event_of(self.world, message), observer.time_of(message))
        observer.observe(recorder, message)
        return Answer(message.id, recorder.refusals)

    def _result(self, recorded: Recorded) -> Result:
        event, row, outcome, rules, _ = recorded
        result = Result(
            row.id,
            row.seq,
            outcome.actors,
            outcome.notices,
            row.stamp,
            event.undoable,
            outcome.text,
            outcome.gone,
            outcome.voided,
            outcome.reran,
            outcome.questions,
            outcome.names,
            outcome.set_clock,
            outcome.travel,
            undone_faints=self.world.faints.undone(self.world.engine, row.seq - outcome.reran if outcome.reran else 0),
        )
        return structs.replace(result, **self._rule_fields(rules)) if rules else result

    def _others_drove_until(self, client: str, driving: bool, adopted: Save | None) -> float:
        world = self.world
        last_driver, since = world.rows.driver()
        if not driving and last_driver != client:
            return time.time()
        if adopted:
            takeover = Takeover(client, 0 if adopted.driver == client else adopted.at)
        elif last_driver != client:
            takeover = Takeover(client, max(since, world.last_at))
        else:
            return world.saves.takeover.until if world.saves.takeover.client == client else 0
        with world.rows.db:
            world.rows.set_driver(client, time.time())
            world.saves.set_takeover(takeover)
        return takeover.until

    def _note_read(self, read: float | None) -> None:
        """Notes how far the save covers chat. Only the first report after an adoption counts."""
        saves = self.world.saves
        if read is not None and saves.branch.read is None:
            with self.world.rows.db:
                saves.set_branch(structs.replace(saves.branch, read=read))

    def _welcome(self, peer: Peer, adopted: Save | None = None) -> list[Action]:
        world, client, driving = self.world, self.clients[peer], self.drives(peer)
        welcome = Welcome(
            protocol=PROTOCOL,
            observes=True,
            driver=driving,
            others_drove_until=self._others_drove_until(client, driving, adopted),
            max_frame=MAX_FRAME_BYTES,
            seq=world.seq,
            stamp=world.stamp,
            line=world.saves.branch.id,
            adoption=world.saves.branch.unreported,
            actors=world.engine.conditions,
            combats=world.engine.state.combats,
            questions=open_questions(world.engine.state),
            missed=missed.since_the_save(world) if driving else [],
            undone_faints=world.faints.undone(world.engine),
            **self._rule_fields(world.engine.state.rules),
        )
        return self.send([peer], welcome)

    def _rule_fields(self, rules: RulesInForce) -> dict[str, Any]:
        # The module sends these back with the GM's next change, which an unknown name would get refused.
        choice = known_choice(rules.registry, rules.choice)
        schemas = form_schemas(rules, self.world.engine.state.used)
        return {**structs.asdict(choice), "chosen": self.world.rules_chosen, "schemas": schemas}


def _take_event(recorder: Recorder, event: Event, chat_time: float | None) -> Result | None:
    """Records the event. If its id has been recorded before, returns a result that says so."""
    if type(event) is Adopt:
        raise RefusedError("Only the bridge records an `adopt`.")
    event.check_new()
    recorded = recorder.record(structs.replace(event, outcome=NO_OUTCOME) if event.outcome else event, chat_time)
    return Result(event.id or "", recorded, {}, [], repeat=True) if isinstance(recorded, int) else None
