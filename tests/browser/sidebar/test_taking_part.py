"""Prices, players' own buttons, the token HUD and old figures, from a player's page."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.sidebar.tab import Tab, press
from tests.browser.winded import (
    condition,
    cut_link,
    expect_condition,
    join_gm,
    mend_link,
    recorded,
    send,
    set_mode,
    settle,
    strain,
    use_rules,
)

RELAY = "(await import('/foundry/relay.mjs')).relay"


def request(client, id_="a" * 16, who="wizard", kind="control", **details):
    """Sends what any script in a player's console could, and returns the answer."""
    message = {"id": id_, "kind": kind, "key": client.uuid(who), "details": details, "userId": "gm".ljust(16, "0")}
    script = """
        const answer = new Promise((hear) => game.socket.on("module.winded", (r) => r.id === message.id && hear(r)));
        game.socket.emit("module.winded", message);
        const { parse, plain } = await import("/modules/winded/scripts/phrases.mjs");
        return plain(parse(JSON.stringify(await answer)));
    """
    return client.run(script, message=message)


def begin_fireball(client):
    client.run("""
        const { ActivityUsageDialog } = await import("/dnd5e/usage-dialog.mjs");
        const [activity] = actor("wizard").items.getName("Fireball").system.activities.contents;
        await new ActivityUsageDialog(activity).render({ force: true });
    """)


def test_a_forged_malformed_repeated_or_flooding_request_changes_nothing(gm):
    second_gm = join_gm(gm.table, "gm2", "watching")
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "fighter", "ogre")
    gems = {"control": "gems", "values": {"gems": 2}}
    for junk in (None, 7, "x", [], {"id": {}}, {"id": "card:cast", "kind": "control"}, {"restarted": True}):
        alice.run("game.socket.emit('module.winded', junk)", junk=junk)
    for who in ("fighter", "ogre"):
        for kind in ("control", "prices", "preview"):
            assert "of your own" in request(alice, who=who, kind=kind, **gems)["error"]
    assert "of your own" in request(alice, kind="constructor")["error"]
    assert "does not ask for" in request(alice, control="gems", values={"gems": 1, "dice": [1]})["error"]
    assert "set.points" in request(alice, control="set.points", values={"value": 0})["error"]
    gm.set_setting("closed", ["join"])
    assert "closed" in request(alice, control="join")["error"]
    assert recorded(gm.table, "gems", "set", "join") == []

    # The limit goes by the GM's clock, which stands still from here.
    gm.run("const later = Date.now() + 60_000; Date.now = () => later")
    answers = [request(alice, **gems) for _ in range(7)]
    assert [answer.get("error", "")[:8] for answer in answers] == [""] * 5 + ["Too many"] * 2
    (event,) = recorded(gm.table, "gems")
    assert event["id"] == f"player:{alice.run('return game.user.id')}:{'a' * 16}"
    assert not second_gm.run(f"return {RELAY}.emitted.length")


def test_a_player_learns_nothing_of_an_npc_through_a_preview(gm):
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "ogre")
    strain(gm, "ogre", 99)
    pool = {"type": "communion", "kind": "communion", "masters": [gm.uuid("wizard")], "slaves": [gm.uuid("ogre")]}
    gm.run("await game.modules.get('winded').api.send(pool)", pool=pool)
    expect(Tab(gm).unfold("wizard", "What it would cost")).to_contain_text("Ogre will fall unconscious.")
    expect(Tab(alice).row("wizard")).to_contain_text("Fireball: +7, to 7")
    expect(Tab(alice).root).not_to_contain_text("Ogre")
    preview = "return game.modules.get('winded').api.preview({...event, actor: actor(who)})"
    for event in ({"type": "cast", "level": 3}, {"type": "attack", "target": gm.uuid("ogre"), "hit": True}):
        assert gm.uuid("ogre") in str(gm.run(preview, event=event, who="wizard"))
        assert gm.uuid("ogre") not in str(alice.run(preview, event=event, who="wizard"))
    with pytest.raises(Error, match="of your own"):
        alice.run(preview, event={"type": "attack"}, who="ogre")


def test_a_gms_own_rules_show_in_the_prices(gm):
    bob = gm.table.join("bob")
    gm.begin_combat("fighter", "ogre")
    prices = Tab(bob).row("fighter").locator(".winded-prices li")
    expect(prices).to_have_text(["Longsword: +6, to 6", "Longbow: no cost"])
    rows = [{"kind": "use", "item": item, "rule": "points", "amount": 2} for item in ("Dodge", "Longsword")]
    send(gm, "options", rules=["points"], rows=rows)
    expect(prices).to_have_text(["Longsword: +8, to 8", "Longbow: no cost", "Dodge: +2, to 2"])
    bob.use("fighter", "Dodge")
    expect_condition(bob, "fighter", points=2)


def test_the_gm_closes_a_control_and_a_double_click_counts_once(gm, tab):
    use_rules(gm, "levels")
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "ogre")
    recover = Tab(alice).row("wizard").get_by_role("button", name="Recover action")
    recover.dblclick()
    expect_condition(alice, "wizard", level=1)
    tab.go("Setup").get_by_label("Recover action").uncheck()
    expect(recover).to_have_count(0)
    assert len(recorded(gm.table, "strain")) == 1
    tab.root.get_by_label("Recover action").check()
    expect(recover).to_have_count(1)


def test_while_the_bridge_is_slow_each_characters_click_counts_once(gm):
    use_rules(gm, "levels")
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "cleric", "ogre")
    rows = [Tab(alice).row(who) for who in ("wizard", "cleric")]
    for row in rows:
        expect(row).to_contain_text("Recover action")
    settle(gm)
    gm.wire(hold=True)
    for row in (*rows, rows[0]):
        press(row, "Recover action")
        expect(row).to_contain_text("waiting to be counted")
    gm.wire(hold=False)
    expect(Tab(alice).root).not_to_contain_text("waiting to be counted")
    assert [event["actor"] for event in recorded(gm.table, "strain")] == [gm.uuid("wizard"), gm.uuid("cleric")]


@pytest.mark.parametrize("user", ["alice", "gm"])
def test_the_price_in_an_open_casting_dialog_follows_play(table, user):
    gm = join_gm(table)
    caster = gm if user == "gm" else table.join(user)
    gm.begin_combat("wizard", "fighter", "ogre")
    send(gm, "communion", kind="communion", masters=["wizard"], slaves=["fighter"])
    send(gm, "set", actor="wizard", rule="points", value=90)
    caster.run("ui.settings.activate()")
    begin_fireball(caster)
    price = caster.page.locator(".activity-usage .winded-price")
    # It costs 30 / 3 + 3, of which a slave pays half. Two gems make it 30 / 5 + 3.
    expect(price).to_contain_text("Fireball: +7, to 97")
    request(table.join("bob"), who="fighter", control="leave", values={})
    expect(price).to_contain_text("Fireball: +13, to 103")
    expect(price).to_contain_text("unconscious")
    send(gm, "gems", actor="wizard", gems=2)
    expect(price).to_contain_text("Fireball: +9, to 99")

    gm.run("ui.winded.activate()")
    cut_link(gm)
    expect(price).not_to_contain_text("Fireball")
    mend_link(gm)
    expect(price).to_contain_text("Fireball: +9, to 99")
    caster.cast("wizard", "Fireball")
    expect_condition(caster, "wizard", points=99)


def test_a_refused_ask_is_shown_where_its_answer_would_be_until_it_is_answered(table):
    gm, alice = join_gm(table), table.join("alice")
    use_rules(gm, "points")
    gm.begin_combat("wizard", "ogre")
    # The bridge refuses an ask that has a field of which it does not know.
    gm.run("""
        const { send } = WebSocket.prototype;
        globalThis.spoils = /"what":"(prices|profile|sessions)"/;
        WebSocket.prototype.send = function (frame) {
            send.call(this, globalThis.spoils ? frame.replace(spoils, '$&,"spoiled":1') : frame);
        };
    """)
    strain(gm, "wizard", 1)
    begin_fireball(alice)
    places = [Tab(alice).row("wizard"), alice.page.locator(".winded-price"), Tab(gm).unfold("wizard", "Profile")]
    for place in places:
        expect(place).to_contain_text("spoiled")
    expect(Tab(gm).row("wizard").get_by_role("alert").filter(has_text="spoiled")).to_have_count(2)
    places[-1] = Tab(gm).go("Setup").locator(".winded-sessions")
    expect(places[-1]).to_contain_text("spoiled")

    gm.run("globalThis.spoils = null")
    strain(gm, "wizard", 1)
    for place in places:
        expect(place).not_to_contain_text("spoiled")
    expect(places[1]).to_contain_text("Fireball: +13, to 15")


def test_a_turn_asks_nothing_of_foundry_for_a_tab_that_is_out_of_sight(gm):
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "ogre")
    expect(Tab(alice).row("wizard")).to_contain_text("Fireball: +13, to 13")
    alice.run("ui.settings.activate()")
    gm.next_turn()
    settle(gm)
    before = [client.run(f"return {RELAY}.emitted.length") for client in (gm, alice)]
    alice.cast("wizard", "Fireball")
    expect_condition(alice, "wizard", points=13)
    # A timer set now runs after any redraw that is already on its way.
    alice.run("await new Promise((done) => setTimeout(done, 200))")
    assert [client.run(f"return {RELAY}.emitted.length") for client in (gm, alice)] == before
    alice.run("ui.winded.activate()")
    expect(Tab(alice).row("wizard")).to_contain_text("Fireball: +13, to 26")


def test_the_tab_says_when_its_figures_are_old_and_shows_them_under_score_only(gm):
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "ogre")
    root, row = Tab(alice).root, Tab(alice).row("wizard")
    set_mode(gm, "score")
    strain(gm, "wizard", 195)
    expect(row.locator(".winded-value")).to_have_text("195")
    expect(root).to_contain_text("only keeps score")
    expect(row).to_contain_text("Fireball: +5, to 200")
    expect(row).not_to_contain_text("take 1 damage")
    alice.expect("wizard", effects=[], flags=lambda flags: flags["winded"]["values"]["points"] == 195)
    expect(root).not_to_contain_text("are old")

    cut_link(gm)
    expect(root).to_contain_text("These figures are old. The GM's Winded bridge is not connected.")
    expect(row.locator(".winded-value")).to_have_text("195")
    expect(row).not_to_contain_text("Fireball")
    mend_link(gm)
    expect(row).to_contain_text("Fireball")
    set_mode(gm, "paused")
    expect(root).to_contain_text("These figures are old. The GM has paused Winded.")
    gm.close()
    expect(root).to_contain_text("These figures are old. No GM is connected.")


@pytest.mark.parametrize(
    ("generation", "system"), [(13, "dnd5e-5.3"), (14, "dnd5e-6"), (14, "pf2e")], ids=["5.3", "6", "pf2e"]
)
def test_every_listed_price_is_what_the_card_then_costs(open_table, generation, system):
    gm = join_gm(open_table(generation, system))
    alice = gm.table.join("alice")
    gm.begin_combat("wizard", "cleric", "ogre")
    for who in ("wizard", "cleric"):
        script = """
            const { request } = await import("/modules/winded/scripts/players/requests.mjs");
            const { plain } = await import("/modules/winded/scripts/phrases.mjs");
            return plain(await request("prices", actor(who).uuid));
        """
        prices = alice.run(script, who=who)["prices"]
        assert any(price.get("upcast") for price in prices) or (system, who) == ("pf2e", "wizard")
        for price in prices:
            name = alice.run("return actor(who).items.get(id).name", who=who, id=price["item"])
            if "level" in price:
                alice.cast(who, name, **({"level": price["level"]} if price.get("upcast") else {}))
            else:
                alice.attack(who, name)
            settle(gm)
            cost = condition(gm, who)["points"]
            assert (f": +{cost}, to {cost}" if cost else ": no cost") in price["text"]
            gm.next_round()
            send(gm, "set", actor=who, rule="points", value=0)
