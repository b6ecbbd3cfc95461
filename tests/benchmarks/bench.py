"""What the measures share: their sizes, their journals and the baseline's process."""

import json
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

from tests.mixed_play import mixed_play
from tests.recording import commit
from winded_bridge.live.world import World
from winded_bridge.store import journal
from winded_bridge.store.world_rows import WorldRows
from winded_rules import all_rule_sets

EVENING_EVENTS = 1_500
KNOWN_ACTORS = 1_000
# structlog loads greenlet wherever it finds it. Playwright brings that here, and a GM's install has none.
AS_INSTALLED = "import sys; sys.modules['greenlet'] = None"


@dataclass(frozen=True)
class Sizes:
    timed_events: int
    past_events: int
    evenings: int
    campaign_evenings: int
    # Of what takes milliseconds, and of what takes seconds.
    samples: int
    runs: int


FULL = Sizes(timed_events=20_000, past_events=1_000_000, evenings=100, campaign_evenings=500, samples=21, runs=3)
QUICK = Sizes(timed_events=2_000, past_events=20_000, evenings=5, campaign_evenings=15, samples=5, runs=1)


class Bench:
    def __init__(self, scratch, sizes):
        self.scratch = scratch
        self.sizes = sizes

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def recorded(self, count, bystanders=0):
        """A data folder with one session of mixed play, recorded by the bridge's own code but never synced."""
        print(f"Recording {count:,} events", file=sys.stderr)
        folder, registry = self.new_folder(), all_rule_sets()
        with closing(journal.open_for_writing(folder)) as db:
            db.execute("PRAGMA synchronous = OFF")
            world = World(WorldRows.of_world(db, "world", None), registry)
            for event in islice(mixed_play(seed=1, bystanders=bystanders), count):
                commit(world, registry.decode(json.dumps(event)))
            # Or the system would still be writing this out while replies are timed.
            db.execute("PRAGMA synchronous = FULL")
        return folder

    @cached_property
    def evening(self):
        return self.recorded(EVENING_EVENTS)

    @cached_property
    def campaign(self):
        return self.recorded(self.sizes.past_events, KNOWN_ACTORS)

    @property
    def campaign_size(self):
        return f"{KNOWN_ACTORS:,} actors and {self.sizes.past_events:,} past events"


@contextmanager
def echo_process(folder):
    command = [sys.executable, Path(__file__).with_name("echo.py"), folder / "echo.sqlite3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield SimpleNamespace(process=process, address=process.stdout.readline().strip())
        finally:
            process.kill()
