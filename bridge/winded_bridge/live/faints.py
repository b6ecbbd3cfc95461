"""The bridge keeps what each faint ended in Foundry, such as a spell, and says which faints never happened.

The journal holds these records because every GM's browser can reach it and no player can read or write it.
They are no part of the rules' state or of any outcome, so replay knows nothing of them.
"""

import logging
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from winded_bridge.store.world_rows import WorldRows
from winded_rules import Condition, Engine
from winded_rules.engine.engine import is_helpless
from winded_rules.fields import ActorId

# An adoption clears this piece with the state, as undo does not reach across one.
PIECE = ("faints", "")
MOST_KEPT = 20

log = logging.getLogger(__name__)


class Faint(Struct):
    """The driver's report that it ended some documents because an actor was helpless."""

    key: ActorId
    line: str
    # This is the latest event that the driver had heard of. With `key`, it identifies the report.
    seq: Annotated[int, Meta(ge=0)]
    # Only the module reads these. It sends the report again with none once it has dealt with them.
    ended: list[dict[str, Any]]


class _Record(Struct):
    faint: Faint
    # This is the `seq` of the event whose result reported the faint.
    cause: int


class _ChangedActors(Struct):
    actors: dict[str, Raw]


class Faints:
    """Keeps each actor's latest faint that ended something."""

    def __init__(self, rows: WorldRows) -> None:
        self._rows = rows
        self._records: dict[str, _Record] = {}
        # Each of these actors was helpless after the event with this `seq`, so its faint stands until that event is run
        # again.
        self._helpless_at: dict[str, int] = {}
        try:
            self._records = msgspec.json.decode(rows.piece(*PIECE) or b"{}", type=dict[str, _Record])
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("cannot read what faints have ended: an undo will not restore it", extra={"reason": str(error)})

    def keep(self, engine: Engine, faint: Faint) -> None:
        """Commits the report. One that is repeated or overtaken changes nothing."""
        had = self._records.get(faint.key)
        if had and (faint.seq, not faint.ended) <= (had.faint.seq, not had.faint.ended):
            return
        cause = self._cause(engine, faint)
        if cause is None:
            return
        others = [each for key, each in self._records.items() if key != faint.key]
        latest = [each for each in [*others, _Record(faint, cause)] if engine.timeline.reaches(each.cause)][-MOST_KEPT:]
        records = {each.faint.key: each for each in latest}
        with self._rows.db:
            self._rows.write({PIECE: msgspec.json.encode(records)})
        self._records = records
        self._helpless_at.pop(faint.key, None)

    def undone(self, engine: Engine, rerun_from: int = 0) -> list[Faint]:
        """Returns the faints that never happened. Call it after each event, with the first `seq` that it ran again.

        A faint that is only shortened, put off or eased has still happened, as has one that undo no longer reaches.
        """
        timeline = engine.timeline
        if rerun_from:
            self._helpless_at = {key: seq for key, seq in self._helpless_at.items() if seq < rerun_from}
        in_doubt = {
            key: record.cause
            for key, record in self._records.items()
            if record.faint.ended and key not in self._helpless_at and timeline.reaches(record.cause)
        }
        self._helpless_at |= engine.first_helpless(in_doubt)
        return [self._records[key].faint for key in in_doubt if key not in self._helpless_at]

    def _cause(self, engine: Engine, faint: Faint) -> int | None:
        """Finds the result that made the actor helpless. The driver may have written it late, or after its undo."""
        cause = None
        for row in self._rows.events(1, min(faint.seq, engine.timeline.seq), newest_first=True):
            if not engine.timeline.reaches(row.seq):
                break
            if condition := msgspec.json.decode(row.outcome, type=_ChangedActors).actors.get(faint.key):
                if is_helpless(msgspec.json.decode(condition, type=Condition)):
                    cause = row.seq
                elif cause:
                    break
        return cause
