"""A player's own dice at a test table."""

from tests.browser.winded import settle


def own_dice(gm):
    gm.set_setting("dice", "own")
    settle(gm)


def prompts(client):
    """The buttons of the prompts in this browser's chat."""
    return client.page.locator("#chat-log .winded-roll-button")


def load_dice(client, face):
    """Every die that this browser rolls from now on shows this face."""
    client.run("Roll.prototype.evaluate = async function () { return this._land(face); }", face=face)


def roll(client, face):
    load_dice(client, face)
    prompts(client).first.click()
