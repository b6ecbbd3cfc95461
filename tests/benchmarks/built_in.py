"""The built-in bridge in Chromium, early and late in a campaign: its start, its memory, and play beside a report."""

import time
from contextlib import closing
from statistics import median

from tests.benchmarks.campaign import play_evening
from tests.benchmarks.figures import MIB, Figure, as_size
from tests.bridge.live.core import Core
from tests.browser.built_in.browsers import FOUNDRY_HOST, Chromium, processes_using
from tests.browser.built_in.hosting import Site, serving
from tests.campaign import EARLY_EVENING, Evenings
from tests.packaged import packaged_module
from winded_bridge.store import journal

# The browser gives back what it no longer needs within this time.
SETTLE_SECONDS = 45
# Playing hundreds of whole evenings would take minutes, so the file and its index of ids are filled with copies.
COPY_EVENTS = """
    INSERT INTO events SELECT position + :shift, world, hex(randomblob(10)), at, stamp, event, outcome
    FROM events WHERE position < 2 * :stride
"""
# This leaves out the check that `restore` makes, which reads the whole file.
RESTORE = """
    const { Database } = await import(moduleFile("scripts/built-in/database.mjs"));
    const { JournalFile } = await import(moduleFile("scripts/built-in/journal-file.mjs"));
    const file = JournalFile.of(document.querySelector("input").files[0]);
    await Database.briefly("world", (database) => database.replace(file));
"""
START = """
    const started = performance.now();
    const welcome = await client.connect("world");
    if (welcome.type !== "welcome") throw new Error(welcome.reason);
    return (performance.now() - started) / 1000;
"""
PLAY = """
    let isAnswered = !during;
    if (during) client.ask(during).then(() => (isAnswered = true));
    const waits = [];
    for (const event of events) {
      const started = performance.now();
      if ((await client.send(event)).type !== "result") throw new Error(JSON.stringify(client.heard.at(-1)));
      waits.push((performance.now() - started) / 1000);
      client.heard.length = 0;
      if (!isAnswered) await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return waits;
"""


def built_in(bench):
    last = bench.size(500, 15)
    with serving(Site(packaged_module())) as site:
        early, late = (_measure(bench, site.url(FOUNDRY_HOST), evenings) for evenings in (EARLY_EVENING, last))
    first = f"evening {EARLY_EVENING}"
    yield Figure(f"The built-in bridge's start, evening {last}", late["start"], first, early["start"], limit=3)
    measure = f"The built-in bridge's memory after evening {last}"
    yield Figure(measure, late["memory"], first, early["memory"], limit=100 * MIB, shown=as_size)
    yield Figure(f"The built-in bridge's reply, evening {last}", late["reply"], first, early["reply"])
    measure = f"The built-in bridge's slowest reply while it makes a report, evening {last}"
    yield Figure(measure, late["slowest"], first, early["slowest"], limit=0.5)


def _journal_before(bench, number, evenings):
    """Returns the file of a campaign that is about to have that evening."""
    folder = bench.new_folder()
    with closing(Core(folder)) as core:
        for _ in range(EARLY_EVENING - 1):
            play_evening(core, evenings.evening())
        core.db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000")
        with core.db:
            for copy in range(1, number // (EARLY_EVENING - 1)):
                core.db.execute(COPY_EVENTS, {"shift": copy * journal.WORLD_STRIDE, "stride": journal.WORLD_STRIDE})
    return folder / journal.FILE_NAME


def _measure(bench, url, number):
    evenings = Evenings("time by `clock`")
    file = _journal_before(bench, number, evenings)
    with closing(Chromium(bench.browser_type, bench.new_folder())) as browser:
        tab = browser.open(url)
        tab.run("document.body.append(Object.assign(document.createElement('input'), { type: 'file' }))")
        tab.page.set_input_files("input", file)
        tab.page.evaluate(f"async () => {{ {RESTORE} }}")
        file.unlink()

        tab = _reopened(browser, url)
        without_bridge = _memory(browser)
        tab.run(START)
        events = list(evenings.evening())
        replies = tab.run(PLAY, events=events[:-300], during=None)
        memory = _memory(browser) - without_bridge
        slowest = max(tab.run(PLAY, events=events[-300:], during="report"))
        # Each of these starts has a new browser, and the whole evening to load.
        starts = [_reopened(browser, url).run(START) for _ in range(bench.size(5, 1))]
    return {"start": median(starts), "memory": memory, "reply": median(replies), "slowest": slowest}


def _reopened(browser, url):
    browser.close()
    browser.start()
    return browser.open(url)


def _memory(browser):
    """Adds up all the browser's processes, and counts what they share once."""
    time.sleep(SETTLE_SECONDS)
    return sum(process.memory_full_info().pss for process in processes_using(browser.profile))
