"""Each user reads the tab in their own language."""

import json
import re
import shutil

import pytest
from playwright.sync_api import Error, expect

from tests import catalogue
from tests.browser import winded
from tests.browser.sidebar.tab import Tab, press
from tests.browser.winded import join_gm, send, settle, use_rules
from winded_rules import all_rule_sets

# This gives all the text in an element, whether it is folded away, read aloud or shown on hover.
# The numbers on a sheet are named by their paths, which are the game system's.
TEXTS = """root => [root, ...root.querySelectorAll(":not(datalist *, [value^='system.'])")].flatMap((element) => [
    ...["title", "aria-label", "aria-valuetext", "placeholder", "alt"].map((name) => element.getAttribute(name)),
    ...[...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE && node.data),
]).filter(Boolean)"""
NAMES = """
    const actors = [...game.actors, ...canvas.scene.tokens.contents.map(({ actor }) => actor)];
    const named = [...actors, ...actors.flatMap(({ items }) => items.contents), ...canvas.scene.tokens.contents];
    return [...named, ...Object.values(CONFIG.statusEffects)].map(({ name }) => game.i18n.localize(name));
"""
ROWS = [
    {"kind": "cast", "rule": "levels", "amount": 1, "lowest": 3, "save": "called", "dc": 10},
    {"kind": "stage", "rule": "points", "at": 10, "condition": "prone"},
]
# These are the game system's ids of creature types, and the word with which the browser joins a German list.
NOT_WINDEDS = ["undead", "construct", " und "]


def blotted(strings):
    if isinstance(strings, dict):
        return {key: blotted(each) for key, each in strings.items()}
    return re.sub(r"({[^}]*})|[A-Za-z]", lambda found: found[1] or "\N{FULL BLOCK}", strings)


def module_with_german_blotted_out(folder):
    shutil.copytree(catalogue.LANGUAGES.parent, folder)
    (folder / "lang/de.json").write_text(json.dumps(blotted(catalogue.read(catalogue.ENGLISH))))
    return folder


def each_option(chooser):
    for index in range(chooser.locator("option").count()):
        chooser.select_option(index=index)
        yield


def walk(gm):
    """Yields once for each thing that the GM's tab can show."""
    root = winded.tab(gm)
    Tab(gm).row("wizard").locator(".winded-name").click()
    yield from each_option(root.locator(".winded-panel select[data-live]").first)
    for page in root.locator("nav button").all():
        page.click()
        settle(gm)
        yield
        for way in root.locator(".winded-body[data-key=Time] button[aria-pressed]").all():
            way.click()
            yield
        if root.locator(".winded-own-rules").count():
            yield from each_option(root.locator(".winded-own-rules select[data-live]"))


def words_left(texts, names):
    known = re.compile("|".join(map(re.escape, sorted(names + NOT_WINDEDS, key=len, reverse=True))), re.IGNORECASE)
    return {text for text in texts if re.search("[A-Za-z]{2}", known.sub("", text))}


def test_no_word_is_left_when_the_language_file_is_blotted_out(open_table, tmp_path):
    table = open_table(module_folder=module_with_german_blotted_out(tmp_path / "winded"))
    gm, alice = join_gm(table, lang="de"), table.join("alice", lang="de")
    texts = set(winded.tab(gm).evaluate(TEXTS))
    send(gm, "options", rules=list(all_rule_sets().kinds), rows=ROWS)
    send(gm, "spend", actors=["wizard", "fighter"], activity="heavy", hours=10)
    gm.begin_combat("wizard", "fighter", "ogre")
    alice.cast("wizard", "Fireball")
    gm.next_turn()
    settle(gm)
    for _ in walk(gm):
        texts.update(winded.tab(gm).evaluate(TEXTS))
    winded.tab(gm).locator("nav button").nth(3).click()
    press(winded.tab(gm), blotted("New track…"))
    window = gm.page.locator(".winded-track-window").first
    for _ in each_option(window.locator("select[data-live]").first):
        texts.update(window.evaluate(TEXTS))

    alice.run("ui.winded.activate()")
    expect(winded.tab(alice).locator(".winded-prices").first).to_be_visible()
    texts.update(winded.tab(alice).evaluate(TEXTS))
    for card in alice.page.locator(".winded-announcement").all():
        texts.update(card.evaluate(TEXTS))
    winded.tab(gm).locator("nav button").nth(4).click()
    with gm.page.expect_download() as download:
        press(winded.tab(gm), blotted("Download report"))
    report = download.value.path().read_text(encoding="utf-8")
    assert '<html lang="de">' in report
    assert blotted("Peak fatigue") in report
    assert len(texts) > 300
    assert "\n".join(words_left(texts, gm.run(NAMES))) == ""


def test_a_player_has_their_own_language_whatever_the_gms(table):
    gm, alice = join_gm(table), table.join("alice", lang="de")
    use_rules(gm, "points")
    gm.begin_combat("wizard", "ogre")
    alice.cast("wizard", "Fireball")
    alice.run("ui.winded.activate()")
    row = Tab(alice).row("wizard")
    expect(row).to_contain_text("Fireball: 30 / 3 + 3 Belastung = 13")
    expect(row.locator(".winded-prices")).to_contain_text("Fireball: +13, auf 26")
    expect(Tab(gm).row("wizard")).to_contain_text("Winded")

    api = "const { api } = game.modules.get('winded');"
    assert alice.run(f"{api} return api.condition(actor('wizard')).tracks[0].name === 'Außer Atem'")
    with pytest.raises(Error, match="Spieler können nur dies vorab prüfen"):
        alice.run(f"{api} await api.preview({{ type: 'reset', actor: actor('wizard') }})")
