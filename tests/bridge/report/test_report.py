import re
from xml.etree import ElementTree

import pytest

from tests.bridge.replay.command import attack, named, output, refusal, replayed, strain, turn, undo
from winded_bridge.report.chart import BOTTOM, TOP

MARKUP = '</title></style><img src=x onerror="alert(1)">{{ 7 * 7 }}'


@pytest.fixture
def report(tmp_path):
    def make(path, *options, **how):
        output("replay", path, "--html", tmp_path / "report.html", *options, **how)
        return (tmp_path / "report.html").read_text(encoding="utf-8")

    return make


def charts(page):
    return [ElementTree.fromstring(svg) for svg in re.findall(r"<svg.*?</svg>", page, re.DOTALL)]


def labels(chart):
    return [text.text for text in chart.iter("text")]


def drawn_values(chart, run=0):
    """Reads a line back against the chart's own scale."""
    top = int(chart.find("text[@class='scale']").text)
    line = chart.find(f"g[@class='run{run}']/path[@class='line']").get("d")
    return [round((BOTTOM - float(y)) / (BOTTOM - TOP) * top) for y in re.findall(r"[ML][\d.]+ ([\d.]+)", line)]


def test_a_chart_draws_each_step_over_rounds_and_hours_with_the_thresholds(session, report):
    end, rest = (
        {"type": "combat_end", "combat": "c"},
        {"type": "spend", "actors": ["ann"], "activity": "rest", "hours": 2},
    )
    events = turn(1), attack(), strain(300, id="slip"), undo("slip"), turn(2), strain(60), end, rest
    page = report(session(*events, options={"points": {"carry_over": True}}), "--actor", "ann")
    (chart,) = charts(page)
    assert drawn_values(chart) == [0, 3, 2, 62, 0]
    assert {"Exposed 50", "Unconscious 100", "Rounds of combat 1", "1", "2", "2 h"} <= set(labels(chart))
    assert "Melee: 3 encumbrance = 3" in page.split("All 4 steps")[1]
    assert "1 undone event is left out" in page


def test_time_in_a_combat_left_open_draws_no_more_rounds(session, report):
    rest = {"type": "spend", "actors": ["ann"], "activity": "rest", "hours": 2}
    (chart,) = charts(report(session(turn(7), attack(), rest, rest, rest), "--actor", "ann"))
    assert labels(chart).count("7") == 1


def test_the_what_if_is_drawn_beside_the_original_with_its_own_thresholds(session, report):
    options = "--set", "points.recovery=3", "--set", "points.exposed_at=30", "--actor", "ann"
    (chart,) = charts(report(session(turn(1), attack(), turn(2)), *options))
    assert (drawn_values(chart), drawn_values(chart, run=1)) == ([0, 3, 2], [0, 3, 0])
    assert [labels(chart).count(mark) for mark in ("Exposed 50", "Exposed 30", "Unconscious 100")] == [1, 1, 1]


def test_each_actor_has_a_chart_for_each_track(session, report):
    assert len(charts(report(session(turn(1), attack(), rules=["points", "levels"]), "--rules", "tiredness"))) == 2 * 3


def test_a_long_story_is_cut_into_parts_that_join(session, report):
    path = session(strain(40), *map(turn, range(1, 151)), options={"points": {"recovery": 0}})
    assert list(map(drawn_values, charts(report(path, "--actor", "ann")))) == [[0, 40], [40]]


def test_names_stay_text_and_nothing_is_loaded(session, report):
    cast = {"type": "cast", "actor": "ann", "level": 1, "name": MARKUP}
    page = report(session(named("ann", MARKUP), turn(1), cast, world=MARKUP, started=MARKUP))
    assert not re.search(r"<img|<script|<link|url\(|href=\"[^#]", page)
    assert f"{MARKUP} casts {MARKUP}" in charts(page)[0].find("a/circle/title").text


def test_an_empty_session_has_a_report_too(session, report):
    assert "Nobody took part" in report(session())


def test_the_report_never_replaces_a_session_file(session, tmp_path):
    path = session(strain(1))
    before = path.read_bytes()
    assert "is being replayed" in refusal("replay", path, "--html", path)
    with path.open() as piped:
        assert "is being replayed" in refusal("replay", "-", "--html", path, stdin=piped)
    assert "is no report" in refusal("replay", "--html", path, "--data-dir", tmp_path)
    assert path.read_bytes() == before


def test_a_failed_replay_keeps_the_last_good_report(session, report, tmp_path):
    good = report(session(strain(1)))
    refusal("replay", session(strain(1), {"type": "oops"}), "--html", tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == good
    assert sorted(path.name for path in tmp_path.iterdir()) == ["evening.jsonl", "report.html"]


def test_a_fourth_rule_set_is_found_in_every_kind_of_replay(session, report):
    coffee = {"type": "coffee", "actor": "ann", "cups": 3}
    path = session(named("ann", "Ann", tolerance=1), coffee, rules=["jitters"])
    result = replayed(path, "--set", "jitters.shaky_at=5", module="tests.toy")
    what_if, original = result["actors"]["ann"], result["original"]["actors"]["ann"]
    assert (what_if["jitters"], what_if["modifiers"]["attack"], original["modifiers"]["attack"]) == (5, -1, 0)
    assert "Ann drinks 3 cups of coffee\n      Ann: jitters 0 → 5" in output("replay", path, module="tests.toy")
    (chart,) = charts(report(path, module="tests.toy"))
    assert (drawn_values(chart), "Shaky 6" in labels(chart)) == ([0, 5], True)
    assert "Unknown rule set `jitters`" in refusal("replay", path)


def summary_cells(page, kind):
    cell = re.search(f'<td class="{kind}"[^>]*>(.*?)</td>', page, re.DOTALL)[1]
    return [text for line in cell.splitlines() if (text := " ".join(re.sub("<.*?>", " ", line).split()))]


def test_after_a_change_of_rules_each_ending_stands_beside_its_own_track(session, report):
    tired = {"type": "set", "actor": "ann", "rule": "levels", "value": 2}
    path = session(strain(30), {"type": "options", "rules": ["levels"]}, tired)
    page = report(path)
    assert summary_cells(page, "peaks") == ["30 Fatigue points", "2 Fatigue level"]
    assert summary_cells(page, "endings") == ["Switched off", "Tired 2"]
    assert re.search(r"ann +- +points 30 .*\n +levels 2 \(Tired\) +levels 2", output("replay", path))


def test_an_overruled_level_is_no_peak_unless_the_overruling_was_undone(session, report):
    header = {"rules": ["levels"], "options": {"levels": {"free_rounds": 0}}}
    overruling = {"type": "overrule", "ruling": "levels.a_long_fight", "at": 1, "result": True}
    overruling |= {"actor": "ann", "overrules": "save", "id": "no"}
    events = turn(1), attack(), turn(2, id="save", dice=[1]), attack(), overruling
    for later, peak in ((), 0), ((undo("no"),), 1), ((turn(3, dice=[1]),), 1):
        page = report(session(*events, *later, **header), "--actor", "ann")
        assert summary_cells(page, "peaks") == [f"{peak} Fatigue level"]


def test_time_says_what_it_was_spent_on_and_a_peak_inside_a_march_is_drawn(session, report):
    start = {"type": "set", "actor": "ann", "rule": "tiredness", "value": 7}
    march = {"type": "spend", "actors": ["ann"], "activity": "light", "hours": 4}
    # Out after an hour, and a level better after three of sleep.
    options = {"tiredness": {"keep_going": [-100] * 8, "light_difficulty": [100] * 4}}
    page = report(
        session(start, march, march | {"activity": "sleep", "hours": 6}, rules=["tiredness"], options=options)
    )
    (chart,) = charts(page)
    assert drawn_values(chart) == [0, 7, 8, 7, 5]
    assert {"March, hours 0\N{EN DASH}4", "Sleep, hours 4\N{EN DASH}10"} <= set(labels(chart))
    assert "All 3 steps" in page
    assert all(f'id="{link.get("href")[1:]}"' in page for link in chart.iter("a"))


POOL = {"own_stamina": {"label": "Stamina", "counts": "down", "maximum": 12, "stages": [{"name": "Low", "at": 4}]}}


def test_a_pool_is_drawn_and_listed_by_what_is_left(session, report):
    path = session(turn(1), strain(9) | {"rule": "own_stamina"}, rules=["own_stamina"], options=POOL)
    page = report(path, "--actor", "ann")
    (chart,) = charts(page)
    assert (drawn_values(chart), "Low 4" in labels(chart)) == ([12, 3], True)
    assert "<b>3</b> <small>Stamina left" in page
    assert "own_stamina 12 → 3" in output("replay", path)
    odds = output("replay", path, "--runs", "2")
    assert ("own_stamina 3 left (Low)" in odds, "own_stamina 3 left (3 to 3), 3" in odds) == (True, True)


def test_the_rules_named_are_those_that_were_played(session, report):
    later = {"type": "options", "rules": ["levels"]}
    header = report(session(turn(1), attack(), later)).split("<main>")[0]
    assert ("Fatigue points (As published)" in header, "Fatigue level" in header, "change" in header[-900:]) == (
        True,
        False,
        False,
    )
    assert "Fatigue level (As published) (after a change" in report(session(turn(1), attack(), later, attack()))


def test_a_what_if_is_named_by_what_differs(session, report):
    page = report(session(turn(1), attack()), "--set", "points.recovery=3")
    assert re.search(r"<b>What if</b> Fatigue points: [^;<]* 1 → 3</p>", page)


def test_the_table_says_who_collapsed_on_a_march(session, report):
    # At level 4, the first save of a hard march comes after 4 hours. Failing it leaves the other 2 hours unconscious.
    march = {"type": "spend", "actors": ["ann"], "activity": "heavy", "hours": 6, "dice": [1]}
    worn = {"type": "set", "actor": "ann", "rule": "levels", "value": 4, "lasting": True}
    path = session(worn, march, rules=["levels"])
    assert "Collapsed on the march, and lay out for 2 h" in report(path).split("</section>")[0]
    assert "collapsed for 2 h" in output("replay", path)
