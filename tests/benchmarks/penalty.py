"""What a player waits for: from their attack until its penalty is on their sheet, timed in their own browser."""

from pathlib import Path
from statistics import median

from tests.benchmarks.figures import Figure
from tests.browser.winded import join_gm, send, settle, use_rules
from tests.mixed_play import ALL_RULES
from tests.packaged import packaged_module

# Each bridge has a function that opens a table on it, and its target.
BRIDGES = {
    "separate bridge": (lambda bench: bench.open_table(on_disk=True), 1.1),
    "built-in bridge": (
        lambda bench: bench.open_table(on_disk=True, built_in=True, module_folder=packaged_module()),
        1.25,
    ),
}
BARE_HOOK = Path(__file__).with_name("bare_hook")
ORDER = ("fighter", "wizard", "cleric", "rogue", "ogre", "skeleton", "goblin1", "goblin2")
WARM_UP = 10
# This is long enough for the redraws and the new price lists, which follow each result.
REST_MS = 200
ATTACK = """
    const { act } = await import("/standin/driver.mjs");
    const penalized = new Promise((resolve) => {
      for (const action of ["create", "update"]) Hooks.once(`${action}ActiveEffect`, () => resolve(performance.now()));
    });
    const started = performance.now();
    await act("attack", "fighter", null, { d20: 15 });
    return ((await penalized) - started) / 1000;
"""


def _timed_attack(player):
    player.page.wait_for_timeout(REST_MS)
    return player.run(ATTACK)


def _with_bare_hook(bench):
    """Returns a function that times one attack."""
    table = bench.open_table(on_disk=True, bridge=False, module_folder=BARE_HOOK)
    table.join("gm").begin_combat(*ORDER)
    player = table.join("bob")
    return lambda: _timed_attack(player)


def _with_winded(table):
    """Returns a function that times one attack."""
    gm, player = join_gm(table), table.join("bob")
    use_rules(gm, *ALL_RULES, points={"once_per_round": False})
    gm.begin_combat(*ORDER)

    def time_one():
        # The attack takes the fighter past 20 points, which worsens his armor class and his attacks.
        send(gm, "set", actor="fighter", rule="points", value=19)
        seconds = _timed_attack(player)
        settle(gm)
        return seconds

    return time_one


def penalty(bench):
    tables = [_with_bare_hook(bench), *(_with_winded(open_table(bench)) for open_table, _ in BRIDGES.values())]
    # The tables take turns, so that noise hits them all.
    turns = [[time_one() for time_one in tables] for _ in range(WARM_UP + bench.size(80, 20))]
    bare, *others = map(median, zip(*turns[WARM_UP:], strict=True))
    for (name, (_, target)), seconds in zip(BRIDGES.items(), others, strict=True):
        yield Figure(f"From an attack to its penalty, {name}", seconds, "bare hook", bare, target)
