"""The Fatigue tab, worked by its labels as a GM would."""

from tests.browser import winded


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def field(within, label):
    return within.locator(f"label.winded-field:has(> span:text-is('{label}')) > :is(input, select)")


def unfold(within, summary):
    """Opens the part that is folded under these words, unless it is open."""
    found = within.locator("summary", has_text=summary).first
    if not found.evaluate("element => element.parentElement.open"):
        found.click()


def choose_rules(page, preset=None, ticks=None):
    """Picks a preset and ticks or unticks rule sets under Rules, and puts that in force."""
    if preset:
        fill(page, {"Preset": preset})
    for label, is_on in (ticks or {}).items():
        page.get_by_role("checkbox", name=label).first.set_checked(is_on)
    press(page.locator("[data-key=unsaved]"), "Play with these")


def copied(client, within, button):
    """Clicks a button, and returns the text that it gives the clipboard."""
    client.run("addEventListener('copy', () => (globalThis.copied = getSelection().toString()), { once: true })")
    press(within, button)
    return client.run("return globalThis.copied")


def fill(form, values):
    """Text is typed or chosen; a list ticks those names in the group of that label."""
    for label, value in values.items():
        if isinstance(value, list):
            for name in value:
                form.get_by_role("group", name=label).get_by_label(name).check()
        elif field(form, label).evaluate("element => element.tagName") == "SELECT":
            field(form, label).select_option(label=value)
        else:
            field(form, label).fill(str(value))


def submit(within, button, values=None):
    form = within.get_by_role("form", name=button, exact=True)
    fill(form, values or {})
    press(form, button)


class Tab:
    def __init__(self, client, root=None):
        self.client = client
        self.root = root or winded.tab(client)

    def go(self, page):
        press(self.root.get_by_role("navigation"), page)
        return self.root.locator(f".winded-body[data-key='{page}']")

    def row(self, who):
        return self.root.locator(f".winded-actor[data-key='{self.client.uuid(who)}']")

    def open(self, who):
        """The actor's row, with its panel open."""
        self.go("Roster")
        name = self.row(who).locator(".winded-name")
        if name.get_attribute("aria-expanded") == "false":
            name.click()
        return self.row(who)

    def control(self, who, label, values=None):
        row = self.open(who)
        fill(row, {"Something else": label})
        submit(row, f"Apply: {label}", values)

    def unfold(self, who, section):
        details = self.open(who).locator("details", has=self.client.page.get_by_text(section, exact=True))
        if details.get_attribute("open") is None:
            details.locator("summary").first.click()
        return details

    def download(self, button):
        page = self.go("Setup")
        unfold(page, "Other downloads")
        with self.client.page.expect_download() as started:
            press(page, button)
        return started.value

    def entry(self, title):
        """The newest entry of History whose title holds this."""
        entries = self.go("History").locator(".winded-entry")
        return entries.filter(has=self.client.page.locator(".winded-title", has_text=title)).first
