"""Minions, eidolons and summons fight with no place in the tracker. They tire and recover with that fight."""

import pytest

from tests.browser.winded import condition, join_gm, notices, points, recorded, reopen, settle, use_rules


@pytest.mark.parametrize(("system", "away"), [("pf2e", False), ("dnd5e-6", True)], ids=["live", "caught up"])
def test_one_outside_the_tracker_tires_as_its_twin_in_it_does(open_table, system, away):
    table = open_table(14, system)
    gm = join_gm(table)
    use_rules(gm, "points", "levels", points={"carry_over": False})
    tracked, follower = gm.add_tokens("ogre", 2)
    for who in (tracked, follower):
        gm.update_actor(who, {"ownership.default": 3})
    gm.update_actor("fighter", {"ownership.default": 3})
    player = table.join("alice")

    def states():
        settle(gm)
        return [condition(gm, who) for who in (tracked, follower)]

    player.attack(follower)  # Before the fight, it costs nothing.
    gm.begin_combat("fighter", tracked)
    settle(gm)
    if away:
        gm.close()
    for fights in (True, True, False):
        player.next_turn()
        for who in (tracked, follower) if fights else ():
            player.attack(who)
        player.next_turn()
    player.attack(tracked)
    player.attack(follower)
    if away:
        reopen(gm)

    inside, outside = states()
    assert inside["points"] > 0
    assert outside == inside

    gm.end_combat()
    assert points(gm, tracked, follower) == [0, 0]


@pytest.mark.parametrize("away", [False, True], ids=["live", "caught up"])
def test_its_move_counts_on_its_sides_turn_and_a_push_does_not(table, away):
    gm = join_gm(table)
    use_rules(gm, "levels")
    gm.update_actor("ogre", {"ownership.default": 3})
    bob = table.join("bob")
    gm.begin_combat("fighter", "goblin1")
    gm.attack("ogre")
    gm.next_turn()
    gm.move("ogre")  # Pushed by the goblin.
    gm.next_turn()
    settle(gm)
    assert not recorded(table, "move")

    if away:
        gm.close()
    bob.move("ogre")
    bob.move("ogre")
    bob.next_turn()
    if away:
        reopen(gm)
    gm.next_turn()
    settle(gm)
    assert [event["actor"] for event in recorded(table, "move")] == [gm.uuid("ogre")]
    assert not notices(table, "levels.rest_round")

    gm.next_round()
    settle(gm)
    assert len(notices(table, "levels.rest_round")) == 1


def test_only_one_with_a_token_on_the_field_is_taken_in(table):
    gm = join_gm(table)
    gm.begin_combat("fighter", "goblin1")
    stranger = gm.run("return (await actor('wizard').clone({}, { save: true })).uuid")
    gm.cast(stranger, "Fireball")
    gm.cast("wizard", "Fireball")
    assert points(gm, stranger, "wizard") == [0, 13]


def test_stepping_back_over_the_end_of_a_round_takes_a_followers_turn_back(table):
    gm = join_gm(table)
    use_rules(gm, "points", "levels")
    gm.begin_combat("fighter", "goblin1")
    gm.attack("ogre")
    gm.next_turn()
    seen = []
    for step in (lambda: None, gm.next_turn, gm.previous_turn, gm.next_turn):
        step()
        settle(gm)
        seen.append(condition(gm, "ogre"))

    assert seen[0] != seen[1]
    assert seen[2:] == seen[:2]
