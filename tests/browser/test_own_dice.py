"""Players roll their own saves, and their characters die only on the GM's word."""

import pytest
from playwright.sync_api import expect

from tests.browser.adapters.setups import D20_IS_MELEE
from tests.browser.dice import load_dice, own_dice, prompts, roll
from tests.browser.teaching import last_card, open_menu
from tests.browser.winded import (
    announcements,
    click,
    command,
    condition,
    expect_condition,
    join_gm,
    recorded,
    reopen,
    send,
    set_mode,
    settle,
    tab,
    use_rules,
    wait_for_link,
    warned,
)


def long_fight(table):
    """Each turn in which the fighter attacks ends with a save."""
    gm, bob = join_gm(table), table.join("bob")
    use_rules(gm, "levels", "tiredness", levels={"free_rounds": 0, "dc": 15})
    own_dice(gm)
    gm.begin_combat("fighter", "ogre")
    return gm, bob


def exert(gm, bob):
    bob.attack("fighter")
    gm.next_turn()
    settle(gm)


def said(client, words):
    return sum(words in message.content for message in announcements(client))


def answer(client, question, total):
    script = """await new Roll(String(total)).toMessage({
        speaker: ChatMessage.getSpeaker({ actor: actor("fighter") }), flags: { winded: { answers: { question } } },
    })"""
    client.run(script, question=question, total=total)
    client.table.sync()


def asked(client):
    return client.run("return game.messages.contents.flatMap(({ flags }) => flags.winded?.asks?.id ?? [])")


@pytest.mark.parametrize("setup", [(14, "dnd5e-6"), (13, "dnd5e-5.2"), (14, "pf2e"), (14, "generic")], ids=str)
def test_the_hosts_roll_comes_to_what_windeds_own_would(open_table, setup):
    table = open_table(*setup)
    gm, bob = long_fight(table)
    if table.system == "generic":
        gm.set_setting("lessons", D20_IS_MELEE)
    send(gm, "set", actor="fighter", rule="tiredness", value=4)
    exert(gm, bob)
    sheet = [event for event in recorded(table, "actor") if event["actor"] == gm.uuid("fighter")][-1]["sheet"]
    bonus = sheet.get("con_save", 0) - 1.5
    gm.next_turn()
    roll(bob, 2)
    expect_condition(gm, "fighter", level=1)
    bob.wait_for(lambda: said(bob, f"CON save of {2 + bonus:g}, rolled at the table, against 15, failed"))
    expect(prompts(bob)).to_have_count(0)
    assert ("included" in recorded(table, "roll")[0]) == (table.system != "generic")
    assert len(recorded(table, "attack", "action")) == 1
    if table.system == "pf2e":
        bob.do("heroPoint", "fighter", 20)
        expect_condition(gm, "fighter", level=0)
    command(table, "replay", "--check")


def test_a_prompt_is_posted_once_follows_its_turn_and_is_answered_once_by_an_owner(table):
    gm, bob = long_fight(table)
    alice, second = table.join("alice"), join_gm(table, "gm2", "watching")
    exert(gm, bob)
    expect(prompts(bob)).to_have_count(1)
    expect(prompts(alice)).to_have_count(0)
    (question,) = asked(bob)
    gm.previous_turn()
    expect(prompts(bob)).to_have_count(0)
    gm.next_turn()
    expect(prompts(bob)).to_have_count(1)
    gm.close()
    wait_for_link(second, "driving")
    second.reload()
    wait_for_link(second, "driving")
    answer(alice, question, 20)
    settle(second)
    assert (asked(bob), recorded(table, "roll")) == ([question], [])

    bob.run("Hooks.once('dnd5e.preRollSavingThrow', () => false)")
    roll(bob, 20)
    second.close()
    roll(bob, 1)
    prompts(bob).click()
    warned(bob, "rolled that already")
    answer(bob, question, 20)
    reopen(gm)
    expect_condition(gm, "fighter", level=1)
    bob.wait_for(lambda: said(bob, "does not count"))
    expect(prompts(bob)).to_have_count(0)

    (counted,) = recorded(table, "roll")
    send(gm, "undo", event=counted["id"])
    expect(prompts(bob)).to_have_count(1)
    click(gm, "Roll for them")
    expect(prompts(bob)).to_have_count(0)
    command(table, "replay", "--check")


def test_a_pause_takes_the_prompts_away_until_it_ends(table):
    gm, bob = long_fight(table)
    exert(gm, bob)
    expect(prompts(bob)).to_have_count(1)
    set_mode(gm, "paused")
    expect(prompts(bob)).to_have_count(0)
    set_mode(gm, "on")
    roll(bob, 2)
    expect_condition(gm, "fighter", level=1)


def test_a_march_asks_each_player_once_and_automatic_asks_nobody(table):
    gm, bob = join_gm(table), table.join("bob")
    use_rules(gm, "tiredness")
    send(gm, "actor", actor="fighter", profile={"stamina": 30})
    march = {"actors": ["fighter"], "activity": "light", "hours": 8}
    assert "questions" not in send(gm, "spend", **march)
    own_dice(gm)
    send(gm, "spend", **march)
    expect(prompts(bob)).to_have_count(1)
    load_dice(bob, 3)
    prompts(bob).click()
    bob.wait_for(lambda: recorded(table, "roll"))
    assert recorded(table, "roll")[0]["total"] == 30 + 3 + 3 - 7


def test_a_death_waits_for_the_gm_across_a_reload_and_is_then_announced(table):
    gm, bob = join_gm(table), table.join("bob")
    use_rules(gm, "levels")
    gm.set_setting("chat", "all")
    send(gm, "strain", actor="fighter", rule="levels", amount=6)
    warned(gm, "Apply or Spare")
    table.bridge.restart()
    gm.reload()
    wait_for_link(gm, "driving")
    assert condition(bob, "fighter")["statuses"] == ["unconscious"]
    assert not any(said(bob, words) for words in ("Dead", "die", "→ 6"))
    click(gm, "Spare")
    expect(tab(gm).get_by_role("button", name="Apply", exact=True)).to_have_count(0)
    send(gm, "strain", actor="fighter", rule="levels", amount=1)
    click(gm, "Apply")
    expect_condition(bob, "fighter", statuses=["dead"])
    bob.wait_for(lambda: said(bob, "Now Dead"))
    command(table, "replay", "--check")


def test_a_roll_from_a_prompt_cannot_be_taught_as_a_deed(open_table):
    gm, bob = long_fight(open_table())
    exert(gm, bob)
    expect(open_menu(gm, last_card(gm))).to_be_visible()
    gm.page.keyboard.press("Escape")
    answer(bob, "any", 12)
    settle(gm)
    counts_as = open_menu(gm, last_card(gm))
    expect(gm.page.get_by_role("menuitem", name="Delete")).to_be_visible()
    expect(counts_as).to_have_count(0)
