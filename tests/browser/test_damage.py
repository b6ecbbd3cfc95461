"""Damage from fatigue reaches hit points exactly once. Each full 50 points past 200 cost 1."""

import shutil

import pytest

from tests.browser.winded import (
    condition,
    cut_link,
    join_gm,
    mend_link,
    points,
    post,
    recorded,
    reopen,
    saved,
    send,
    set_mode,
    settle,
    strain,
    wait_for_link,
)

HP = "system.attributes.hp"


def undo(gm, result):
    send(gm, "undo", event=result["id"])


def hit_points(gm, *whom):
    settle(gm)
    return [gm.actor(who).hp for who in whom]


def import_flags(client, who, flags=None):
    """As an import does, it puts these in place of all of Winded's flags."""
    client.run('await actor(who).update({ "flags.winded": _del })', who=who)
    if flags:
        client.update_actor(who, {"flags.winded": flags})


def copied(gm):
    """Waits until the world's copy of the records is stored, and returns their UUIDs."""
    settle(gm)
    script = """
        const { setting, storedSetting } = await import("/modules/winded/scripts/settings.mjs");
        return JSON.stringify(setting("records")) === JSON.stringify(storedSetting("records"));
    """
    gm.wait_for(lambda: gm.run(script))
    return [copy["uuid"] for copy in gm.setting("records")]


def swap_journal(gm, folder):
    cut_link(gm)
    gm.table.bridge.stop()
    gm.table.bridge.data_dir = folder
    gm.table.bridge.start()
    mend_link(gm)


def test_damage_lands_once_across_reloads_and_lost_replies(table):
    gm = join_gm(table)
    strain(gm, "fighter", 300)
    gm.wire(deaf=True)
    for who, amount in (("fighter", 50), ("ogre", 300)):
        post(gm, "strain", who, rule="points", amount=amount)
    for _ in range(2):
        gm.reload()
        cut_link(gm)
        mend_link(gm)
        assert hit_points(gm, "fighter", "ogre") == [49 - 3, 59 - 2]


@pytest.mark.parametrize("imported", ["none", "its own of last week", "another actor's"])
def test_an_import_that_replaces_the_flags_hurts_nobody_and_new_damage_lands_once(table, imported):
    gm = join_gm(table)
    for who in ("fighter", "cleric"):
        strain(gm, who, 250)
    source = {"its own of last week": "fighter", "another actor's": "cleric"}.get(imported)
    flags = source and gm.actor(source).flags["winded"]
    blow = strain(gm, "fighter", 100)
    gm.update_actor("fighter", {f"{HP}.value": 40})
    import_flags(gm, "fighter", flags)
    # A point past the top has a chance of 2% to deal damage, which this die rules out.
    send(gm, "strain", actor="fighter", rule="points", amount=1, dice=[100])
    assert hit_points(gm, "fighter") == [40]
    undo(gm, blow)
    assert hit_points(gm, "fighter") == [40 + 2]

    import_flags(gm, "fighter", flags)
    copied(gm)
    gm.wire(deaf=True)
    post(gm, "strain", "fighter", rule="points", amount=150)
    for _ in range(2):
        gm.reload()
        cut_link(gm)
        mend_link(gm)
        assert hit_points(gm, "fighter") == [42 - 3]


def test_flags_that_are_lost_between_games_hurt_nobody_on_another_computer(table):
    gm, bob = join_gm(table), table.join("bob")
    strain(gm, "fighter", 300)
    copied(gm)
    saved(gm)
    gm.close()
    bob.update_actor("fighter", {f"{HP}.value": 49})
    import_flags(bob, "fighter")
    laptop = join_gm(table, address=table.another_bridge().address)
    assert hit_points(laptop, "fighter") == [49]
    strain(laptop, "fighter", 50)
    assert hit_points(laptop, "fighter") == [48]


def test_a_record_that_an_earlier_release_wrote_is_copied_and_a_deleted_actors_copy_goes(table):
    gm = join_gm(table)
    for who in ("fighter", "goblin1"):
        strain(gm, who, 300)
    copied(gm)
    gm.run('await actor("fighter").update({ "flags.winded.damage.serial": _del })')
    gm.set_setting("records", [])
    gm.close()
    reopen(gm)
    assert set(copied(gm)) == {gm.uuid("fighter"), gm.uuid("goblin1")}
    import_flags(gm, "fighter")
    strain(gm, "fighter", 50)
    assert hit_points(gm, "fighter") == [49 - 3]
    gm.delete_token("goblin1")
    assert copied(gm) == [gm.uuid("fighter")]


def test_a_lost_record_of_exhaustion_gives_no_level_twice_and_ours_is_still_taken_back(table):
    def exhaustion_at(value):
        send(gm, "set", actor="fighter", rule="points", value=value)
        return gm.run("return actor('fighter').system.attributes.exhaustion")

    gm = join_gm(table)
    rows = [{"kind": "stage", "rule": "points", "at": 10, "condition": "exhaustion"}]
    send(gm, "options", rules=["points"], rows=rows)
    gm.update_actor("fighter", {"system.attributes.exhaustion": 2})
    assert exhaustion_at(10) == 3
    for value, level in ((11, 3), (0, 2)):
        import_flags(gm, "fighter")
        assert exhaustion_at(value) == level


def test_undo_gives_back_what_temporary_hit_points_or_zero_cut_short(table):
    gm = join_gm(table)
    gm.update_actor("fighter", {f"{HP}.value": 2, f"{HP}.temp": 1})
    blow = strain(gm, "fighter", 500)
    gm.expect("fighter", hp=0, temp_hp=0)
    gm.reload()
    mend_link(gm)
    undo(gm, blow)
    gm.expect("fighter", hp=2, temp_hp=1, effects=[])


def test_a_new_or_restored_journal_neither_heals_nor_hurts(table, tmp_path):
    gm, original = join_gm(table), table.bridge.data_dir
    strain(gm, "fighter", 300)
    table.bridge.stop()
    backup = shutil.copytree(original, tmp_path / "backup")
    swap_journal(gm, original)
    strain(gm, "fighter", 100)
    strain(gm, "ogre", 300)

    for folder in (tmp_path / "new", original, backup):
        swap_journal(gm, folder)
        assert hit_points(gm, "fighter", "ogre") == [45, 57]
        assert points(gm, "fighter", "ogre") == [200, 200]
    strain(gm, "fighter", 50)
    strain(gm, "ogre", 50)
    assert hit_points(gm, "fighter", "ogre") == [44, 56]


def test_copies_inherit_no_fatigue_and_no_damage(table):
    gm = join_gm(table)
    for who in ("fighter", "goblin1"):
        strain(gm, who, 300)
    copies = [gm.duplicate_actor("fighter"), gm.copy_token("goblin1")]
    cut_link(gm)
    copies.append(gm.copy_token("goblin1"))
    gm.reload()
    mend_link(gm)
    for copy in copies:
        gm.expect(copy, effects=[])
    assert hit_points(gm, *copies) == [47, 10, 10]

    for copy in copies:
        strain(gm, copy, 250)
    assert hit_points(gm, *copies, "fighter", "goblin1") == [46, 9, 9, 47, 10]


def test_an_actor_that_the_bridge_forgets_loses_its_penalties_and_is_not_healed(table):
    gm = join_gm(table)
    strain(gm, "ogre", 300)
    send(gm, "forget", actor="ogre")
    gm.expect("ogre", effects=[])
    gm.reload()
    mend_link(gm)
    strain(gm, "ogre", 10)
    gm.expect("ogre", hp=57, ac=10)


def test_one_actor_whose_record_is_spoiled_holds_up_nobody(table):
    gm = join_gm(table)
    strain(gm, "fighter", 300)
    gm.update_actor("fighter", {"flags.winded.damage.taken": 7})
    strain(gm, "fighter", 50)
    strain(gm, "ogre", 300)
    assert hit_points(gm, "ogre") == [57]
    assert any("Could not update Torvald" in text for text in gm.notifications())
    table.errors[:] = [text for text in table.errors if "taken is not iterable" not in text]


@pytest.mark.parametrize("setup", [(13, "dnd5e-5.3"), (14, "dnd5e-6")], ids=str)
def test_wild_shape_of_a_linked_actor_keeps_its_fatigue(open_table, setup):
    gm = join_gm(open_table(*setup))
    druid = gm.uuid("cleric")
    gm.begin_combat("cleric", "ogre")
    strain(gm, "cleric", 250)
    gm.do("wildShape", "cleric", "wolf")
    assert gm.uuid("cleric") != druid
    assert points(gm, "cleric") == [200]
    blow = strain(gm, "cleric", 100)
    assert hit_points(gm, "cleric", druid) == [11 - 2, 38 - 1]
    gm.next_round()
    send(gm, "set", actor="cleric", rule="points", value=20)
    gm.expect("cleric", ac=13 - 2)

    gm.do("revertShape", "cleric")
    assert points(gm, druid) == [20]
    gm.expect(druid, ac=16 - 2, hp=37)
    undo(gm, blow)  # The wolf took that damage, and it has gone with the wolf.
    assert hit_points(gm, druid) == [37]


def test_a_player_cannot_pass_a_character_off_as_the_shape_of_someone_elses(table):
    gm, alice = join_gm(table), table.join("alice")
    gm.begin_combat("cleric", "fighter")
    disguise = {"isPolymorphed": True, "originalActor": gm.run("return actor('fighter').id")}
    alice.update_actor("cleric", {"flags.dnd5e": disguise})
    alice.attack("cleric")
    settle(gm)
    assert [event["actor"] for event in recorded(table, "attack")] == [gm.uuid("cleric")]
    assert points(gm, "fighter") == [0]
    strain(gm, "fighter", 250)
    assert hit_points(gm, "fighter", "cleric") == [49 - 1, 38]


def test_wild_shape_of_an_unlinked_token_keeps_its_fatigue(table):
    gm = join_gm(table)
    gm.begin_combat("ogre", "fighter")
    strain(gm, "ogre", 250)
    gm.do("wildShape", "ogre", "wolf")
    strain(gm, "ogre", 100)
    assert hit_points(gm, "ogre") == [11 - 2]
    send(gm, "set", actor="ogre", rule="points", value=21)

    gm.do("revertShape", "ogre")
    ogre = gm.run("return canvas.scene.tokens.contents.at(-1).actor.uuid")
    gm.next_round()
    assert points(gm, ogre) == [20]
    gm.expect(ogre, ac=11 - 2, hp=58)
    gm.reload()
    wait_for_link(gm, "driving")
    strain(gm, ogre, 230)
    assert hit_points(gm, ogre) == [57]
    assert condition(gm, ogre)["damage"] == 4


@pytest.mark.parametrize("mode", ["paused", "score"])
def test_each_hit_goes_by_the_mode_in_which_it_was_played(table, mode):
    gm = join_gm(table)
    blow = strain(gm, "fighter", 400)
    set_mode(gm, mode)
    undone = send(gm, "undo", event=blow["id"])
    spared = strain(gm, "ogre", 300)
    assert hit_points(gm, "fighter") == [49 - 4 if mode == "paused" else 49]
    set_mode(gm, "on")
    assert hit_points(gm, "fighter", "ogre") == [49, 59]
    undo(gm, undone)
    undo(gm, send(gm, "undo", event=spared["id"]))
    assert hit_points(gm, "fighter", "ogre") == [49 - 4, 59]

    cut_link(gm)
    post(gm, "strain", "fighter", rule="points", amount=100)
    set_mode(gm, mode)
    post(gm, "strain", "ogre", rule="points", amount=100)
    gm.reload()
    mend_link(gm)
    set_mode(gm, "on")
    for _ in range(2):
        assert hit_points(gm, "fighter", "ogre") == [49 - 6, 59]
        gm.reload()
        mend_link(gm)
