"""Reuses a player's roll when a turn is taken back and played afresh, as Winded reuses its own dice."""

from collections.abc import Iterator

from winded_rules import Entry, Event, Timeline
from winded_rules.core.context import WAITED
from winded_rules.events import Roll, Turn
from winded_rules.records.waiting import question_id


def answers_given(timeline: Timeline, turn: Turn, asked: dict[str, tuple[str, int]]) -> Iterator[Roll]:
    """Gives the earlier answers to the turn's rolls.

    `asked` has the purpose and round of each roll that it has left to a player.
    """
    entries = timeline.entries
    taken_back = [e.event.id for e in entries if e.voids and type(e.event) is Turn and e.event.combat == turn.combat]
    for actor, (purpose, round_) in asked.items() if taken_back else ():
        same_roll = {question_id(turn_id, actor, purpose, round_) for turn_id in taken_back}
        answer = next((entry for entry in reversed(entries) if _question(entry) in same_roll), None)
        waiting = timeline.state.actors[actor].waiting_roll
        if answer and not answer.voids and waiting and type(roll := answer.current) is Roll:
            rerolled = (answer.verdicts or {}).get((actor, WAITED, 0))
            total = roll.total if rerolled is None or rerolled.total is None else rerolled.total
            # The id begins like that of the first roll, so that a private roll stays private.
            roll_id = f"{(roll.id or '')[:64]}-again:{waiting.id}"
            yield Roll(actor, waiting.id, total, roll.included, id=roll_id)


def _question(entry: Entry[Event]) -> str | None:
    return entry.event.question if type(entry.event) is Roll and not entry.event.amends else None
