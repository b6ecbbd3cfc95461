"""Previews, the world's save and a check of rules, from asking over loopback to the answer."""

from statistics import median

from tests.benchmarks.figures import Figure
from tests.benchmarks.replies import BATCH, stopwatches
from tests.mixed_play import ALL_RULES, Campaign


def questions(bench):
    for combatants in (12, 1_000):
        table = Campaign(seed=6)
        order = table.tokens(combatants)
        opening = table.event("turn", combat="fight", round=1, actor=order[0], combatants=order)
        previews, casts, saves = [], [], []
        with stopwatches(bench, bench.new_folder()) as (_, bridge):
            bridge.time([table.event("options", rules=ALL_RULES), *map(table.sheet, order), opening])
            for _ in range(3 * BATCH):
                cast = {"type": "cast", "actor": table.random.choice(order), "level": 0}
                previews += bridge.time([table.event("ask", what="preview", event=cast)])
                casts += bridge.time([table.event("cast") | cast])
                saves += bridge.time([table.event("ask", what="save")])
        among = f"{combatants:,} combatants"
        yield Figure(f"A cast's preview, {among}", median(previews), "the cast", median(casts), 1)
        yield Figure(f"The world's save, {among}", median(saves), "a cast", median(casts))
    yield check_of_rules(bench)


def check_of_rules(bench):
    """Each row is new, and answers to a status only without its prefix, which is the slowest way to match."""
    rows = [{"kind": "status", "status": f"Boon no. {number}x", "then": "no_costs"} for number in range(100)]
    names = {"statuses": [f"Effect: Boon no. {number}x" for number in range(5_000)]}
    data, table = {"house": {"rules": ["points"], "rows": rows}, "names": names}, Campaign(seed=6)
    with stopwatches(bench, bench.new_folder()) as (_, bridge):
        checks = bridge.time([table.event("ask", what="check_rules", data=data) for _ in range(5)])
    return Figure("A check of 100 rules against 5,000 names", median(checks), limit=0.5)
