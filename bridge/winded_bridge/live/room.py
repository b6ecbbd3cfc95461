"""The connections of one world: one drives, the others watch, and all get every result."""

import logging
import sqlite3
import time
from collections.abc import Container
from typing import Any

from msgspec import structs

from winded_bridge.live import adoption
from winded_bridge.live.actions import Action, Peer, Send
from winded_bridge.live.admission import TurnedAwayError
from winded_bridge.live.messages import MAX_FRAME_BYTES, PROTOCOL, CloseCode, Hello, Result, Welcome, encode
from winded_bridge.live.world import Recorded, World
from winded_bridge.store.save import Save
from winded_bridge.unregistered import known_house
from winded_rules import Event, RefusedError, form_schemas, open_questions
from winded_rules.events import NO_OUTCOME, Adopt

log = logging.getLogger(__name__)


class Room:
    def __init__(self, world: World, title: str) -> None:
        self.world = world
        self.title = title
        # Each peer's client, in order of arrival. The first drives.
        self.clients: dict[Peer, str] = {}

    def enter(self, peer: Peer, hello: Hello, save: Save | None) -> list[Action]:
        """Compares the world's save with the journal first. Raises `TurnedAwayError` or `DamagedSaveError`."""
        disagreement = None if hello.save is None else adoption.compare(self.world, save, hello.restored)
        if disagreement and self.clients:
            # Either a save has just overtaken this `hello`, or the driver's link is dead and will be dropped.
            raise TurnedAwayError(CloseCode.TRY_AGAIN, "Another tab drives this world from a different save.")
        if disagreement:
            adoption.adopt(self.world, disagreement)
        elif hello.save is not None and not self.clients:
            adoption.go_on(self.world, save)
        self.clients[peer] = hello.client
        try:
            return self._welcome(peer, disagreement.save if disagreement else None)
        except BaseException:
            del self.clients[peer]
            raise

    def take_other_side(self, line: str) -> list[Action]:
        adoption.take_other_side(self.world, line)
        return [action for peer in self.clients for action in self._welcome(peer)]

    def leave(self, peer: Peer, closing: Container[Peer]) -> list[Action]:
        drove = self.drives(peer)
        self.clients.pop(peer, None)
        heir = next(iter(self.clients), None)
        # When the bridge stops, every connection is closing, and none of them becomes the last driver.
        return self._welcome(heir) if drove and self.clients and heir not in closing else []

    def drives(self, peer: Peer) -> bool:
        return bool(next(iter(self.clients), None) == peer)

    def play(self, sender: Peer, event: Event) -> list[Action]:
        """Records the event. Raises `RefusedError` if it changed nothing, and `sqlite3.Error` if that is in doubt."""
        if type(event) is Adopt:
            raise RefusedError("Only the bridge records an `adopt`.")
        event.check_new()
        try:
            recorded = self.world.record(structs.replace(event, outcome=NO_OUTCOME) if event.outcome else event)
        except (RefusedError, sqlite3.Error):
            raise
        except Exception:
            log.exception("bug in the rules: the event is refused", extra={"id": event.id})
            self.world.load()
            raise RefusedError("A bug in Winded stopped this event; the bridge's window has the details.") from None
        if isinstance(recorded, int):
            return [Send((sender,), encode(Result(event.id or "", recorded, {}, [], repeat=True)))]
        return [Send(tuple(self.clients), encode(self._result(event, recorded)))]

    def _result(self, event: Event, recorded: Recorded) -> Result:
        row, outcome, sets_rules, encoded = recorded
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
        )
        return structs.replace(result, **encoded, **self._rules_in_force() if sets_rules else {})

    def _welcome(self, peer: Peer, adopted: Save | None = None) -> list[Action]:
        world, client, driving = self.world, self.clients[peer], self.drives(peer)
        last_driver, since = world.rows.driver()
        others_drove_until = 0.0
        if last_driver != client:
            others_drove_until = max(since, world.last_at) if driving else time.time()
            if driving:
                with world.rows.db:
                    world.rows.set_driver(client, time.time())
        if adopted:
            others_drove_until = 0.0 if adopted.driver == client else adopted.at
        welcome = Welcome(
            protocol=PROTOCOL,
            driver=driving,
            others_drove_until=others_drove_until,
            max_frame=MAX_FRAME_BYTES,
            seq=world.seq,
            stamp=world.stamp,
            line=world.standing.line.id,
            adoption=world.standing.line.untold,
            actors=world.keeper.conditions,
            combats=world.keeper.state.combats,
            questions=open_questions(world.keeper.state),
            **self._rules_in_force(),
        )
        return [Send((peer,), encode(welcome))]

    def _rules_in_force(self) -> dict[str, Any]:
        rules = self.world.keeper.state.rules
        # The module sends these back with the GM's next change, which an unknown name would get refused.
        house = known_house(rules.registry, rules.house)
        return {**structs.asdict(house), "chosen": self.world.rules_chosen, "schemas": form_schemas(rules)}
