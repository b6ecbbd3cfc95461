"""Records the turns that bring a combat to where its tracker stands. What they end is for the rules to say."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from winded_bridge.observing import moves, placing
from winded_bridge.observing.observations import CombatPosition, Movement, Tracker
from winded_bridge.observing.recorder import Recorder
from winded_bridge.observing.turn_order import Order, Place, turns_between
from winded_bridge.store.world_rows import TRACKERS
from winded_rules.events import CombatEnd, Turn

# If one observation has more missed turns than this, they are recorded as one jump.
MAX_REBUILT_TURNS = 1_000


class _TrackerNote(Struct):
    """Holds what must be remembered of a combat, and is in no `turn` event."""

    turn: int | None = None
    # This says whether the actor who is up headed the order when its turn began.
    top: bool = False
    # This is the last round in which a turn came out of order.
    free: int = 0


class Trackers:
    def __init__(self, recorder: Recorder, noted_moves: Sequence[Movement] = ()) -> None:
        self._recorder = recorder
        self._state = recorder.state
        self._noted_moves = {(move.combat, move.round, move.actor): move for move in noted_moves}
        self._stored = recorder.world.rows.piece(*TRACKERS) or b"{}"
        self._notes = msgspec.json.decode(self._stored, type=dict[str, _TrackerNote])
        self._turns_left = MAX_REBUILT_TURNS

    def store(self) -> None:
        """Writes the notes. Call it at the end of the observation."""
        combats = self._state.combats
        notes = msgspec.json.encode({key: each for key, each in self._notes.items() if key in combats})
        if notes != self._stored:
            self._recorder.world.rows.write({TRACKERS: notes})

    def follow(self, tracker: Tracker, time: float) -> None:
        """Records a change of the tracker that was seen as it happened."""
        last, now = self._place(tracker.combat), _place_of(tracker)
        self._note_free(tracker.combat, tracker.free)
        if tracker.deleted:
            self.end(tracker.combat, time)
        elif last is None:
            if tracker.direction is not None:
                self._open(tracker, now, time)
        elif tracker.direction is None:
            self._reorder(tracker, last, time)
        elif tracker.direction < 0 or (not tracker.direction and (now.round < last.round or self._restarts(tracker))):
            self._record(tracker, now, time, back=True)
        else:
            # A turn that is set by hand, or by a system with free turn order, ends the last wherever it stands.
            self._advance(tracker, now, time, rebuilds=False)

    def rebuild_to(self, tracker: Tracker, at: CombatPosition, time: float) -> None:
        """Goes on to where a missed card was written, but never back, and never past the tracker."""
        self._note_free(tracker.combat, at.free if at.free <= at.round else 0)
        goal = Place(at.round, at.actor if at.actor in tracker.combatants else None, at.turn)
        last, order = self._place(tracker.combat), self._fixed_order(tracker)
        is_forged = not tracker.deleted and _place_of(tracker).is_earlier(goal, order)
        if not is_forged and not (last and goal.is_earlier(last, order)):
            self._catch_up_to(tracker, goal, time, watched=True)

    def catch_up(self, tracker: Tracker, time: float, *, watched: bool) -> None:
        """Catches up with a tracker that has moved unseen. The turns in between are played only if Winded was on."""
        self._note_free(tracker.combat, tracker.free)
        last, now = self._place(tracker.combat), _place_of(tracker)
        if last and now.is_earlier(last, self._fixed_order(tracker)):
            self._record(tracker, now, time, back=True)
        else:
            self._catch_up_to(tracker, now, time, watched=watched)
        # Actors with no place in the order moved during their side's turns, but their own turns come as the round ends.
        self._read_noted_moves(tracker.combat, time, *(key for key in tracker.combatants if key not in tracker.order))

    def end(self, combat: str, time: float) -> None:
        if combat in self._state.combats:
            self._read_noted_moves(combat, time)
            self._recorder.record(CombatEnd(combat, id=self._recorder.new_id("end")), time)

    def _catch_up_to(self, tracker: Tracker, goal: Place, time: float, *, watched: bool) -> None:
        rebuilds = watched and self._fixed_order(tracker) is not None
        if self._place(tracker.combat) is None and goal.round:
            first = Place(1, tracker.order[0], 0) if rebuilds and tracker.order else Place(1, None)
            self._open(tracker, first if watched and (rebuilds or goal.round > 1) else goal, time)
        self._advance(tracker, goal, time, rebuilds=rebuilds)

    def _open(self, tracker: Tracker, place: Place, time: float) -> None:
        """What was done in the encounter before it began counts in its first round."""
        deed = placing.opening_deed(self._recorder, tracker.joined) if place.round == 1 else None
        before = deed.event.id if deed else None
        self._record(tracker, place, (before and self._recorder.world.rows.chat_time(before)) or time, before=before)

    def _reorder(self, tracker: Tracker, last: Place, time: float) -> None:
        """A change of initiative or of combatants ends nobody's turn, wherever it leaves the tracker's marker."""
        if last.actor not in tracker.combatants:
            self._record(tracker, _place_of(tracker), time)
        elif self._restarts(tracker):
            self._record(tracker, _place_of(tracker), time, back=True)
        else:
            self._record(tracker, last, time)

    def _restarts(self, tracker: Tracker) -> bool:
        """Returns whether initiative was rolled anew as the round opened, and the marker put on the new first."""
        is_same_round = self._state.combats[tracker.combat].round == tracker.round
        return self._note(tracker.combat).top and is_same_round and tracker.combatants[:1] == (tracker.actor,)

    def _advance(self, tracker: Tracker, goal: Place, time: float, *, rebuilds: bool) -> None:
        last, most = self._place(tracker.combat), self._turns_left if rebuilds else 0
        between = turns_between(last, goal, tracker.order, tracker.combatants, most) if last else []
        self._turns_left -= len(between)
        for place in (*between, goal):
            self._record(tracker, place, time)

    def _record(
        self, tracker: Tracker, place: Place, time: float, *, back: bool = False, before: str | None = None
    ) -> None:
        key, combatants = tracker.combat, tracker.combatants
        last = self._place(key)
        if last is None and (not place.round or key in self._state.ended):
            return
        stays = last is not None and last.is_same_turn(place)
        if not stays:
            self._read_noted_moves(key, time)
        if not stays or self._state.combats[key].combatants != combatants:
            turn_id = self._recorder.new_id("turn")
            turn = Turn(key, place.round, place.actor, combatants, back and not stays, id=turn_id, before=before)
            self._recorder.record(turn, time)
        note = self._note(key)
        note.turn, note.top = place.turn, note.top if stays else combatants[:1] == (place.actor,)

    def _read_noted_moves(self, combat: str, time: float, *others: str) -> None:
        """Records this round's noted moves of the actor who is up, whose turn may soon end, and of the `others`."""
        if place := self._place(combat):
            for actor in (place.actor or "", *others):
                if noted := self._noted_moves.pop((combat, place.round, actor), None):
                    moves.observe(self._recorder, noted, time, is_news=False)

    def _place(self, combat: str) -> Place | None:
        """Returns where the journal has the combat."""
        known = self._state.combats.get(combat)
        return Place(known.round, known.actor, self._note(combat).turn) if known else None

    def _note(self, combat: str) -> _TrackerNote:
        return self._notes.setdefault(combat, _TrackerNote())

    def _note_free(self, combat: str, round_: int) -> None:
        note = self._note(combat)
        note.free = max(note.free, round_)

    def _fixed_order(self, tracker: Tracker) -> Order | None:
        """Returns the order of turns, or None if the table picked who went next in the last two recorded rounds."""
        last, free = self._place(tracker.combat), self._note(tracker.combat).free
        is_free = free > 0 and free >= (last.round if last else 0) - 1
        return None if is_free or tracker.turn is None else tracker.order


def _place_of(tracker: Tracker) -> Place:
    return Place(tracker.round, tracker.actor, tracker.turn)
