"""A live world: the rules' state in memory, kept in step with the journal."""

import logging
import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from winded_bridge.live.archive import Archive
from winded_bridge.live.faints import Faints
from winded_bridge.live.stored_outcomes import pack
from winded_bridge.store import play
from winded_bridge.store.header import FORMAT_VERSION, Header
from winded_bridge.store.known_saves import KnownSaves
from winded_bridge.store.stored_state import StoredState
from winded_bridge.store.world_rows import EventRow, SessionRow, WorldRows
from winded_rules import (
    RULES_VERSION,
    Engine,
    Event,
    Outcome,
    RefusedError,
    Registry,
    RulesInForce,
    State,
    Timeline,
)
from winded_rules.events import Adopt, SetOptions
from winded_rules.words import encode

SESSION_GAP_SECONDS = 6 * 3600
# A checkpoint of the undo window is stored once the events since the last have cost this much work, about 500 ordinary
# ones. A reload runs the window and those events, so this bounds its cost. The event that reaches the limit may be a
# large round's end, so it leaves the checkpoint to the next, unless it is too heavy to run again.
CHECKPOINT_BACKLOG = 5_000

log = logging.getLogger(__name__)


class Recorded(NamedTuple):
    event: Event
    row: EventRow
    # This is the outcome that the tabs get, which may name more actors than the row's does.
    outcome: Outcome
    # These are the rules in force, if the event chose them or changed them through a rerun.
    rules: RulesInForce | None
    # This gives, by actor, the purpose and round of each roll that the event has left to a player.
    asked: dict[str, tuple[str, int]] | None


def _row(seq: int, at: float, event: Event, outcome: Outcome) -> EventRow:
    return EventRow(seq, event.id or "", at, f"{seq}-{random.getrandbits(48):x}", encode(event), pack(outcome))


def _timestamp(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


class World:
    """Records one world's events.

    If `record` raises anything but `RefusedError`, memory may be ahead of the journal, so call `load`.
    """

    def __init__(self, rows: WorldRows, registry: Registry) -> None:
        self.rows = rows
        self.registry = registry
        # These actors have changed with no result to say so. The next result reports them.
        self._unreported: list[str] = []
        self.load()

    def load(self) -> None:
        latest, session = self.rows.latest_event(), self.rows.latest_session()
        self.last_at = latest.at if latest else 0.0
        self.stamp = latest.stamp if latest else None
        self._stored = StoredState(self.registry, self.rows.pieces())
        self.saves = KnownSaves(self.rows)
        self.archive = Archive(self.rows)
        self.faints = Faints(self.rows)
        last_play = play.last_play(self.rows, next(self.rows.sessions())) if session else None
        # This is None in a lead-in, which waits for play however long that takes.
        self._played_at = last_play.at if last_play else None
        self._backlog = 0
        state = self._stored.assemble(self.rows.title_and_seed()[1])
        timeline = self._resume(session, state) if session else None
        # This is None until the next event begins a session.
        self.session: int | None = None
        if session and timeline:
            self.session, self.engine = session.number, Engine(timeline)
        else:
            self._await_session(state, latest.seq if latest else 0)

    def _await_session(self, state: State, seq: int) -> list[str]:
        """Readies the state for a new session, and returns the actors that this changes.

        Nothing is written before the session's first event.
        """
        changed = self.archive.begin_session(state, self.has_had_play)
        self.session, self._played_at, self.engine = None, None, Engine(Timeline(state, seq))
        return changed

    def _resume(self, session: SessionRow, stored: State) -> Timeline | None:
        """Rebuilds the session's undo window, or returns None if the session is over.

        The stored state stands in either case.
        """
        if session.closed or session.rules_version != RULES_VERSION or self._gap_has_passed():
            return None
        try:
            timeline = self._rebuild(session)
        except sqlite3.Error:
            raise
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
        else:
            if (timeline.state.rules.choice, timeline.state.record()) == (stored.rules.choice, stored.record()):
                return timeline
            reason = "its events do not lead to the stored state"
        log.warning("cannot resume the session: fatigue is kept, undo starts afresh", extra={"reason": reason})
        return None

    def _rebuild(self, session: SessionRow) -> Timeline:
        if checkpoint := self.rows.checkpoint(session.number):
            timeline = Timeline.restore(self.registry, checkpoint)
        else:
            header = msgspec.json.decode(session.header, type=Header)
            timeline = Timeline(header.starting_state(self.registry), session.first_seq - 1)
        for row in self.rows.events(timeline.seq + 1):
            if applied := timeline.apply(self.registry.decode(row.event)):
                self._backlog += 1 + applied.work
        return timeline

    @property
    def rules_chosen(self) -> bool:
        return self._stored.rules_chosen

    @property
    def has_had_play(self) -> bool:
        """Says whether the latest session has had play."""
        return self._played_at is not None

    @property
    def seq(self) -> int:
        """Gives the `seq` of the latest event."""
        return self.engine.timeline.seq

    def _gap_has_passed(self) -> bool:
        return self._played_at is not None and time.time() - self._played_at >= SESSION_GAP_SECONDS

    def can_undo(self, event_id: str) -> bool:
        return not self._gap_has_passed() and self.engine.timeline.can_undo(event_id)

    def can_change(self, seq: int) -> bool:
        """Returns whether an undo or an overruling would still reach that event."""
        return not self._gap_has_passed() and self.engine.timeline.reaches(seq)

    def has_counted(self, event_id: str) -> bool:
        return self._counted_at(event_id) is not None

    def seq_of_stamp(self, stamp: str | None) -> int | None:
        """Returns the `seq` of the event with that stamp, or None if this journal did not give the stamp."""
        digits = (stamp or "").partition("-")[0][:12]
        seq = int(digits) if digits.isdecimal() else 0
        return next((row.seq for row in self.rows.events(seq, seq) if row.stamp == stamp), None)

    def end_session(self) -> None:
        if self.session is not None:
            with self.rows.db:
                self.rows.close_session(self.session)
            self._unreported += self._await_session(self.engine.state, self.seq)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Commits all that is recorded within it at once.

        Events from before a refusal are already in memory, so they are committed too.
        """
        if self._gap_has_passed():
            self.end_session()
        with self.rows.db:
            try:
                yield
            except RefusedError:
                self.rows.db.commit()
                raise

    def record(self, event: Event) -> Recorded | int:
        """Applies the event, and writes it with its outcome and the new state. Call it within `recording`.

        For a repeated id it returns only that event's `seq`,
        and for a tick of the clock that can wait, the latest `seq`.
        """
        if event.id is None:
            raise RefusedError("`id` is missing.")
        if first_time := self._counted_at(event.id):
            return first_time
        self.rows.free_id(event.id, self.saves.branch.first_seq)
        for description in self.archive.returning(self.engine.state, event):
            self._apply_and_write(description)
            self._unreported.append(description.actor)
        recorded = self._apply_and_write(event)
        if recorded is None:
            return self.seq
        return recorded._replace(outcome=self._with_unreported(recorded.outcome)) if self._unreported else recorded

    def _apply_and_write(self, event: Event) -> Recorded | None:
        now, state, rows = time.time(), self.engine.state, self.rows
        header = self._header(now, state) if self.session is None else None
        combats, choice = dict(state.combats), state.rules.choice
        result = self.engine.apply(event)
        if result is None:
            return None
        seq, outcome = result.applied.entry.seq, result.outcome
        row = _row(seq, now, event, outcome)
        # Actors may have changed between sessions with no event, or have been stored in an older form.
        edited = result.applied.edited if self.session else None
        pieces = self._stored.catch_up(state, edited, type(event) is SetOptions)
        pieces |= self.archive.pieces_to_write(event)
        is_play = play.is_play(row.event, lambda: combats)
        is_due = self._backlog >= CHECKPOINT_BACKLOG or result.applied.work >= 2 * CHECKPOINT_BACKLOG
        self._backlog += 1 + result.applied.work
        session = self.session or rows.begin_session(seq, now, len(combats), RULES_VERSION, header or b"")
        if is_play and self.session and self._played_at is None:
            session = self._end_lead_in(session, now)
        rows.append(row, pieces)
        if len(state.combats) > len(combats):
            rows.count_combat(session)
        if is_due:
            rows.set_checkpoint(session, self.engine.timeline.checkpoint())
            self._backlog = 0
        if is_play:
            if self._played_at is None:
                log.info("session began", extra={"session": session, "world": rows.title_and_seed()[0]})
            self._played_at = now
        self.session, self.last_at, self.stamp = session, now, row.stamp
        rules = state.rules if type(event) is SetOptions or state.rules.choice != choice else None
        return Recorded(event, row, outcome, rules, result.applied.asked)

    def _end_lead_in(self, session: int, now: float) -> int:
        """Dates and numbers the session anew, as its first play has come. Returns its number."""
        header = msgspec.json.decode(self.rows.header(session), type=dict[str, msgspec.Raw])
        return self.rows.restart_session(session, now, encode(header | {"started": _timestamp(now)}))

    def _with_unreported(self, outcome: Outcome) -> Outcome:
        """Adds the unreported changes for the tabs.

        A replay finds them in the session's header, or in events of their own.
        """
        unreported, self._unreported = dict.fromkeys(self._unreported), []
        conditions = self.engine.conditions
        actors = {key: conditions[key] for key in unreported if key in conditions} | outcome.actors
        gone = [key for key in unreported | dict.fromkeys(outcome.gone) if key not in conditions]
        # The rest between sessions may have ended the wait for a player's roll.
        return msgspec.structs.replace(outcome, actors=actors, gone=gone, questions=self.engine.outcomes.questions)

    def _counted_at(self, event_id: str) -> int | None:
        """Returns the `seq` at which the event counted, if it has.

        Play from before an adoption may count again, unless the adopted save had counted it.
        """
        branch = self.saves.branch
        if event_id in branch.counted:
            return branch.first_seq
        seq = self.rows.seq_of(event_id)
        return seq if seq and seq >= branch.first_seq else None

    def begin_from(self, state: State, rules_chosen: bool, event: Adopt) -> None:
        """Writes a session that begins from another state. The caller commits, and then calls `load`."""
        now, seq = time.time(), self.seq + 1
        self.rows.clear_state(state.seed)
        self.rows.begin_session(seq, now, len(state.combats), RULES_VERSION, self._header(now, state))
        row = _row(seq, now, event, Outcome(event.title(str), {}, []))
        self.rows.append(row, StoredState(self.registry, {}).catch_up(state, None, rules_chosen))

    def _header(self, now: float, state: State) -> bytes:
        return encode(
            Header(
                type="session",
                version=FORMAT_VERSION,
                **msgspec.structs.asdict(state.rules.choice),
                seed=state.seed,
                world=self.rows.title_and_seed()[0],
                started=_timestamp(now),
                rules_version=RULES_VERSION,
                state=state.record(),
            )
        )
