"""Winded's chat cards, and the reasons that it keeps on actors, read in each viewer's own language."""

from playwright.sync_api import expect

from tests.browser.winded import announcements, join_gm, send, use_rules
from winded_rules.words.phrases import key_of

CHAT = "#chat-log .winded-announcement"
ONE_WORD = """
    const { has, localize } = game.i18n;
    game.i18n.has = (each) => each === key || has.call(game.i18n, each);
    game.i18n.localize = (each) => (each === key ? text : localize.call(game.i18n, each));
"""


def test_each_reader_has_their_own_words_and_what_a_player_writes_stays_text(table):
    gm, alice = join_gm(table), table.join("alice")
    alice.run(ONE_WORD, key=f"WINDED_BRIDGE.{key_of('Now {name} (was {was})')}", text="Jetzt {name}")
    use_rules(gm, "points")
    send(gm, "set", actor="wizard", rule="points", value=50)
    expect(alice.page.locator(CHAT)).to_contain_text("Jetzt Exposed")
    expect(gm.page.locator(CHAT)).to_contain_text("Now Exposed")
    assert "Now Exposed" in announcements(alice)[0].content
    alice.run("ui.winded.activate()")
    expect(alice.page.locator(".winded-reasons")).to_contain_text("Jetzt Exposed")

    post = "await ChatMessage.create({ content, flags: { winded: { says } } })"
    for says in ('{"text": ["<i>slanted</i>"]}', '{"parts": 3}', None):
        alice.run(post, content='<div class="winded-announcement">Stored</div>', says=says)
    expect(gm.page.locator(CHAT)).to_contain_text(["Now Exposed", "<i>slanted</i>", "Stored", "Stored"])
