"""The files that the sidebar offers. Each is a slow job, with its own connection to the journal."""

import re
from pathlib import Path
from typing import Literal

from winded_bridge.replay.runner import Replay
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.report.chart_data import ChartData
from winded_bridge.report.page import render
from winded_bridge.store.recordings import Recording, one_recording

TITLE_LETTERS = 40


def download(folder: Path, session_number: int, kind: Literal["session_file", "report"]) -> dict[str, str]:
    with one_recording(folder, session_number) as recording:
        if kind == "session_file":
            text = b"".join(recording.lines()).decode()
            return {"name": f"{_stem(recording)}.jsonl", "type": "application/jsonl", "text": text}
        replay = Replay(SessionFile.of_recording(recording))
        data = ChartData(replay)
        replay.run(once_settled=[data.add])
        return {"name": f"{_stem(recording)}.html", "type": "text/html", "text": "".join(render(data))}


def _stem(recording: Recording) -> str:
    """Only the title's letters and digits, so that the name is harmless on every system."""
    words = re.findall(r"[^\W_]+", recording.world.lower()[:TITLE_LETTERS])
    return "-".join(["winded", *words, f"{recording.started:%Y-%m-%d}", f"session-{recording.number}"])
