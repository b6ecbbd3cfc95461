from tests.rules.table import ALL, Table
from winded_rules.limits import REACH


def test_undo_and_repeats_reach_across_a_restart():
    table = Table(*ALL)
    table.strain("hero", 5, id="hit")
    table.send("options", rules=["levels"])
    table.restart()
    assert table.strain("hero", 5, id="hit") is None
    table.undo("hit")
    assert table.state.actors == {}


def test_a_step_back_can_be_retraced_after_a_restart():
    table = Table("levels", levels={"free_rounds": 0})
    table.fight("hero")
    table.attack("hero")
    table.next_round(dice=[1])
    table.back(1, "hero")
    table.restart()
    table.next_round(dice=[20])
    assert table.level("hero") == 1


def test_the_edge_of_a_full_window_survives_a_restart():
    table = Table("points", points={"maximum": 1_000})
    table.send("forget", actor="nobody")
    for n in range(REACH + 100):
        table.strain("hero", n % 2, id=str(n))
    table.restart()
    assert [table.engine.timeline.can_undo(event) for event in ("99", "100")] == [False, True]
    table.undo("101")
    assert table.points("hero") == 549
