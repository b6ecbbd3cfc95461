"""The files that the sidebar offers. Each is a slow job, with its own connection to the journal."""

import re
from collections.abc import Collection

from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.replay.what_if import WhatIf
from winded_bridge.report.chart_data import ChartData
from winded_bridge.report.page import render_for_tab
from winded_bridge.store.recordings import Recording, Recordings
from winded_rules import Registry, RuleChoice

TITLE_LETTERS = 40
SUFFIXES = {"what_if": "-what-if", "party_report": "-for-players"}


def download(
    registry: Registry,
    recordings: Recordings,
    session_number: int,
    kind: str,
    edited: RuleChoice | None,
    party: Collection[str],
) -> dict[str, str]:
    """Makes the file. With `edited`, the report also shows what would have happened under those rules."""
    with recordings.one(session_number) as recording:
        if kind == "session_file":
            text = b"".join(recording.lines()).decode()
            return {"name": f"{_stem(recording)}.jsonl", "type": "application/jsonl", "text": text}
        what_if = WhatIf.of(edited, SessionFile.of_recording(registry, recording)) if edited else None
        replay = Replay(SessionFile.of_recording(registry, recording), what_if)
        data = ChartData(replay)
        replay.run(once_final=[data.add])
        page = render_for_tab(data, party if kind == "party_report" else None)
        return {"name": f"{_stem(recording)}{SUFFIXES.get(kind, '')}.html", "type": "text/html", "text": page}


def _stem(recording: Recording) -> str:
    """Names the file with only the title's letters and digits, so that the name is harmless on every system."""
    words = re.findall(r"[^\W_]+", recording.world.lower()[:TITLE_LETTERS])
    return "-".join(["winded", *words, f"{recording.started:%Y-%m-%d}", f"session-{recording.number}"])
