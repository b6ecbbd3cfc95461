"""A preview is the event's own result, changes nothing, and tells nothing of the dice."""

from itertools import islice

import msgspec
import pytest

from tests.mixed_play import mixed_play
from tests.rules.table import ALL, REGISTRY, Table
from winded_rules import RefusedError
from winded_rules.players.preview import dry_run


def preview(table, kind, **fields):
    before = table.snapshot()
    answer = dry_run(table.engine.outcomes, REGISTRY.decode(msgspec.json.encode({"type": kind, **fields}))).preview
    assert table.snapshot() == before
    return answer


@pytest.mark.parametrize("seed", [1, 2])
def test_all_that_a_preview_is_sure_of_then_happens(seed):
    table, unwatched, sure = Table(*ALL), Table(*ALL), 0
    for event in islice(mixed_play(seed=seed), 400):
        try:
            foretold = dry_run(table.engine.outcomes, REGISTRY.decode(msgspec.json.encode(event))).preview
        except RefusedError:
            foretold = None
        try:
            outcome = table.play(event)
        except RefusedError:
            continue
        assert unwatched.play(event) == outcome
        if foretold and outcome and not outcome.reran and all(notice.key != "may" for notice in foretold.notices):
            assert (foretold.actors, foretold.notices) == (outcome.actors, outcome.notices)
            sure += 1
    assert sure > 200


def test_where_a_die_decides_every_world_gives_the_same_range():
    answers = []
    for seed in range(8):
        table = Table("points", seed=seed)
        table.set("ann", 200)
        answers.append(preview(table, "strain", actor="ann", rule="points", amount=75, id="x"))
    assert all(answer == answers[0] for answer in answers)
    # 75 past the top is one damage for certain, and an even chance of another.
    assert (answers[0].actors["ann"]["damage"], answers[0].may["ann"]["damage"]) == (1, 2)
    assert [notice.text for notice in answers[0].notices] == ["Fatigue +75", "A die decides what else may happen"]


@pytest.mark.parametrize("hours", [4, 700])
def test_a_march_tells_nothing_of_its_dice(hours):
    march = {"actors": ["ann", "bob"], "activity": "heavy", "hours": hours}
    first, *others = (preview(Table(*ALL, seed=seed), "spend", **march) for seed in range(4))
    assert all(other == first for other in others)
    assert set(first.may) == {"ann", "bob"}


def test_the_die_kept_for_a_waiting_save_stays_hidden():
    answers = []
    for seed in range(8):
        table = Table("levels", seed=seed, levels={"free_rounds": 0})
        table.read_sheet("ann", own_dice=True)
        table.fight("ann", "bob")
        table.attack("ann")
        table.turn(1, "bob")
        assert table.state.actors["ann"].waiting_roll
        answers.append(preview(table, "roll", actor="ann"))
    assert all(answer == answers[0] for answer in answers)
    assert answers[0].may["ann"]["level"] == 1


def test_what_changes_the_past_has_no_preview():
    table = Table("points")
    table.fight("ann")
    table.attack("ann", id="swing")
    table.next_round()
    step_back = {"combat": "fight", "round": 1, "actor": "ann", "combatants": ["ann"]}
    for kind, fields in (("undo", {"event": "swing"}), ("turn", step_back)):
        with pytest.raises(RefusedError, match="has no preview"):
            preview(table, kind, **fields)
