"""Records tokens' moves. The rules ask only whether an actor moved in a round, so it has at most one `move` in each."""

from winded_bridge.observing.observations import Movement
from winded_bridge.observing.recorder import Recorder
from winded_rules.events import Move, Turn, Undo


def observe(recorder: Recorder, movement: Movement, time: float, *, is_news: bool = True) -> None:
    """Records or undoes the move.

    A note that is read after a gap may not be news, as the GM may have undone its move since.
    """
    combat = recorder.state.combats.get(movement.combat)
    if combat is None or combat.round != movement.round or movement.actor not in combat.combatants:
        return
    first_id = f"move:{movement.combat}:{movement.round}:{movement.actor.replace('.', '-')}"
    counted = _counted_move(recorder, movement)
    if counted and not movement.moved:
        recorder.record(Undo(counted, id=recorder.new_id("undo")))
    elif movement.moved and not counted:
        if not recorder.world.has_counted(first_id):
            recorder.record(Move(movement.actor, id=first_id), time)
        elif is_news:
            recorder.record(Move(movement.actor, id=recorder.new_id("move")), time)


def _counted_move(recorder: Recorder, movement: Movement) -> str | None:
    """Returns the id of the actor's move since the round began, if it has one that counts."""
    timeline = recorder.timeline
    for entry in reversed(timeline.entries):
        event = entry.event
        if entry.voids or not timeline.reaches(entry.seq):
            continue
        if type(event) is Move and event.actor == movement.actor:
            return event.id
        opens = entry.motion != "stay" and (entry.origin is None or entry.origin[0] != movement.round)
        if type(event) is Turn and event.combat == movement.combat and opens:
            break
    return None
