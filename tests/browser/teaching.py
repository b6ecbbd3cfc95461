"""Teaching Winded a chat card, as a GM does: by its right-click menu."""

from playwright.sync_api import expect

from tests.browser.winded import settle

# What the stand-in's plain systems post for an attack.
D20_IS_MELEE = [{"card": "", "as": "melee", "like": [["type", "base"], ["dice", "d20"]], "after": 0}]


def last_card(client):
    return [message.id for message in client.chat() if message.alias != "Winded"][-1]


def open_menu(client, card):
    client.page.locator(f'#chat-log [data-message-id="{card}"]').click(button="right")
    return client.page.get_by_role("menuitem", name="Counts as…")


def open_dialog(gm, card=None):
    open_menu(gm, card or last_card(gm)).click()
    return gm.page.get_by_role("dialog")


def confirm(gm, dialog, *, waits=True):
    before = gm.setting("lessons")
    dialog.get_by_role("button", name="Count it so").click()
    expect(dialog).to_have_count(0)
    gm.wait_for(lambda: gm.setting("lessons") != before)
    if waits:
        settle(gm)


def choose(dialog, **choices):
    """Each name is the start of a list's label."""
    for label, text in choices.items():
        dialog.locator(f'[data-key="{label}"] select').select_option(label=text)


def teach(gm, meaning, card=None, *, alike=False, waits=True, **choices):
    """The latest card by default."""
    dialog = open_dialog(gm, card)
    choose(dialog, As=meaning, **choices, **({"For": "All like it, from now on"} if alike else {}))
    confirm(gm, dialog, waits=waits)
