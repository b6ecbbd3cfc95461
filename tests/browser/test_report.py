from tests.bridge.replay.command import HEADER, named, output, strain, write_lines

NAME = "Underboughington"


def test_the_report_fits_a_phone_and_breaks_no_name(browser, tmp_path):
    session = write_lines(tmp_path / "evening.jsonl", [HEADER, named("ann", NAME), strain(60)])
    output("replay", session, "--html", tmp_path / "report.html", "--preset", "d20", "--runs", 2)
    with browser.new_context(viewport={"width": 320, "height": 600}) as phone:
        page = phone.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        names = page.locator(".summary").get_by_role("link", name=NAME)
        assert names.evaluate_all("links => links.map((link) => link.getClientRects().length)") == [1, 1]
        overflow = "(parts) => parts.map((part) => part.scrollWidth - part.clientWidth)"
        assert page.locator("html, .scroll:has(.summary)").evaluate_all(overflow) == [0, 0, 0]
