"""What "Check this world" says of chat, and what its report leaves out."""

import pytest
from playwright.sync_api import expect

from tests.browser.sidebar.tab import Tab, copied, press
from tests.browser.table import KEY
from tests.browser.winded import join_gm


def test_the_first_run_card_offers_it_and_the_report_names_nobody(table):
    gm = join_gm(table)
    gm.run("for (let n = 0; n < 20; n++) await ChatMessage.create({ content: `<h3>Chatter &lt;b&gt;${n}</h3>` })")
    gm.cast("wizard", "Fireball")
    gm.attack("fighter", "Longsword")
    names = [gm.actor(who).name for who in ("wizard", "fighter", "goblin1")] + ["Fireball", "Longsword", KEY]
    gm.run(
        """
        const host = (await import("/modules/winded/scripts/adapters/index.mjs")).adapter();
        const { read } = host;
        host.read = (card, ...rest) => {
            if (card.content.includes(";19")) throw new Error(`Odd: ${names.join(" ")} https://my.host/game`);
            return read(card, ...rest);
        };
        (await import("/modules/winded/scripts/trouble.mjs")).troubles.set(actor("wizard"), `Lost ${names[0]}`);
        ui.winded.activate();
        """,
        names=names,
    )
    root = Tab(gm).root
    press(root.locator(".winded-first-run"), "Check this world")

    findings = root.locator(".winded-findings")
    expect(findings.get_by_role("status")).to_have_text("Failed: 1.")
    cards = findings.locator("> ul").last.locator("li")
    expect(cards).to_have_count(20)
    expect(cards).to_contain_text([": melee attack", ": cast at level 3", "Odd: ", "Chatter <b>: counts as nothing"])

    report = copied(gm, findings, "Copy report")
    assert not [secret for secret in [*names, "my.host", "Chatter"] if secret in report]
    for line in ["dnd5e 6.", "): cast at level 3", "): Error: Odd: …", "Actor: Lost …"]:
        assert line in report
    assert "ranged weapon attack" in report
    assert "rwak" not in report

    gm.run("document.execCommand = () => false")
    with gm.page.expect_download() as started:
        press(findings, "Copy report")
    assert started.value.path().read_text(encoding="utf-8") == report
    assert [("is copied" in text, "would not copy" in text) for text in gm.notifications() if "report" in text] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize("system", ["wfrp4e", "wfrp-conditions", "coc7"])
def test_with_no_bridge_and_no_paths_it_says_what_it_could_not_try(open_table, system):
    gm = open_table(13, system, bridge=False).join("gm")
    gm.run("ui.winded.activate()")
    page = Tab(gm).go("Setup")
    page.get_by_role("button", name="Check this world").dblclick()

    expect(page.locator(".winded-findings").get_by_role("status")).to_have_text("Nothing failed.")
    # Hit points and the five penalties.
    expect(page.locator(".winded-findings summary")).to_contain_text(["4 of 4 passed, 6 not tried"] * 7)
