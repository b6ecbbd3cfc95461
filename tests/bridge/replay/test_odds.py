import json
import os
import pty
import re
import signal
import subprocess
from itertools import islice
from math import sqrt

import psutil
import pytest

from tests.bridge.process import PATIENCE_SECONDS, environment, eventually, have_ended
from tests.bridge.replay.command import attack, command_line, named, output, refusal, replayed, strain, turn, undo
from tests.mixed_play import mixed_play

RUNS = 2000
# Every strenuous round brings a save, which a bare d20 fails on 1 to 9.
EVERY_ROUND = {"rules": ["levels"], "options": {"levels": {"free_rounds": 0}}}
FAILS = 9 / 20


def at_level(level):
    return {"type": "set", "actor": "ann", "rule": "levels", "value": level}


def saves(count, **fields):
    """Ann fights for so many rounds. Each `turn` that ends one has its number for an id."""
    events = [turn(1, combatants=["ann"])]
    for round_ in range(1, count + 1):
        events += [attack(), turn(round_ + 1, combatants=["ann"], id=str(round_), **fields)]
    return events


def about(share):
    """Within four standard errors."""
    return pytest.approx(share, abs=4 * sqrt(share * (1 - share) / RUNS))


def odds(path, *options, runs=RUNS, **how):
    return replayed(path, "--runs", runs, *options, **how)["odds"]["ann"]


def test_the_odds_are_those_worked_out_on_paper(session):
    found = odds(session(at_level(3), *saves(3), **EVERY_ROUND))
    # From level 3, two failures in three saves bring level 5, at which no more are made.
    none, one = (1 - FAILS) ** 3, 3 * FAILS * (1 - FAILS) ** 2
    assert (found["unconscious"], found["dead"]) == (about(1 - none - one), 0)
    peak = found["peak"]["levels"]
    assert peak["shares"] == {"3": about(none), "4": about(one), "5": about(1 - none - one)}
    assert [peak[figure] for figure in ("min", "p10", "median", "p90", "max")] == [3, 3, 4, 5, 5]


@pytest.mark.parametrize(
    ("edition", "shares"),
    [
        # With +2 against DCs 11 to 14, the saves fail with the chances 0.40, 0.45, 0.50 and 0.55. After three saves,
        # 0 to 3 levels have 0.165, 0.41, 0.335 and 0.09. At 3 levels the last has disadvantage: 1 - 0.45² = 0.7975.
        (2014, [0.07425, 0.27525, 0.37625, 0.202475, 0.071775]),
        # Each level adds 0.10 to the chance of failing. After two saves, 0 to 2 levels have 0.33, 0.45 and 0.22.
        # After three, 0 to 3 levels have 0.165, 0.345, 0.336 and 0.154, which fail the last with 0.55 to 0.85.
        (2024, [0.07425, 0.2115, 0.30825, 0.2751, 0.1309]),
    ],
)
def test_the_odds_of_a_twelve_hour_march_are_those_worked_out_on_paper(session, edition, shares):
    hero = {"type": "actor", "actor": "ann", "profile": {"con_save": 2}}
    march = {"type": "spend", "actors": ["ann"], "activity": "light", "hours": 12}
    found = odds(session(hero, march, rules=["exhaustion"], options={"exhaustion": {"edition": edition}}))
    assert found["peak"]["exhaustion"]["shares"] == {str(level): about(share) for level, share in enumerate(shares)}


def test_one_who_was_ever_dead_or_unconscious_counts_whatever_came_after(session):
    more = {"type": "strain", "actor": "ann", "rule": "levels", "amount": 1}
    found = odds(session(at_level(4), *saves(1), more, at_level(0), **EVERY_ROUND))
    assert (found["unconscious"], found["dead"]) == (1, about(FAILS))


def test_a_collapse_inside_a_march_counts(session):
    start = {"type": "set", "actor": "ann", "rule": "tiredness", "value": 7}
    march = {"type": "spend", "actors": ["ann"], "activity": "light", "hours": 4}
    # She always keeps going and always tires: out after one hour, and up again after three of sleep.
    options = {"tiredness": {"keep_going": [-100] * 8, "light_difficulty": [100] * 4}}
    result = replayed(session(start, march, rules=["tiredness"], options=options), "--runs", 3)
    assert result["actors"]["ann"]["tiredness"] == 7
    assert (result["odds"]["ann"]["unconscious"], result["odds"]["ann"]["peak"]["tiredness"]["min"]) == (1, 8)


@pytest.mark.parametrize(
    ("typed", "later"),
    [
        ([20], None),
        ([1], {"type": "overrule", "ruling": "levels.a_long_fight", "at": 1, "result": True}),
        ([1], {"type": "overrule", "ruling": "levels.a_long_fight", "at": 1, "total": 25}),
        ([1], {"type": "strain", "rule": "levels", "amount": -1}),
    ],
    ids=["typed dice", "an overruling", "a supplied total", "an overruling of 0.1.0"],
)
def test_what_the_tables_dice_decided_is_left_out(session, typed, later):
    after = [later | {"actor": "ann", "overrules": "1"}] if later else []
    more = {"type": "strain", "actor": "ann", "rule": "levels", "amount": 1}
    result = replayed(session(at_level(3), *saves(1, dice=typed), *after, more, **EVERY_ROUND), "--runs", RUNS)
    assert result["actors"]["ann"]["level"] == 4
    assert result["odds"]["ann"]["unconscious"] == about(FAILS)


def test_what_is_no_die_is_kept_and_what_was_undone_is_not(session):
    cast = {"type": "cast", "actor": "ann", "level": 0, "fatigue": 40, "continuing": True, "id": "cast"}
    anew = {"type": "overrule", "actor": "ann", "overrules": "cast", "ruling": "continuing", "result": False}
    no_breath = anew | {"overrules": "end", "ruling": "points.recovery", "at": 1}
    events = turn(1), cast, anew, strain(150, id="slip"), undo("slip"), turn(2, id="end"), no_breath, attack()
    found = odds(session(*events), runs=2)
    assert (found["peak"]["points"]["shares"], found["unconscious"]) == ({str(40 + 3 + 3): 1}, 0)


def test_an_explained_jump_of_the_clock_is_kept(session):
    jump = {"type": "clock", "was": 0, "now": 48 * 3600, "activity": "idle", "actors": ["ann"], "id": "jump"}
    travel = {"type": "explain", "overrules": "jump", "routine": "travel"}
    sure_to_tire = {"rules": ["tiredness"], "options": {"tiredness": {"light_difficulty": [100] * 4}}}
    assert odds(session(named("ann", "Ann"), jump, **sure_to_tire), runs=20)["unconscious"] == 0
    assert odds(session(named("ann", "Ann"), jump, travel, **sure_to_tire), runs=20)["unconscious"] == 1


def test_where_no_die_moves_a_track_every_run_peaks_as_the_session_did(session):
    result = replayed(session(*islice(mixed_play(seed=3), 1500)), "--rules", "points", "--runs", 2)
    peaks = {key: own["what_if"]["peak"]["points"] for key, own in result["comparison"].items()}
    assert max(peaks.values()) > 30
    assert {key: result["odds"][key]["peak"]["points"]["shares"] for key in peaks} == {
        key: {str(peak): 1} for key, peak in peaks.items()
    }


def test_a_what_if_has_its_odds_beside_the_originals(session):
    path = session(at_level(4), *saves(1), **EVERY_ROUND)
    with path.open() as piped:
        result = replayed("-", "--runs", RUNS, "--set", "levels.dc=16", stdin=piped)
    assert result["runs"] == RUNS
    assert result["original"]["odds"]["ann"]["unconscious"] == about(FAILS)
    assert result["odds"]["ann"]["unconscious"] == about(15 / 20)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs a way to take cores away")
def test_one_core_gives_what_all_do_and_another_seed_does_not(session):
    events = at_level(3), *saves(3)
    path, one_core = session(*events, **EVERY_ROUND), {min(os.sched_getaffinity(0))}
    found = odds(path)
    assert odds(path, preexec_fn=lambda: os.sched_setaffinity(0, one_core)) == found
    assert odds(session(*events, **EVERY_ROUND, seed=1)) != found


def test_the_terminal_shows_progress_and_a_table_and_nothing_is_left_behind(session, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    path = session(named("ann", "Ann"), strain(120))
    assert re.search(r"Ann +points 120 \(120 to 120\), 120 +100% +0%", output("replay", path, "--runs", 5))
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        command_line("replay", path, "--runs", 5, "--json"),
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=environment(TMPDIR=str(scratch)),
    ) as process:
        assert json.load(process.stdout)["runs"] == 5
    assert "5/5" in os.read(screen, 10_000).decode()
    assert not list(scratch.iterdir())
    os.close(screen)
    os.close(terminal)


def test_the_report_draws_the_spread(session, tmp_path):
    path = session(at_level(4), *saves(1), **EVERY_ROUND)
    shares = odds(path, "--html", tmp_path / "odds.html")["peak"]["levels"]["shares"]
    bars = dict(re.findall(r'title="(\d): [^"]+"><b style="height: ([\d.]+)%', (tmp_path / "odds.html").read_text()))
    assert {level: float(height) for level, height in bars.items()} == pytest.approx(
        {str(level): 100 * shares.get(str(level), 0) for level in range(7)}, abs=0.06
    )


@pytest.mark.parametrize("runs", [0, -1, 1.5, "many", 100_001])
def test_a_bad_number_of_runs_is_refused(session, runs):
    assert "--runs" in refusal("replay", session(), "--runs", runs)


def test_an_empty_session_has_no_odds(session):
    assert replayed(session(), "--runs", 1)["odds"] == {}


def test_in_a_run_no_save_waits_for_a_player_and_no_death_for_the_gm(session):
    hers = {"type": "actor", "actor": "ann", "sheet": {"player": True, "own_dice": True}}
    rolled, spared = {"type": "roll", "actor": "ann", "total": 1}, {"type": "fate", "actor": "ann", "dies": False}
    more = {"type": "strain", "actor": "ann", "rule": "levels", "amount": 1}
    result = replayed(session(hers, at_level(4), *saves(1), rolled, more, spared, **EVERY_ROUND), "--runs", RUNS)
    assert (result["actors"]["ann"]["level"], result["odds"]["ann"]["dead"]) == (5, about(FAILS))


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core needs no workers")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_workers_end_with_the_command(session, tmp_path, ending):
    (scratch := tmp_path / "scratch").mkdir()
    path = session(*saves(500), **EVERY_ROUND)
    command = command_line("replay", path, "--runs", 100_000, "--html", scratch / "odds.html")
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment(TMPDIR=str(scratch))) as process:
        family = psutil.Process(process.pid).children
        # A worker that has started has a second thread, which watches its parent.
        started = eventually(lambda: sum(child.num_threads() > 1 for child in family(recursive=True)) > 1)
        workers = family(recursive=True)
        process.send_signal(ending)
        assert started
        assert have_ended(workers)
        _, complaints = process.communicate(timeout=PATIENCE_SECONDS)
    if ending == signal.SIGTERM:
        assert (process.returncode, complaints, list(scratch.iterdir())) == (143, b"", [])
