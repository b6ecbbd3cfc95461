"""Finds the final reasons for recorded events, for History's pages beyond the undo window."""

from collections.abc import Container
from itertools import islice

from winded_bridge.replay.runner import Replay, ReplayedEvent
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.store.recordings import Recording
from winded_rules import Notice, Registry


def final_notices(
    registry: Registry, recording: Recording, event_ids: Container[str], last_seq: int
) -> dict[str, list[Notice]]:
    """Returns the notices by event id. The session is replayed no further than `last_seq`."""
    found: dict[str, list[Notice]] = {}

    def collect(replayed: ReplayedEvent) -> None:
        event, effects = replayed.event, replayed.changes_by_run[0]
        if event.id and event.id in event_ids:
            found[event.id] = effects.outcome.notices if effects else []

    header_and_events = 1 + len(range(recording.seqs.start, last_seq + 1))
    Replay(SessionFile.of_recording(registry, recording, islice(recording.lines(), header_and_events))).run(
        once_final=[collect]
    )
    return found
