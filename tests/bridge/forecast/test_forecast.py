import re

import pytest

from tests.bridge.forecast.page import at_worst, by_round, card, words
from tests.bridge.forecast.parties import LEVEL_8, SLOTS, hero, spell, weapon
from tests.bridge.replay.command import ROOT
from tests.bridge.report.test_report import MARKUP

FIGHTER = LEVEL_8[0]
D20 = {"rules": ["points"], "preset": "d20"}


@pytest.fixture
def forecast(core):
    core.join()
    return lambda *party, **rules: core.ask("forecast", party=party, rules=rules or None)


def test_by_round_five_the_published_rules_leave_a_druid_at_minus_8_and_an_archer_untouched(forecast):
    page = forecast(*LEVEL_8, **D20)["page"]
    # Slots of 4, 4, 3, 3, 3 at a skill of 6 list 13, 13, 8, 8, 8. Each cast adds 3 + 4, and each round's end takes 1.
    assert by_round(page, "Druid", "long", "Fatigue points")[:5] == ["20", "39", "53", "67", "81"]
    assert by_round(page, "Druid", "long", "AC")[:5] == ["-2", "-3", "-5", "-6", "-8"]
    assert by_round(page, "Druid", "long", "AC", side=1)[:5] == ["-1", "-1", "-2", "-3", "-3"]
    # Then 4 + 7 - 1 a round for slots of level 2.
    assert by_round(page, "Druid", "long", "Has dropped")[5:7] == ["", "100%"]
    assert at_worst(page, "Druid", "long")[0].endswith("drops by round 7")
    assert at_worst(page, "Archer", "long") == ["no penalty"] * 2
    assert by_round(page, "Fighter", "short", "Fatigue points") == ["6", "11", "16", "21", "0"]
    assert "these figures are exact" in page


def test_one_who_is_out_does_not_act(forecast):
    page = forecast(FIGHTER, rules=["points"], options={"points": {"unconscious_at": 20, "unconscious_recovery": 1}})
    assert by_round(page["page"], "Fighter", "long", "Fatigue points", side=1)[3:6] == ["21", "20", "25"]


def test_the_chance_of_dropping_is_that_worked_out_on_paper(forecast):
    # After a fight, stamina 5 + 2d6 - 7 falls 8 short of 12 on a roll of 6 or less: 15 in 36.
    options = {"tiredness": {"strenuous_difficulty": [12] * 4, "failure_step": 1}}
    page = forecast(hero("Ann"), rules=["tiredness"], options=options)["page"]
    *rounds, after = by_round(page, "Ann", "short", "Has dropped", side=1)
    assert rounds == [""] * 4
    assert int(after.rstrip("%")) == pytest.approx(100 * 15 / 36, abs=9)
    assert "ran 200 times" in page


def test_a_march_is_drawn_by_the_hour(forecast):
    options = {"levels": {"free_light_hours": 0, "exertion_hours": 2, "dc": 100}}
    page = forecast(FIGHTER, rules=["levels"], options=options)["page"]
    assert by_round(page, "Fighter", "march", "Fatigue level", side=1) == list("01122334")


def test_a_games_own_rules_get_a_forced_march_that_begins_rested(forecast):
    ann = hero("Ann", numbers={"fatigued": {"value": 1}, "exhaustion": {"value": 3}}, con_save=-100)
    page = forecast(ann, rules=["exhaustion", "fatigued"])["page"]
    assert by_round(page, "Ann", "march", "Exhaustion", side=1) == list("000000001234")
    assert by_round(page, "Ann", "march", "Fatigued", side=1) == list("000000001111")
    assert at_worst(page, "Ann", "march") == ["no penalty", "Exhaustion 4 Fatigued"]


def test_overrides_count_but_todays_fatigue_does_not_and_nothing_is_written(core, forecast):
    core.play("actor", actor="fighter", profile={"encumbrance": 10, "down": True})
    core.play("strain", actor="fighter", rule="points", amount=90)
    before = list(core.db.iterdump())
    page = forecast(FIGHTER)["page"]
    assert by_round(page, "Fighter", "short", "Fatigue points")[:2] == ["13", "25"]
    assert "Being edited" not in words(page.split("</style>")[1])
    assert list(core.db.iterdump()) == before
    assert core.reload()["actors"]["fighter"]["points"] == 90


@pytest.mark.parametrize(
    ("described", "assumed"),
    [
        (hero("A", weapon("Bow", 9, ranged=True), weapon("Axe", 8)), "One ranged attack a round, with Bow"),
        (hero("A", weapon("Bow", 8, ranged=True), weapon("Axe", 8)), "One melee attack a round, with Axe"),
        (hero("A", weapon("Axe"), spell("Smite", 1), slots=SLOTS), "One melee attack a round, with Axe"),
        (hero("A", weapon("Axe"), spell("Light", 0)), "One melee attack a round, with Axe"),
        (hero("A", weapon("Axe"), spell("Blast", 0), slots=[[5, 2]]), "2 spells, of level 5, 5; then cantrips"),
        (hero("A", slots=None, spell_level=1), "2 spells, of level 1, 1; then one melee attack a round"),
        (hero("A", weapon("Axe")) | {"habit": "Ranged"}, "One ranged attack a round"),
        (hero("A", weapon("Axe")) | {"habit": "Sold"}, "One melee attack a round, with Axe"),
    ],
)
def test_how_a_hero_fights_is_read_off_the_sheet_and_said(forecast, described, assumed):
    assert words(card(forecast(described)["page"], "A", "long").split("</h2>")[0]) == assumed


def test_a_spells_marks_count_in_every_slot_that_it_fits(forecast):
    wizard = hero("A", spell("Spark", 0), spell("Dear", 1, fatigue=40), slots=[[2, 1]], spell_level=2)
    assert by_round(forecast(wizard)["page"], "A", "short", "Fatigue points")[:2] == ["16", "18"]


@pytest.mark.parametrize(
    ("row", "points"),
    [
        ({"kind": "use", "item": "dash", "rule": "points", "amount": 5}, ["8", "10"]),
        ({"kind": "use", "item": "Axe", "rule": "points", "amount": 5}, ["8", "15"]),
        ({"kind": "equipped", "item": "Girdle", "field": "reinvigoration", "amount": 3}, ["3", "3"]),
        ({"kind": "circumstance", "circumstance": "Heat", "then": "costs_double"}, ["6", "11"]),
    ],
)
def test_a_gms_own_rule_is_tried_before_it_is_in_force(forecast, row, points):
    dash = {"name": "Dash", "event": {"type": "action", "actor": "-", "item": "Dash"}}
    page = forecast(hero("A", weapon("Axe"), dash, equipped=["Girdle"]), rules=["points"], rows=[row])["page"]
    assert [by_round(page, "A", "short", "Fatigue points", side)[:2] for side in (0, 1)] == [["3", "5"], points]


def test_a_condition_of_the_game_system_shows_from_its_stage(forecast):
    rows = [{"kind": "stage", "rule": "points", "at": at, "condition": "Exhaustion"} for at in (10, 20)]
    page = forecast(FIGHTER, rules=["points"], rows=rows)["page"]
    assert by_round(page, "Fighter", "short", "Also", side=1) == ["", "Exhaustion", "Exhaustion", "Exhaustion 2", ""]
    assert at_worst(page, "Fighter", "short")[1].endswith("Exhaustion 2")


def test_names_stay_text(forecast):
    heat = {"kind": "circumstance", "circumstance": MARKUP, "then": "costs_double"}
    stage = {"kind": "stage", "rule": "points", "at": 1, "condition": MARKUP}
    page = forecast(hero(MARKUP, weapon(MARKUP)), rules=["points"], rows=[heat, stage])
    assert not re.search(r"<img|<script|<link|url\(|href=", page["page"])
    assert MARKUP in words(page["page"])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"party": []}, "party of 1 to 30"),
        ({"party": [hero(f"Hero {n}") for n in range(31)]}, "this one has 31"),
        ({"party": [FIGHTER | {"slots": [[1, -1]]}]}, "slots"),
        ({"rules": {"rules": ["pionts"]}}, "pionts"),
        ({"rules": {"rules": ["points"], "options": {"points": {"defense_step": 0}}}}, "defense_step"),
    ],
)
def test_what_cannot_be_tried_is_refused_with_the_cause(core, fields, cause):
    core.join()
    answer = core.offer("ask", what="forecast", **{"party": [FIGHTER]} | fields) or core.finish_job()
    assert answer["type"] == "error"
    assert cause in answer["message"]


def test_the_guides_figures_for_5e_are_the_forecasts(forecast):
    guide = (ROOT / "docs/forecast.md").read_text(encoding="utf-8").replace("\N{MINUS SIGN}", "-")
    rows = re.findall(r"^\| ([A-Z][a-z]+), (published|d20) \| (short|long|march)[^|]*\|(.*)\|$", guide, re.MULTILINE)
    assert len(rows) >= 6
    heroes = re.search(r"^\| Rules \| Trial \|(.*)\|$", guide, re.MULTILINE)[1].replace("|", " ").split()
    for rule, preset, trial, cells in rows:
        page = forecast(*LEVEL_8, rules=[rule.lower()], preset=preset)["page"]
        said = [cell.strip().replace(",", "") for cell in cells.split("|")]
        assert said == [at_worst(page, name, trial)[-1] for name in heroes], (rule, preset, trial)


def test_one_whom_a_house_rule_knocks_out_drops_and_does_not_act(forecast):
    rule = {"kind": "stage", "rule": "points", "at": 10, "condition": "unconscious"}
    page = forecast(FIGHTER, rules=["points"], rows=[rule])["page"]
    # Each attack costs 6, and each round's end takes 1 off.
    assert by_round(page, "Fighter", "long", "Fatigue points", side=1)[:3] == ["6", "11", "10"]
    assert at_worst(page, "Fighter", "long")[1].endswith("drops by round 2")
    assert page.index("Being edited:</b> Added: From 10") < page.index("In force:")


def test_a_pool_is_shown_by_what_is_left(forecast):
    pool = {"own_stamina": {"label": "Stamina", "counts": "down", "maximum": 12}}
    rule = {"kind": "when", "happens": "attacks", "rule": "own_stamina", "amount": 2}
    page = forecast(FIGHTER, rules=["own_stamina"], options=pool, rows=[rule])["page"]
    assert by_round(page, "Fighter", "short", "Stamina left", side=1)[:4] == ["10", "8", "6", "4"]


def test_a_pool_on_the_sheet_begins_full_whatever_winded_has_written_to_it(forecast):
    # Winded once took 3 off, and the game has since given them back.
    ann = hero("Ann", numbers={"system.fp": {"value": 10, "applied": -3}})
    options = {"own_fp": {"label": "FP", "counts": "down", "number": "system.fp"}}
    rows = [{"kind": "when", "happens": "attacks", "rule": "own_fp", "amount": 1}]
    page = forecast(ann, rules=["own_fp"], options=options, rows=rows)["page"]
    assert by_round(page, "Ann", "short", "FP", side=1)[:4] == list("9876")
