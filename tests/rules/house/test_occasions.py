"""What sets a house rule off, whom it is for, and how it reads."""

import msgspec
import pytest

from tests.rules.house.pool import POOL, hourly, pool, rest, spent, when
from tests.rules.table import Table
from winded_rules import RefusedError, form_schemas
from winded_rules.house.kinds import HouseRule
from winded_rules.house.world_names import WorldNames, as_the_world_has_it


def test_a_weapons_attack_costs_and_a_spells_does_not():
    table = pool(when("attacks", 2))
    table.attack("hero")
    table.attack("hero", ranged=True)
    table.attack("hero", spell=True)
    assert spent(table) == 4


@pytest.mark.parametrize(
    ("fields", "costs"),
    [({}, [2, 2, 2]), ({"per_level": True}, [0, 2, 6]), ({"lowest": 1}, [0, 2, 2]), ({"highest": 0}, [2, 0, 0])],
)
def test_a_cast_costs_by_its_level(fields, costs):
    table = pool({"kind": "cast", "amount": 2, **fields})
    for level, cost in zip((0, 1, 3), costs, strict=True):
        table.set("hero", 0)
        table.cast("hero", level)
        table.cast("hero", level, continuing=True)
        assert spent(table) == cost


def test_rounds_cost_those_on_their_feet_and_a_step_back_returns_them():
    table = pool(when("ends_round", 2), when("ends_fight", -3))
    table.read_sheet("fallen", down=True)
    table.fight("hero", "fallen")
    table.turn(4, "hero")
    table.turn(5, "hero")
    assert (spent(table), spent(table, "fallen")) == (8, 0)
    table.back(4, "hero")
    table.end_fight()
    assert spent(table) == 6 - 3
    assert [notice.actor for notice in table.told("house.applies")] == ["hero"]


def test_an_encounter_that_never_began_was_no_fight():
    table = pool(when("ends_fight"))
    table.turn(0, None, combatants=["hero"])
    table.end_fight()
    assert spent(table) == 0


def test_what_is_postponed_falls_due_when_the_fight_ends_or_at_once_outside_one():
    table = pool({"kind": "cast", "amount": 1, "per_level": True, "after_fight": True})
    table.cast("hero", 1)
    table.fight("hero")
    table.cast("hero", 2)
    table.cast("hero", 9, id="waived")
    table.overrule(table.told("house.postponed")[0])
    table.cast("hero", 3)
    table.restart()
    assert spent(table) == 1
    table.end_fight()
    assert spent(table) == 1 + 2 + 3
    assert not table.state.actors["hero"].tallies


@pytest.mark.parametrize("parts", [1, 3, 48])
def test_hours_split_freely(parts):
    table = pool(hourly(3, amount=5), hourly(50, unit="minutes"), hourly(1, "heavy", 50))
    for _ in range(parts):
        table.spend("hero", 8 / parts, "light")
    assert spent(table) == 2 * 5 + 480 // 50
    table.spend("hero", 2, "rest")
    table.spend("hero", 1, "light")
    assert spent(table) == 3 * 5 + 540 // 50


def test_free_hours_begin_again_with_a_long_rest_and_other_hours_carry_on():
    table = pool(hourly(after=8), hourly(12, amount=10))
    table.spend("hero", 10, "light")
    rest(table, "hero", long=False)
    assert spent(table) == 2
    rest(table, "hero")
    table.spend("hero", 9, "heavy")
    assert spent(table) == 3 + 10


def test_hours_that_the_clock_and_a_rest_both_report_count_once():
    table = pool(hourly(1, "ease", -1), hourly(2, "sleep", -10))
    table.set("hero", 100)
    table.send("clock", was=0, now=6 * 3600, actors=["hero"])
    assert spent(table) == 100 - 6
    table.send("take_time", actors=["hero"], activity="sleep", hours=6, now=6 * 3600)
    assert spent(table) == 100 - 6 - 30


def test_a_short_rest_relieves_one_hero_and_a_long_rest_restores_all():
    table = pool(when("short_rest", -1, actors=["Ann"]), when("long_rest", "all"))
    for key, name in (("ann", "ann"), ("bob", "Bob")):
        table.send("actor", actor=key, name=name)
        table.set(key, 40)
    rest(table, "ann", "bob", long=False, id="short")
    assert (spent(table, "ann"), spent(table, "bob")) == (39, 40)
    table.undo("short")
    assert spent(table, "ann") == 40
    rest(table, "ann", "bob")
    assert (spent(table, "ann"), spent(table, "bob")) == (0, 0)


def test_a_rest_relieves_only_in_a_safe_haven_and_other_rule_sets_recover_anywhere():
    haven = {"kind": "circumstance", "circumstance": "Safe haven", "on": False, "then": "no_recovery", "rule": "levels"}
    table = Table("levels", "tiredness", rows=[haven])
    table.set("hero", 1, "levels", lasting=True)
    table.set("hero", 1, "tiredness")
    rest(table, "hero")
    assert (table.level("hero"), table.tiredness("hero")) == (1, 0)
    assert "Safe haven is off" in table.told("house.recovery")[0].text
    table.send("circumstance", name="Safe haven")
    rest(table, "hero")
    assert table.level("hero") == 0


def test_a_status_can_suspend_one_rule_sets_penalties():
    rage = {"kind": "status", "status": "Rage", "then": "no_penalties", "rule": "points"}
    table, alone = Table("points", "levels", rows=[rage]), Table("levels")
    table.read_sheet("hero", statuses=["Rage"])
    table.set("hero", 40, "points")
    for each in (table, alone):
        each.set("hero", 2, "levels")
    assert table["hero"]["modifiers"] == alone["hero"]["modifiers"]


@pytest.mark.parametrize(("removed", "long", "left"), [(1, True, 2), (0, False, 3)])
def test_a_level_that_the_systems_rest_and_a_house_rule_both_remove_goes_once(removed, long, left):
    options = {POOL: {"label": "Exhaustion", "number": "exhaustion"}}
    table = Table(POOL, rows=[when("long_rest", -1, rule=POOL)], **options)
    table.read_sheet("hero", numbers={"exhaustion": {"value": 3 - removed}})
    rest(table, "hero", long=long, removed={"exhaustion": removed})
    assert spent(table) == left


@pytest.mark.parametrize(
    ("only", "whom"),
    [
        ({"only": "players"}, ["Actor.a"]),
        ({"only": "npcs"}, ["Actor.b", "Token.1.Actor.b"]),
        ({"actors": ["ann"]}, ["Actor.a"]),
        ({"actors": ["Ann"], "actor_ids": ["Actor.b"]}, ["Actor.b", "Token.1.Actor.b"]),
    ],
)
def test_any_rule_may_be_for_some_actors_only(only, whom):
    heat = {"kind": "circumstance", "circumstance": "Shade", "on": False, "then": "costs_double"}
    stage = {"kind": "stage", "rule": POOL, "at": 1, "condition": "prone"}
    table = pool(when("attacks"), when("attacks", 10, **only), heat | only, stage | only)
    for key, name in (("Actor.a", "Ann"), ("Actor.b", "Imp"), ("Token.1.Actor.b", "Imp 1")):
        table.send("actor", actor=key, name=name, sheet={"player": name == "Ann"})
        table.attack(key)
        assert (spent(table, key), table[key].get("conditions")) == ((22, ["prone"]) if key in whom else (1, None))


def test_a_renamed_or_translated_item_or_status_still_matches():
    table = pool(
        {"kind": "use", "item": "Spurt", "identifier": "dash", "amount": 1},
        {"kind": "use", "item": "Second Wind", "amount": 10},
        {"kind": "status", "status": "Vergiftet", "identifier": "poisoned", "then": "costs_double"},
    )
    table.send("use", actor="hero", item="Spurt")
    table.send("use", actor="hero", item="Dash")
    table.send("action", actor="hero", item="Sprint!", identifier="dash")
    table.read_sheet("hero", statuses=["Empoisonné", "poisoned"])
    table.send("use", actor="hero", item="Second souffle", identifier="second-wind")
    assert spent(table) == 3 + 20


def test_a_rule_takes_the_worlds_identifier_unless_another_item_shares_it():
    identifiers = {"Spurt": "dash", "Longsword": "longsword", "Flametongue": "longsword"}
    names = WorldNames(items=tuple(identifiers), identifiers={"items": identifiers}, actors={"Actor.a": "Ann"})

    def fitted(item, **fields):
        rule = msgspec.convert({"kind": "use", "item": item, "rule": POOL, "amount": 1, **fields}, HouseRule)
        return as_the_world_has_it(rule, names)

    assert [fitted(item).identifier for item in identifiers] == ["dash", None, None]
    assert (fitted("Dash").item, fitted("Foncer", identifier="dash").item) == ("Dash", "Foncer")
    for chosen in ({"actors": ["Actor.a"]}, {"actors": ["ann"]}, {"actors": ["Ann"], "actor_ids": ["Actor.far"]}):
        rule = fitted("Spurt", **chosen)
        assert (rule.actors, rule.actor_ids) == (("Ann",), ("Actor.a",))
    with pytest.raises(RefusedError, match="no actor called `Bob`"):
        fitted("Spurt", actors=["Bob"])


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        ({"kind": "use", "item": "{Dash}", "amount": 2}, "Using {Dash} costs 2 stamina"),
        (
            {"kind": "cast", "amount": 1, "lowest": 1, "per_level": True, "only": "players"},
            "Casting a spell from level 1 costs 1 stamina for each spell level, for player characters only",
        ),
        (when("long_rest", "all"), "When an actor finishes a long rest, restore all stamina"),
        (
            when("short_rest", -2, save="called", actors=["Ann", "Bob", "Cy"]),
            "When an actor finishes a short rest, restore 2 stamina, if it passes a roll that the GM calls,"
            " only for Ann, Bob, and Cy",
        ),
        (
            hourly(after=8, save="con", dc=11, dc_per_repeat=1),
            "For every hour of travel or other exertion past the first 8 hours since a long rest, spend 1 stamina,"
            " unless it passes a CON save at DC 11 plus 1 for each earlier time since its last long rest",
        ),
    ],
)
def test_the_sentences_of_a_pool_that_counts_down(row, sentence):
    assert form_schemas(pool(row, counts="down").state.rules)["rows"]["texts"] == [sentence]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (when("attacks", save="con"), "Fill in the DC (`rows[0].dc`)"),
        (when("attacks", save="called", dc_per_level=1), "Fill in the DC (`rows[0].dc`)"),
        (when("attacks", dc=10), "needs a save (`rows[0].save`)"),
        (when("attacks", actors=["Ann"], actor_ids=["a", "b"]), "one id for each"),
        (when("attacks", "most"), "`rows[0].amount` must be a whole number"),
        (hourly(0), "`rows[0].every` must be"),
        (hourly(after_fight=True), "hours do not wait"),
        ({"kind": "cast", "amount": 1, "lowest": 3, "highest": 2}, "No spell would count"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused_with_the_cause(row, cause):
    assert cause in Table("points").refusal("options", rules=["points"], rows=[row | {"rule": "points"}])


def test_a_forced_halt_is_no_short_rest_however_the_march_is_split():
    for parts in (1, 16):
        table = Table("tiredness", rows=[when("short_rest", rule="tiredness")])
        table.meet("hero", stamina=-100)
        keys = [notice.key for _ in range(parts) for notice in table.spend("hero", 4 / parts, "strenuous").notices]
        assert "halted" in keys
        assert "house.applies" not in keys


def test_hours_that_many_rules_cut_up_are_refused_past_the_limit_on_work():
    table = pool(*(hourly(minutes, "ease", -1, unit="minutes") for minutes in range(1, 101)))
    assert "Spend the time in parts" in table.refusal("spend", actors=["hero"], activity="idle", hours=24)


@pytest.mark.parametrize(("rules", "due"), [([POOL], 3), (["points"], 0)])
def test_what_is_postponed_outlasts_its_house_rule_but_not_its_rule_set(rules, due):
    table = pool(when("attacks", 3, after_fight=True))
    table.fight("hero")
    table.attack("hero")
    edited = {"rule": POOL} | when("attacks", 5, after_fight=True)
    table.send("options", rules=rules, options=table.state.rules.choice.options, rows=[edited])
    table.restart()
    table.end_fight()
    assert (table["hero"][POOL], table.state.actors["hero"].tallies) == (due, {})
