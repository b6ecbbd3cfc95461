"""`winded demo`, as a newcomer meets it."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.bridge.process import BridgeProcess, environment, winded
from tests.browser.sidebar.tab import press


@pytest.fixture
def demo(tmp_path):
    command = winded("demo", "--port", 0, "--no-browser", "--data-dir", tmp_path)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment()) as demo:
        yield demo
        demo.terminate()


@pytest.fixture
def page(browser, demo):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(re.search(r"http://\S+", demo.stdout.readline())[0])
        expect(page.locator("#winded").get_by_role("status")).to_have_text("Connected", timeout=30_000)
        yield page


def test_the_page_opens_paired_and_a_fireball_tires_the_wizard(page):
    press(page, "Begin combat")
    expect(page.locator("#winded")).to_contain_text("Combat, round 1")
    press(page, "Fireball")
    wizard = page.locator(".winded-actor", has_text="Ilsabet Crow")
    expect(wizard.get_by_role("meter")).to_have_attribute("aria-valuetext", "13, Winded")


def test_a_roll_can_be_private_the_clock_goes_back_and_a_double_click_is_one_rest(page):
    page.get_by_role("button", name="Short rest").dblclick()
    expect(page.locator("#practice-bar time")).to_have_text("Day 1, 09:00:00")
    expect(page.locator(".chat-message", has_text="Short Rest")).to_have_count(4)
    press(page, "\N{MINUS SIGN}1 hour")
    expect(page.locator("#practice-bar time")).to_have_text("Day 1, 08:00:00")

    page.get_by_label("Who sees your rolls").select_option("blind")
    press(page, "Begin combat")
    press(page, "Fireball")
    expect(page.locator(".chat-message.whisper", has_text="Now Winded")).to_have_count(1)


def test_a_double_click_begins_one_combat(page):
    page.get_by_role("button", name="Begin combat").dblclick()
    press(page, "Fireball")
    expect(page.locator(".chat-message", has_text="Now Winded")).to_have_count(1)
    assert page.evaluate("game.combats.size") == 1


def test_its_key_does_not_open_the_real_bridge_on_the_same_folder(page, tmp_path):
    key = page.evaluate("game.settings.get('winded', 'key')")
    with BridgeProcess(tmp_path) as bridge:
        assert "Wrong pairing key" in bridge.connect().exchange(bridge.hello(token=key))["message"]


def test_the_table_stays_in_place_and_says_how_things_stand(page, demo):
    press(page, "Begin combat")
    press(page, "Previous")
    expect(page.locator("#practice-tracker h2")).to_have_text("Before round 1")
    press(page, "Begin combat")
    press(page, "Ray of Sickness")
    expect(page.locator(".winded-actor", has_text="Skeleton").locator(".winded-value")).to_have_text("3")  # 10 / 3

    wizard = page.get_by_role("article", name="Ilsabet Crow")
    fireball = wizard.get_by_role("button", name="Fireball")
    place = fireball.bounding_box()
    page.locator(".winded-actor", has_text="Ilsabet Crow").get_by_role("button", name="+5").click(click_count=20)
    expect(wizard.locator("dl")).to_contain_text(re.compile(r"Speed\s+0"))
    expect(wizard.locator(".effects li", has_text="Unconscious")).to_have_count(1)
    assert fireball.bounding_box() == place

    page.set_viewport_size({"width": 683, "height": 800})
    assert page.locator("#practice-scene").bounding_box()["width"] > 250

    typed = f"ws://localhost:{page.evaluate('location.port')}"
    page.evaluate("address => game.settings.set('winded', 'address', address)", typed)
    page.reload()
    expect(page.locator("#winded").get_by_role("status")).to_have_text("Connected", timeout=30_000)
    assert page.evaluate("game.settings.get('winded', 'address')") == typed

    demo.terminate()
    expect(page.locator("#practice-stopped")).to_contain_text("this game is over")
    expect(page.locator("#winded")).to_be_hidden()


@pytest.mark.matrix  # It needs npm.
def test_the_table_can_show_the_built_in_bridge(browser, packaged_module):
    # This takes the module that the other tests have packaged already.
    script = f"""from pathlib import Path
from winded_bridge.cli import main
from winded_bridge.packaging import files, module
module.packaged = lambda source: files.read_folder(Path({str(packaged_module)!r}))
main(["demo", "--built-in", "--port", "0", "--no-browser"])"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True, env=environment()) as demo:
        try:
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(re.search(r"http://\S+", demo.stdout.readline())[0])
                expect(page.locator("#winded").get_by_role("status")).to_have_text("Running", timeout=30_000)
                press(page, "Begin combat")
                expect(page.locator("#winded")).to_contain_text("Combat, round 1")
        finally:
            demo.terminate()
