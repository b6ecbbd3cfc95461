"""What holds for every evening, under every mix of rule sets and options."""

import os
from contextlib import suppress
from itertools import pairwise, zip_longest
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.rules import strategies as some
from tests.rules.table import ALL, REGISTRY, Table
from winded_rules import Engine, Timeline, limits
from winded_rules.config.condition import conditions_of
from winded_rules.core.context import Context
from winded_rules.errors import RefusedError
from winded_rules.history import window
from winded_rules.words import encode

seeded = settings(
    max_examples=int(os.environ.get("WINDED_EXAMPLES", "100")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
VALUES = ("points", "level", "tiredness", "exhaustion", "fatigued", "damage")
# Short ones bring the edge of the undo window into a short evening.
reaches = st.sampled_from([limits.REACH, 3, 9])


@pytest.fixture(autouse=True, scope="module")
def _savepoints_every_few_events():
    with patch.object(window, "SEGMENT_EVENTS", 2):
        yield


def under(house):
    return Table(*house["rules"], preset=house["preset"], rows=house.get("rows", ()), **house.get("options", {}))


def attempt(table, event):
    with suppress(RefusedError):
        return table.play(event)
    return None


def after(house, events):
    table = under(house)
    for event in events:
        attempt(table, event)
    return table


def values(table):
    return {actor: [condition[key] for key in VALUES] for actor, condition in table.engine.conditions.items()}


@seeded
@given(some.houses, some.any_evening)
def test_tracks_stay_in_bounds_and_outcomes_keep_a_listener_in_step(house, evening):
    table, heard = under(house), {}
    for event in evening:
        if outcome := attempt(table, event):
            heard = {actor: now for actor, now in (heard | outcome.actors).items() if actor not in outcome.gone}
        assert heard == conditions_of(table.state.rules, table.state.actors)
        top = table.state.rules.every["points"].options.maximum
        for points, level, tiredness, exhaustion, fatigued, damage in values(table).values():
            assert 0 <= points <= top
            assert 0 <= level <= 6
            assert 0 <= tiredness <= 8
            assert 0 <= exhaustion <= 6
            assert fatigued in (0, 1)
            assert damage >= 0


@seeded
@given(some.houses, some.any_evening)
def test_every_change_of_a_value_comes_with_a_notice(house, evening):
    table = under(house)
    for event in evening:
        before = values(table)
        if outcome := attempt(table, event):
            changed = {actor for actor, now in values(table).items() if now != before.get(actor, [0] * len(VALUES))}
            assert changed <= {notice.actor for notice in outcome.notices}


@seeded
@given(some.houses, some.evenings(some.turns, some.turns, some.plays), st.booleans())
def test_fixes_overrule_whatever_a_turn_or_the_end_of_a_combat_did(house, evening, ending):
    table = after(house, [*evening, {"type": "move", "actor": "ada"}])
    combat = table.state.combats.get("fight")
    for actor in some.ACTORS:
        table.attack(actor)
    before = values(table)
    if ending:
        table.end_fight(id="end")
    else:
        table.turn(combat.round + 2 if combat else 1, "ada", combatants=some.ACTORS, id="end")
    seq = table.engine.timeline.seq
    # A roll that changed nothing is left alone. Overruling one result may bring on another.
    while changes := [
        notice
        for notice in table.engine.retell(seq, seq)[seq]
        if notice.fix and 0 not in (notice.values.get("change"), notice.values.get("levels"))
    ]:
        table.overrule(changes[0])
    assert values(table) == before


@seeded
@given(some.evenings(some.turns, some.turns, some.turns, some.plays, some.plays), st.integers(0, 50), st.integers(0, 3))
def test_an_overruled_save_equals_the_opposite_die(evening, choice, free_rounds):
    house = {"rules": ALL, "preset": "published", "options": {"levels": {"free_rounds": free_rounds}}}
    march = {"type": "spend", "actors": some.ACTORS, "activity": "heavy", "hours": 9, "id": "march"}
    evening = [event | {"dice": []} for event in (*evening[:6], march, *evening[6:])]
    overruled, opposite = after(house, evening), under(house)
    told = overruled.engine.retell(1, len(evening))
    saves = [notice for notices in told.values() for notice in notices if notice.key == "levels.save"]
    assume(saves)
    save = saves[choice % len(saves)]
    overruled.overrule(save)

    def roll(play, actor, purpose, sides):
        face = fair_roll(play, actor, purpose, sides)
        chosen = (save.fix.overrules, save.actor, save.fix.ruling, save.fix.at)
        if (running[-1], actor.id, purpose.replace(" ", "_"), play.at) != chosen:
            return face
        return 1 if save.values["passed"] else 20

    def run(state, entry, *rest):
        running.append(entry.event.id)
        return fair_run(state, entry, *rest)

    fair_roll, fair_run, running = Context.roll, window.run, []
    with patch.object(Context, "roll", roll), patch.object(window, "run", run):
        for event in evening:
            attempt(opposite, event)
    assert overruled.snapshot() == opposite.snapshot()


ORDER = [(round_, actor) for round_ in range(1, 30) for actor in some.ACTORS]
slips = st.tuples(st.lists(st.sampled_from(["turn", "round"]), min_size=1, max_size=3), st.integers(0, 4))


def slip_and_return(table, here, clicks, overshoot):
    there, earliest = here, max(0, here - overshoot)
    for click in clicks:
        there += 1 if click == "turn" else len(some.ACTORS) - there % len(some.ACTORS)
        table.turn(*ORDER[there])
    for place in range(there - 1, earliest - 1, -1):
        table.back(*ORDER[place])
    for place in range(earliest + 1, here + 1):
        table.turn(*ORDER[place])


@seeded
@given(some.houses, st.lists(st.tuples(st.lists(some.plays, max_size=2), st.none() | slips), min_size=4, max_size=12))
def test_tracker_slips_that_are_walked_back_change_nothing(house, script):
    steady, slipping = under(house), under(house)
    for table in (steady, slipping):
        for actor in some.ACTORS:
            table.set(actor, 2, rule="levels")
        table.fight(*some.ACTORS)
    for here, (plays, slip) in enumerate(script):
        for table in (steady, slipping):
            for n, play in enumerate(plays):
                attempt(table, play | {"id": f"{here}.{n}"})
        if slip:
            slip_and_return(slipping, here, *slip)
        for table in (steady, slipping):
            table.turn(*ORDER[here + 1])
        assert slipping.snapshot() == steady.snapshot()


@seeded
@given(some.houses, some.any_evening, some.any_evening)
def test_a_fork_and_its_original_never_touch_each_other(house, evening, dry_run):
    table, steady = after(house, evening[:10]), after(house, evening)
    fork = under(house)
    fork.engine = Engine(Timeline(table.state.fork()))
    for real, tried in zip_longest(evening[10:], dry_run):
        if tried:
            attempt(fork, tried)
        forked = fork.snapshot()
        if real:
            attempt(table, real)
        assert fork.snapshot() == forked
    assert table.snapshot() == steady.snapshot()


@seeded
@given(
    some.houses,
    some.evenings(some.plays, some.plays, some.plays, some.turns, some.upkeep),
    st.sampled_from(some.ACTIVITIES),
    st.lists(st.sampled_from([1, 600, 1_799, 3_600, 10_000, 30_000]), min_size=2, max_size=8),
)
def test_time_splits_freely(house, evening, activity, parts):
    whole, split = after(house, evening), after(house, evening)
    if activity == "rest":
        short_rest = round(whole.state.rules.every["levels"].options.short_rest_hours * 3600)
        parts = [max(part, short_rest) for part in parts] if short_rest <= 30_000 else [30_000]
    whole.send("spend", actors=some.ACTORS, activity=activity, hours=sum(parts) / 3600)
    for part in parts:
        split.send("spend", actors=some.ACTORS, activity=activity, hours=part / 3600)
    assert split.snapshot() == whole.snapshot()


@seeded
@given(some.houses, some.evenings(some.turns, some.plays, some.plays, some.upkeep), some.plays, st.integers(0, 12))
def test_an_undone_event_leaves_what_never_sending_it_would(house, evening, slip, place):
    # Any event at all, even an undone one, stands between a step back and its retracing.
    pause = {"type": "move", "actor": "ada", "id": "pause"}
    if slip["type"] in ("spend", "massage"):
        # Later hours keep the dice that they had, which `time/test_time_properties.py` checks.
        evening = evening[:place] + [event for event in evening[place:] if event["type"] not in ("spend", "massage")]
    never = after(house, [*evening[:place], pause, *evening[place:]])
    undone = after(house, [*evening[:place], pause, slip | {"id": "slip"}, *evening[place:]])
    sent = undone.snapshot()
    attempt(undone, {"type": "undo", "event": "slip", "id": "undo"})
    assert undone.snapshot() == never.snapshot()
    attempt(undone, {"type": "undo", "event": "undo"})
    assert undone.snapshot() == sent


@seeded
@given(some.houses, some.any_evening, st.lists(st.tuples(st.integers(0, 5), some.actors), min_size=1, max_size=4))
def test_steps_back_retraced_change_nothing(house, evening, steps):
    table = after(house, [event for event in evening if event["type"] != "combat_end"])
    table.combatants = some.ACTORS
    table.turn(5, "ada")
    before, path, motions = table.snapshot(), [table.position], []
    for position in sorted(set(steps) - {(5, "ada")}, reverse=True):
        table.back(*position)
        path.append(position)
        motions.append(table.engine.timeline.at(table.engine.timeline.seq).motion)
    # Back through skipped turns to a real one is a slip walked back. Those turns are then played, not retraced.
    assume(("place", "stay") not in pairwise(motions))
    for position in reversed(path[:-1]):
        table.turn(*position)
    assert table.snapshot() == before


@seeded
@given(some.evenings(some.turns, some.turns, some.turns, some.turns, some.plays), reaches)
def test_a_combat_always_stands_where_foundry_last_said(evening, reach):
    table = Table(*ALL)
    for event in evening:
        with patch.object(limits, "REACH", reach):
            attempt(table, event)
        if event["type"] == "turn":
            combat = table.state.combats[event["combat"]]
            assert [combat.round, combat.actor] == [event["round"], event["actor"]]


@seeded
@given(some.houses, some.any_evening | some.entangled_evening, st.integers(1, 7), reaches)
def test_restarts_do_not_change_the_future(house, evening, every, reach):
    steady, restarted = under(house), under(house)
    for n, event in enumerate(evening):
        if n % every == 0:
            restarted.restart()
        nameless = event if n % 3 else {key: value for key, value in event.items() if key != "id"}
        with patch.object(limits, "REACH", reach):
            assert attempt(restarted, nameless) == attempt(steady, nameless)
    assert restarted.snapshot() == steady.snapshot()


DRAWN_FROM_FORMS = [type_ for type_ in REGISTRY.events if type_ not in ("actor", "options")]
extremes = st.one_of(
    *map(some.any_event_of, DRAWN_FROM_FORMS),
    some.event("actor", actor=some.actors, profile=some.profiles, sheet=some.sheets),
)


@seeded
@given(some.houses, some.evenings(extremes, extremes, some.turns, some.upkeep))
def test_any_event_gives_an_outcome_that_encodes_or_a_refusal_that_changes_nothing(house, evening):
    table = under(house)
    for event in evening:
        before = table.snapshot()
        if outcome := attempt(table, event):
            assert msgspec.json.decode(encode(outcome))["text"]
        else:
            assert table.snapshot() == before
