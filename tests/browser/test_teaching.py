"""What a GM teaches with "Counts as", on cards of systems that have an adapter and of systems that have none."""

from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab
from tests.browser.teaching import choose, confirm, last_card, open_dialog, open_menu, teach
from tests.browser.winded import announcements, join_gm, points, recorded, reopen, settle, warned


def deeds(gm):
    """The journal's attacks and casts, each as its actor's first name and what it was."""
    settle(gm)

    def word(event):
        if event["type"] == "cast":
            return f"{event.get('name')} {event['level']}"
        return "ranged" if event.get("ranged") else "melee"

    events = recorded(gm.table, "attack", "cast")
    return [(gm.actor(event["actor"]).name.split()[0], word(event)) for event in events]


def test_wfrp4e_cards_count_as_taught_and_the_first_combat_says_how(open_table):
    table = open_table(13, "wfrp4e")
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("fighter", "rogue", "ogre")
    gm.next_turn()
    gm.previous_turn()
    (hint,) = gm.wait_for(lambda: announcements(gm))
    assert "Counts as" in hint.text
    assert not announcements(bob)

    bob.do("test", "fighter", "Sword")
    assert deeds(gm) == []
    expect(open_menu(bob, last_card(bob))).to_have_count(0)
    for name in ("Bow", "Perception", "Sword"):
        bob.do("test", "fighter", name)
    dialog = open_dialog(gm)
    choose(dialog, As="Melee attack", For="All like it, from now on")
    expect(dialog.get_by_label("The weapon is melee")).to_be_checked()
    expect(dialog.get_by_label("Uses Sword")).not_to_be_checked()
    expect(dialog.get_by_role("status")).to_contain_text("2 would match")
    dialog.get_by_label("The weapon is melee").uncheck()
    expect(dialog.get_by_role("listitem")).to_have_text(["Torvald Stane, Sword", "Torvald Stane, Bow"])
    dialog.get_by_label("The weapon is melee").check()
    confirm(gm, dialog)

    bob.do("test", "rogue", "Dagger")
    bob.do("test", "rogue", "Dagger", {"reroll": True})
    for name in ("Bow", "Perception", "Dart"):
        bob.do("test", "rogue", name)
    teach(gm, "Spell", alike=True, Level="2")
    for name in ("Blast", "Dart"):
        gm.do("test", "ogre", name)
    assert deeds(gm) == [("Torvald", "melee"), ("Pip", "melee"), ("Pip", "Dart 2"), ("Ogre", "Dart 2")]

    lessons = Tab(gm).go("Setup").locator(".winded-lessons .winded-entry")
    expect(lessons.locator("b")).to_have_text(["Spell of level 2", "Melee attack"])
    expect(lessons.first).to_contain_text("Uses Dart")
    lessons.first.get_by_role("button", name="Forget").dblclick()
    expect(lessons.locator("b")).to_have_text(["Melee attack"])
    gm.do("test", "ogre", "Dart")
    gm.do("test", "ogre", "Sword")
    assert deeds(gm)[4:] == [("Ogre", "melee")]

    dialog = open_dialog(gm)
    choose(dialog, For="All like it, from now on")
    dialog.get_by_label("Uses Sword").check()
    confirm(gm, dialog)
    expect(lessons).to_have_count(1)
    counted = deeds(gm)
    gm.do("test", "ogre", "Dagger")
    assert deeds(gm) == counted
    assert sum("Counts as" in message.text for message in announcements(gm)) == 1


def test_coc7_attacks_count_with_no_speaker_live_and_caught_up_and_spot_hidden_does_not(open_table):
    table = open_table(14, "coc7")
    gm, bob = join_gm(table), table.join("bob")
    gm.begin_combat("fighter", "goblin1")
    bob.do("melee", "fighter", "Knife")
    teach(gm, "Melee attack", alike=True)
    bob.do("shoot", "fighter", "Revolver")
    teach(gm, "Ranged attack", alike=True)
    bob.do("check", "fighter", "Throw")
    teach(gm, "Ranged attack", alike=True)
    assert deeds(gm) == [("Torvald", "melee"), ("Torvald", "ranged"), ("Torvald", "ranged")]

    def play():
        bob.do("check", "fighter", "Spot Hidden")
        bob.do("melee", "rogue", "Club")
        bob.do("melee", "fighter", "Knife", 1)
        bob.do("shoot", "rogue", "Rifle")
        bob.do("check", "rogue", "Throw")

    wanted = [("Pip", "melee"), ("Pip", "ranged"), ("Pip", "ranged")]
    play()
    assert deeds(gm)[3:] == wanted
    gm.close()
    play()
    reopen(gm)
    assert deeds(gm)[6:] == wanted

    gm.do("melee", "goblin1", "Claw")
    load = {"as": "CoC7ChatCombatMelee", "participant": 0, "attackerUuid": gm.uuid("wizard")}
    bob.run("await ChatMessage.create({ flags: { CoC7: { load } } })", load=load)
    assert deeds(gm)[9:] == [("Goblin", "melee")]
    assert recorded(table, "attack")[-1]["actor"] == gm.uuid("goblin1")


def test_under_dnd5e_one_card_can_be_taught_again_and_again_and_forgotten(open_table):
    table = open_table()
    gm, alice = join_gm(table), table.join("alice")
    gm.begin_combat("wizard", "ogre")
    alice.cast("wizard", "Fireball")
    card = last_card(gm)
    assert points(gm, "wizard") == [13]
    dialog = open_dialog(gm)
    expect(dialog.locator('[data-key="Level"] select')).to_have_value("3")
    dialog.get_by_role("button", name="Close").click()
    assert gm.setting("lessons") == []
    for meaning, choices, wanted in [("Nothing", {}, 0), ("Spell", {"Level": "4"}, 23), ("Nothing", {}, 0)]:
        teach(gm, meaning, card, **choices)
        assert points(gm, "wizard") == [wanted]  # Level 4 with skill 5: 40 / 2 + 3 encumbrance.

    setup = Tab(gm).go("Setup")
    expect(setup).to_contain_text("One card: Ilsabet Crow, Fireball")
    setup.get_by_role("button", name="Forget").click()
    gm.wait_for(lambda: points(gm, "wizard") == [13])

    post = "await ChatMessage.create({ speaker: ChatMessage.getSpeaker({ actor: actor('wizard') }), content })"
    alice.run(post, content='<div class="wild-magic">Ilsabet Crow surges for 12</div>')
    teach(gm, "Spell", alike=True, Level="3")
    alice.run(post, content="Good morning")
    alice.run(post, content='<div class="wild-magic">Ilsabet Crow surges for 7</div>')
    assert points(gm, "wizard") == [3 * 13]


def test_under_pf2e_a_card_that_names_nobody_is_given_an_actor_and_lessons_are_bounded(open_table):
    table = open_table(14, "pf2e")
    gm, bob = join_gm(table), table.join("bob")
    bob.run("await ChatMessage.create({ content })", content="&lt;img src=x&gt; I nap")
    dialog = open_dialog(gm)
    expect(dialog).to_contain_text("<img src=x> I nap")
    expect(dialog.locator('[data-key="Who"] option').first).to_have_text("Torvald Stane")
    choose(dialog, As="Short rest (1 hour)", Who="Pip Underbough")
    confirm(gm, dialog)
    (rest,) = recorded(table, "take_time")
    assert (rest["actors"], rest["activity"], rest["hours"]) == ([gm.uuid("rogue")], "rest", 1)

    full = [{"card": "", "as": "action", "like": [["heading", f"kind {n}"]], "after": 0} for n in range(100)]
    gm.set_setting("lessons", full)
    bob.attack("fighter")
    dialog = open_dialog(gm)
    choose(dialog, As="Nothing", For="All like it, from now on")
    dialog.get_by_role("button", name="Count it so").click()
    assert warned(gm, "keeps 100 kinds of card")
    assert gm.setting("lessons") == full
