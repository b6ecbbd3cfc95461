"""A live world: the rules' state in memory, kept in step with the journal."""

import random
import sqlite3
import time
from datetime import UTC, datetime
from typing import Any

import msgspec
import structlog
from msgspec.json import encode

from winded_bridge.store import stored_state
from winded_bridge.store.header import FORMAT_VERSION, Header
from winded_bridge.store.world_rows import EventRow, Pieces, SessionRow, WorldRows
from winded_rules import checkpoint
from winded_rules.errors import RefusedError
from winded_rules.events import CombatEnd, Event, Forget, SetOptions, Turn
from winded_rules.rulebook import RULES_VERSION, Rulebook
from winded_rules.scorekeeper import Scorekeeper
from winded_rules.state import State
from winded_rules.timeline import Timeline

SESSION_GAP_SECONDS = 6 * 3600
# The undo window is saved after about this many ordinary events' worth of work, which bounds a restart's.
CHECKPOINT_BACKLOG = 1_000

log: Any = structlog.get_logger()


class World:
    """If `record` raises anything but `RefusedError`, memory may be ahead of the journal: call `load`."""

    def __init__(self, rows: WorldRows, book: Rulebook) -> None:
        self.rows = rows
        self.book = book
        self.load()

    def load(self) -> None:
        latest, session = self.rows.latest_event(), self.rows.latest_session()
        self.last_at = latest.at if latest else 0.0
        self.stamp = latest.stamp if latest else None
        self._stored = self.rows.pieces()
        self._backlog = 0
        state = stored_state.assemble(self.book, self.rows.title_and_seed()[1], self._stored)
        timeline = self._resume(session, state) if session else None
        # None until the next event begins a session.
        self.session = session.number if session and timeline else None
        self.keeper = Scorekeeper(timeline or Timeline(state, latest.seq if latest else 0))

    def _resume(self, session: SessionRow, stored: State) -> Timeline | None:
        """The session's undo window, if the session goes on. The stored state stands whatever comes of it."""
        if session.closed or session.rules_version != RULES_VERSION or self._gap_has_passed():
            return None
        try:
            timeline = self._rebuild(session)
        except sqlite3.Error:
            raise
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
        else:
            if (timeline.state.rules.house, timeline.state.record()) == (stored.rules.house, stored.record()):
                return timeline
            reason = "its events do not lead to the stored state"
        log.warning("cannot resume the session: fatigue is kept, undo starts afresh", reason=reason)
        return None

    def _rebuild(self, session: SessionRow) -> Timeline:
        if saved := self.rows.checkpoint(session.number):
            timeline = checkpoint.restore(self.book, saved)
        else:
            header = msgspec.json.decode(session.header, type=Header)
            timeline = Timeline(header.starting_state(self.book), session.first_seq - 1)
        for row in self.rows.events(timeline.window.seq + 1):
            timeline.apply(self.book.decode(row.event))
            self._backlog += 1
        return timeline

    @property
    def rules_chosen(self) -> bool:
        return stored_state.HOUSE in self._stored

    def _gap_has_passed(self) -> bool:
        return time.time() - self.last_at >= SESSION_GAP_SECONDS

    def can_undo(self, event_id: str) -> bool:
        return not self._gap_has_passed() and self.keeper.timeline.can_undo(event_id)

    def knows_stamp(self, stamp: str) -> bool:
        seq = stamp.partition("-")[0]
        return seq.isdecimal() and any(row.stamp == stamp for row in self.rows.events(int(seq[:12]), int(seq[:12])))

    def end_session(self) -> None:
        if self.session is not None:
            with self.rows.db:
                self.rows.close_session(self.session)
            self.session = None
            self.keeper.timeline = Timeline(self.keeper.state, self.keeper.timeline.window.seq)

    def record(self, event: Event) -> EventRow | None:
        """Applies the event and commits it with its outcome and the new state. None for a repeated id."""
        if event.id is None:
            raise RefusedError("`id` is missing.")
        if self.rows.seq_of(event.id):
            return None
        if self._gap_has_passed():
            self.end_session()
        now, state, rows = time.time(), self.keeper.state, self.rows
        header = self._header(now) if self.session is None else None
        open_combats = len(state.combats)
        outcome = self.keeper.apply(event)
        seq = self.keeper.timeline.window.seq
        row = EventRow(seq, event.id, now, f"{seq}-{random.getrandbits(48):x}", encode(event), encode(outcome))
        pieces = self._changed_pieces(event)
        with rows.db:
            session = self.session or rows.begin_session(seq, now, open_combats, RULES_VERSION, header or b"")
            rows.append(row, pieces)
            if len(state.combats) > open_combats:
                rows.count_combat(session)
            if self._backlog_is_full():
                rows.set_checkpoint(session, checkpoint.save(self.keeper.timeline))
        if header:
            log.info("session began", session=session, world=rows.title_and_seed()[0])
        self.session, self.last_at, self.stamp = session, now, row.stamp
        return row

    def _header(self, now: float) -> bytes:
        state = self.keeper.state
        return encode(
            Header(
                type="session",
                version=FORMAT_VERSION,
                **msgspec.structs.asdict(state.rules.house),
                seed=state.seed,
                world=self.rows.title_and_seed()[0],
                started=datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds"),
                rules_version=RULES_VERSION,
                state=state.record(),
            )
        )

    def _changed_pieces(self, event: Event) -> Pieces:
        state = self.keeper.state
        pieces = stored_state.actor_pieces(state, state.edited)
        if type(event) in (Turn, CombatEnd, Forget):
            pieces[stored_state.COMBATS] = encode(state.combats)
        if type(event) is CombatEnd:
            pieces[stored_state.ENDED] = encode(state.ended)
        if type(event) is SetOptions:
            pieces[stored_state.HOUSE] = encode(state.rules.house)
        changed = {key: value for key, value in pieces.items() if self._stored.get(key) != value}
        for key, value in changed.items():
            if value is None:
                del self._stored[key]
            else:
                self._stored[key] = value
        return changed

    def _backlog_is_full(self) -> bool:
        """Asked before this event's work is added, so that a heavy event does not pay for a checkpoint too."""
        if self._backlog >= CHECKPOINT_BACKLOG:
            self._backlog = 0
            return True
        timeline = self.keeper.timeline
        rerun = max((timeline.window.seq - entry.seq for entry, _ in timeline.voiding), default=0)
        self._backlog += 1 + (rerun + len(timeline.state.edited)) // 20
        return False
