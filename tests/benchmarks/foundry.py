"""What Winded costs Foundry in a fight: requests to its server, and time in the GM's browser."""

from itertools import islice
from statistics import mean, median

from tests.benchmarks.figures import Figure, as_count
from tests.browser.winded import join_gm, reopen, saved, send, settle, use_rules
from tests.mixed_play import ALL_RULES

HEROES = ("wizard", "fighter", "cleric", "rogue")
CARDS, ACTORS = 10_000, 1_000
BIG_BATTLE = 200
FRAME_SECONDS = 0.016
SAMPLING_MICROSECONDS = 200


def _fight(bench, combatants):
    """Returns a GM's tab and the turn order, in round 1, with everyone part of the way to a penalty."""
    gm = join_gm(bench.open_table())
    use_rules(gm, *ALL_RULES)
    order = [*HEROES, *gm.add_tokens("goblin", combatants - len(HEROES))]
    gm.begin_combat(*order)
    _reset(gm, order)
    return gm, order


def _reset(gm, order):
    for number, who in enumerate(order):
        send(gm, "set", actor=who, rule="points", value=10 + number % 10)


def _requests(gm, act):
    """Counts the requests of the GM's browser, with the world's save and without the tracker's own."""
    saved(gm)
    before = gm.writes()
    act()
    saved(gm)
    made = gm.writes() - before
    return made.total() - made["Combat"]


def requests(bench):
    gm, _ = _fight(bench, 12)
    alice = gm.table.join("alice")
    acts = {
        "a cast": lambda: alice.cast("wizard", "Magic Missile"),
        "the end of the caster's turn": gm.next_turn,
        "a round's end": gm.next_round,
    }
    rounds = [{name: _requests(gm, act) for name, act in acts.items()} for _ in range(4)]
    for name in acts:
        yield Figure(f"Foundry requests for {name}", mean(counts[name] for counts in rounds), shown=as_count)


def _enlarge(gm):
    """Adds old chat cards and idle actors to the world while it is closed, as copies of a real card and actor."""
    saved(gm)
    card = gm.run("return game.messages.contents.findLast(({ type }) => type === 'attack').toObject()")
    goblin = gm.run("return actor('goblin').toObject()")
    gm.close()
    log = gm.table.backup()
    for kind, source, count in (("ChatMessage", card, CARDS), ("Actor", goblin, ACTORS)):
        copies = (source | {"_id": f"copy{number:012}"} for number in range(count))
        while data := list(islice(copies, 100)):
            write = {"action": "create", "type": kind, "parentUuid": None, "data": data, "options": {}}
            log.append(write | {"userId": log[0]["userId"], "time": log[0]["time"]})
    gm.table.restore(log)
    reopen(gm)
    if gm.run("return game.messages.size < cards || game.actors.size < actors", cards=CARDS, actors=ACTORS):
        raise RuntimeError("The stand-in refused the copies.")


def _play_round(gm, order):
    for who in order:
        gm.attack(who)
        gm.next_turn()
    settle(gm)


def _own_seconds(gm, act):
    """Profiles the page. A sample counts if the module is anywhere on its stack, so what it asks of Foundry does."""
    session = gm.page.context.new_cdp_session(gm.page)
    session.send("Profiler.enable")
    session.send("Profiler.setSamplingInterval", {"interval": SAMPLING_MICROSECONDS})
    session.send("Profiler.start")
    act()
    profile = session.send("Profiler.stop")["profile"]
    session.detach()
    own = set()
    # A parent comes before its children.
    for node in profile["nodes"]:
        if node["id"] in own or "/modules/winded/" in node["callFrame"]["url"]:
            own |= {node["id"], *node.get("children", [])}
    # The usual gap between samples is used, as a long one means that the page was not running.
    return sum(sample in own for sample in profile["samples"]) * median(profile["timeDeltas"]) / 1e6


def large_world(bench):
    fights = [_fight(bench, 12) for _ in range(2)]
    for fight in fights:
        _play_round(*fight)
    _enlarge(fights[1][0])

    def one_round(gm, order):
        _reset(gm, order)
        return _own_seconds(gm, lambda: _play_round(gm, order))

    # The first round warms the code up.
    _, *turns = ([one_round(*fight) for fight in fights] for _ in range(1 + bench.size(5, 1)))
    small, large = map(median, zip(*turns, strict=True))
    measure = f"The module's time for a round, with {CARDS:,} chat cards and {ACTORS:,} actors"
    yield Figure(measure, large, "a new world", small, 1.2)


def redraw(bench):
    """Takes the processor time of the page's thread for a redraw, after one combatant's fatigue has changed."""
    gm, order = _fight(bench, bench.size(BIG_BATTLE, 20))
    gm.next_round()
    # The tab's own redraws are stopped, so that the one that is timed has all the work to do.
    gm.run("ui.winded.activate(); globalThis.redraw = ui.winded.render.bind(ui.winded); ui.winded.render = () => {}")
    session = gm.page.context.new_cdp_session(gm.page)
    session.send("Performance.enable")

    def thread_seconds():
        return next(
            each["value"] for each in session.send("Performance.getMetrics")["metrics"] if each["name"] == "ThreadTime"
        )

    def one_redraw(who):
        send(gm, "strain", actor=who, rule="points", amount=1)
        saved(gm)
        began = thread_seconds()
        session.send(
            "Runtime.evaluate", {"expression": "redraw().then(() => document.body.offsetHeight)", "awaitPromise": True}
        )
        return thread_seconds() - began

    views = {"Roster": ("Roster", ""), "Roster with every goblin listed": ("Roster", "o"), "History": ("History", "")}
    for name, (page, search) in views.items():
        gm.run("ui.winded.view.set({ page, search }); await redraw()", page=page, search=search)
        times = [one_redraw(who) for who in order[-15:]]
        yield Figure(f"A redraw with {len(order)} combatants: {name}", median(times), limit=FRAME_SECONDS)
