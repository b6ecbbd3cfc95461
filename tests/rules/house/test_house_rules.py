"""A GM's own rules, under each rule set."""

import msgspec
import pytest

from tests.rules.table import ALL, Table
from tests.toy import Jitters
from winded_rules import Registry, form_schemas
from winded_rules.errors import RefusedError
from winded_rules.house.kinds import HouseRule
from winded_rules.house.world_names import WorldNames, as_the_world_has_it

WITH_A_FOURTH = Registry([*list(Table().registry.kinds.values())[:3], Jitters])
each_rule_set = pytest.mark.parametrize("rule", [*ALL, "jitters"])


def table_with(rule, *rows, **options):
    return Table(rule, registry=WITH_A_FOURTH, rows=rows, **options)


def value(table, actor="hero"):
    return table[actor]["tracks"][0]["value"]


def texts(table):
    return [notice.text for notice in table.outcome.notices]


def use(item="Dash", amount=5, rule="points"):
    return {"kind": "use", "item": item, "rule": rule, "amount": amount}


def when(happens, amount=1, rule="points", **fields):
    return {"kind": "when", "happens": happens, "rule": rule, "amount": amount, **fields}


def status(name, then):
    return {"kind": "status", "status": name, "then": then}


def heat(then="costs_double"):
    return {"kind": "circumstance", "circumstance": "Heat", "then": then}


@each_rule_set
def test_using_an_item_costs_and_can_be_waived_or_undone(rule):
    table = table_with(rule, use("second  WIND", 2, rule))
    table.send("use", actor="hero", item="Second Wind", id="first")
    assert value(table) == 2
    table.overrule(table.told("house.applies")[0])
    assert value(table) == 0
    table.send("action", actor="hero", item="Second Wind", id="second")
    table.send("action", actor="hero", item="Second Winding")
    assert value(table) == 2
    table.undo("second")
    assert value(table) == 0


def test_a_spell_is_used_once_however_often_it_attacks_and_a_weapon_with_each_attack():
    table = table_with("points", use("Scorching Ray"), use("Longbow", 2))
    table.cast("hero", 2, name="Scorching Ray")
    assert "House rule: Using Scorching Ray costs 5 fatigue points" in texts(table)
    table.cast("hero", 2, name="Scorching Ray", continuing=True)
    for _ in range(3):
        table.attack("hero", spell=True, item="Scorching Ray")
        table.attack("hero", ranged=True, item="Longbow")
    assert value(table) == 5 + 3 * 2


def test_equipment_changes_a_profile_on_top_of_the_gms_and_within_bounds():
    girdle = {"kind": "equipped", "item": "Girdle", "field": "reinvigoration", "amount": 3}
    table = table_with("points", girdle, girdle | {"field": "encumbrance", "amount": -9})
    table.meet("hero", reinvigoration=1)
    table.read_sheet("hero", equipped=["girdle"])
    assert "House rule now holds: While Girdle is equipped, Reinvigoration changes by +3" in texts(table)
    table.fight("hero")
    table.set("hero", 20)
    table.attack("hero")
    table.next_round()
    assert value(table) == 20 - 1 - 1 - 3
    table.read_sheet("hero")
    table.next_round()
    assert value(table) == 15 - 1 - 1


@each_rule_set
def test_a_critical_hit_and_dropping_to_0_hp(rule):
    table = table_with(rule, when("takes_critical_hit", 1, rule), when("drops_to_0_hp", 2, rule))
    table.read_sheet("found dying", down=True)
    table.read_sheet("hero")
    table.attack("foe", target="hero", hit=True)
    assert (value(table), value(table, "found dying")) == (0, 0)
    table.attack("foe", target="hero", hit=True, critical=True)
    table.read_sheet("hero", down=True)
    assert not table.told("recalculated")
    table.read_sheet("hero", down=True, shield=True)
    assert value(table) == 3


@each_rule_set
def test_a_night_in_heavy_armor_costs_on_waking_and_a_nap_does_not(rule):
    table = table_with(rule, when("sleeps", 1, rule, wearing="heavy"))
    table.read_sheet("hero", armor="heavy")
    table.read_sheet("scout", armor="medium")
    for _ in range(2):
        table.spend("hero", 3, "sleep")
        assert value(table) == 0
        table.spend("hero", 3, "idle")
    table.send("take_time", actors=["hero", "scout"], activity="sleep", hours=8)
    assert (value(table), value(table, "scout")) == (1, 0)


def test_a_night_in_pieces_is_one_night():
    table = table_with("tiredness", when("sleeps", 1, "tiredness"))
    assert sum(len(table.spend("hero", 1, "sleep") and table.told("house.applies")) for _ in range(16)) == 2


def test_heat_doubles_costs_past_the_top_too_but_not_what_the_gm_deals():
    table = table_with("points", heat(), use())
    table.fight("hero")
    table.send("circumstance", name="heat", id="on")
    table.attack("hero")
    assert texts(table)[1] == "House rule, Heat: a cost of 3 becomes 6"
    table.send("use", actor="hero", item="Dash")
    table.strain("hero", 1)
    assert value(table) == 6 + 10 + 1
    table.undo("on")
    assert value(table) == 3 + 5 + 1
    table.send("circumstance", name="Heat")
    table.restart()
    table.set("hero", 200)
    table.cast("hero", 0, fatigue=47)
    assert table.damage("hero") == 2 * (47 + 3) // 50
    assert "Did you mean `Heat`?" in table.refusal("circumstance", name="Haet")


def test_heat_doubles_a_failed_save_a_failed_roll_and_a_fourth_sets_cost():
    levels, tiredness, jitters = tables = [table_with(rule, heat()) for rule in ("levels", "tiredness", "jitters")]
    for table in tables:
        table.send("circumstance", name="Heat")
    levels.meet("hero", con_save=-100)
    levels.spend("hero", levels.state.rules.every["levels"].options.exertion_hours, "heavy")
    tiredness.fight("hero")
    tiredness.attack("hero", id="swing")
    tiredness.meet("hero", stamina=100)
    tiredness.end_fight(id="end")
    tiredness.overrule(tiredness.outcome.notices[0])
    jitters.attack("hero")
    assert [value(table) for table in tables] == [2, 2, 2]


def test_half_of_an_odd_cost_goes_either_way_by_a_die():
    table = table_with("points", heat("costs_halve"), use())
    table.send("circumstance", name="Heat")
    table.send("use", actor="hero", item="Dash", dice=[50])
    table.send("use", actor="hero", item="Dash", dice=[51])
    assert value(table) == 3 + 2


@pytest.mark.parametrize(("rule", "amount"), [("points", 45), ("levels", 2), ("tiredness", 3), ("jitters", 7)])
def test_rage_suspends_penalties_and_conditions(rule, amount):
    stage = {"kind": "stage", "rule": rule, "at": amount, "condition": "fatigued"}
    table = table_with(rule, status("rage", "no_penalties"), stage, stage | {"at": amount + 1})
    table.read_sheet("hero")
    fresh = table["hero"]["modifiers"]
    table.set("hero", amount)
    tired = table["hero"]
    assert tired["modifiers"] != fresh
    assert tired["conditions"] == ["fatigued"]
    assert "House rule: gains fatigued" in texts(table)
    table.read_sheet("hero", statuses=["Effect: Rage"])
    assert (table["hero"]["modifiers"], table["hero"].get("conditions"), value(table)) == (fresh, None, amount)
    table.read_sheet("hero")
    assert table["hero"] == tired


def test_nobody_rages_through_being_out_cold():
    table = table_with("points", status("Rage", "no_penalties"))
    table.read_sheet("hero", statuses=["Rage"])
    table.set("hero", 100)
    assert "unconscious" in table["hero"]["statuses"]
    assert table["hero"]["modifiers"]["speed_factor"] == 0


@pytest.mark.parametrize(("rule", "amount"), [("points", 100), ("levels", 2), ("tiredness", 3), ("jitters", 7)])
def test_a_curse_blocks_every_recovery(rule, amount):
    table = table_with(rule, status("Curse", "no_recovery"))
    table.read_sheet("hero", statuses=["curse"])
    table.fight("hero")
    table.set("hero", amount)
    table.next_round()
    table.end_fight()
    for activity in ("rest", "meal", "meditation", "sleep"):
        table.spend("hero", 100, activity)
    assert value(table) == amount
    table.read_sheet("hero")
    table.turn(1, "hero", combat="next")
    table.turn(2, "hero", combat="next")
    table.send("combat_end", combat="next")
    table.spend("hero", 8, "sleep")
    assert value(table) < amount


def test_blocked_recovery_is_told_once_for_a_rest_and_not_for_a_tick():
    table = Table(*ALL, rows=[status("Curse", "no_recovery")])
    table.read_sheet("hero", statuses=["Curse"])
    table.set("hero", 30)
    assert not table.spend("hero", 0.01, "idle").notices
    table.spend("hero", 5, "meditation")
    assert [text for text in texts(table) if "Curse" in text] == ["House rule, Curse: a recovery of 30 becomes 0"]


def test_an_options_event_keeps_rows_that_it_leaves_out_and_says_what_changed():
    table = table_with("points", heat(), use())
    table.send("circumstance", name="Heat")
    outcome = table.send("options", rules=["points"], options={"points": {"defense_step": 20}})
    assert outcome.text.endswith("Fatigue points: Defense step 10 → 20")
    assert (len(table.state.rules.choice.rows), table.state.rules.choice.circumstances) == (2, ("Heat",))
    outcome = table.send("options", rules=["levels"], rows=[use()])
    assert outcome.text.endswith("Removed: While Heat is switched on, costs double")
    assert table.state.rules.choice.circumstances == ()
    assert form_schemas(table.state.rules)["rows"]["texts"] == [
        "Using Dash costs 5 fatigue points (its rule set is off)"
    ]
    table.send("use", actor="hero", item="Dash")
    assert table.points("hero") == 0


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([use(rule="point")], "Did you mean `points`?"),
        ([use(amount=0)], "`rows[0].amount` is 0"),
        ([use(amount=9, rule="levels")], "ends at"),
        ([use(amount=1.5)], "`rows[0].amount` must be a whole number"),
        ([use(" - ")], "`rows[0].item` needs a name"),
        ([use() | {"lasting": True}], "no lasting kind"),
        ([use(), use("DASH", 3)], "`rows[1]` is about the same thing as `rows[0]`"),
        ([use(f"Feat {n}") for n in range(101)], "at most 100"),
        ([{"kind": "equipped", "item": "Girdle", "field": "reinvigorate", "amount": 3}], "`reinvigoration`?"),
        ([{"kind": "stage", "rule": "points", "at": 201, "condition": "prone"}], "ends at 200"),
        ([status("Rage", "nothing")], "`rows[0].then` must be one of costs_double"),
        ([{"kind": "using"}], "`rows[0].kind` must be one of use, equipped"),
    ],
)
def test_a_rule_that_can_never_match_is_refused_with_the_cause(rows, cause):
    assert cause in Table("points").refusal("options", rules=["points"], rows=rows)


def test_a_name_is_held_against_the_worlds():
    names = WorldNames(items=("Dash", "Longsword +1"), statuses=("Effect: Rage",))

    def fitted(row):
        return as_the_world_has_it(msgspec.convert(row, HouseRule), names)

    assert fitted(use(" dash")).item == "Dash"
    assert fitted(status("Rage", "no_costs")).status == "Rage"
    for typed, hint in [("Dahs", "`Dash`"), ("longsword", r"`Longsword \+1`"), ("Zzz", "Give it to an actor")]:
        with pytest.raises(RefusedError, match=hint):
            fitted(use(typed))


def test_history_says_who_dealt_fatigue_and_which_profile_field_changed():
    table = Table("points")
    assert table.strain("hero", 5, by="ghoul", reason="Claws").text == "hero: Fatigue points +5 (from ghoul, Claws)"
    table.meet("hero", mounted=True, encumbrance=4)
    assert texts(table) == ["Profile: Encumbrance 3 → 4; Mounted no → yes"]


def test_an_armor_defeating_hit_says_what_it_is_worth_once_its_damage_is_rolled():
    table = Table("points")
    table.set("foe", 60)
    table.attack("hero", target="foe", hit=True, dice=[1, 2])
    assert texts(table)[-1].endswith("deals 25% more damage")
    table.send("hit_damage", actor="hero", target="foe", damage=13)
    assert texts(table) == ["Armor defeated: add 4 to this hit's 13 damage (25%, rounded up)"]
    table.attack("hero", target="foe", hit=True, dice=[2, 2])
    assert not table.send("hit_damage", actor="hero", target="foe", damage=13).notices


@pytest.mark.parametrize("path", ["Evo", "Evocation", "evo "])
def test_a_path_is_known_by_any_of_its_names(path):
    table = Table("points")
    table.meet("hero", paths={path: 8})
    table.fight("hero")
    table.cast("hero", 3, path="evo")
    assert value(table) == 30 // 6 + 3


def test_names_that_would_match_nothing_and_a_top_below_unconscious_are_refused():
    table = Table("points", points={"tireless_types": ["Undead", "Warforged"]})
    assert table.read_sheet("bones", creature_type="undead")["encumbrance"] == 0
    assert "`evocation`?" in table.refusal("actor", actor="hero", profile={"paths": {"Evocaton": 8}})
    assert "commas" in table.refusal("actor", actor="hero", profile={"paths": {"evo 8 nec": 3}})
    table.send("actor", actor="old", profile={"paths": {"Evocaton": 8}}, outcome={})
    table.meet("old", paths={"Evocaton": 8}, exempt=True)
    assert table["old"]["exempt"]
    for options, cause in [
        ({"tireless_types": ["Constructs"]}, "`construct`?"),
        ({"tireless_types": ["undead construct"]}, "commas"),
        ({"maximum": 80}, "nobody would ever drop"),
    ]:
        assert cause in table.refusal("options", rules=["points"], options={"points": options})
    assert Table("points", points={"maximum": 80}, stored=True).state.rules.every["points"].options.maximum == 80


def test_history_names_a_rule_that_comes_with_another_preset():
    outcome = Table("points").send("options", rules=["points"], preset="d20", rows=[use("Dash")])
    assert outcome.text == "Rules in force: Fatigue points (Tuned for d20); Added: Using Dash costs 5 fatigue points"
