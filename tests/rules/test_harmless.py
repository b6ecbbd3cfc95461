"""An event played in Score only or during a pause tires as usual, and never adds to the damage."""

from tests.rules.table import Table


def test_it_tires_and_says_what_it_would_have_cost():
    table = Table("points")
    table.strain("ann", 250)
    table.strain("bob", 100, harmless=True)
    assert not table.told("spared")
    table.strain("ann", 100, harmless=True)
    assert [notice.values for notice in table.told("spared")] == [{"damage": 2}]
    assert (table.points("bob"), table.points("ann"), table.damage("ann")) == (100, 200, 1)


def test_each_event_keeps_its_mode_through_undo_redo_and_a_restart():
    table = Table("points")
    table.strain("ann", 400, id="on")
    table.strain("ann", 350, id="score", harmless=True)
    table.restart()
    table.undo("on", id="undo", harmless=True)
    assert (table.points("ann"), table.damage("ann")) == (200, 0)
    table.undo("undo", harmless=True)
    assert table.damage("ann") == 4
    table.undo("score")
    assert table.damage("ann") == 4
