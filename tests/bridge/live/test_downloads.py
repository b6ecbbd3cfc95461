import re

import pytest

from tests.bridge.report.test_report import charts, drawn_values
from winded_bridge.live.asks.sessions import PAGE_SESSIONS


def evening(core, amount, peer="gm"):
    core.offer("strain", peer, actor="ann", rule="points", amount=amount)
    core.offer("ask", peer, what="new_session")


def test_the_list_is_of_this_worlds_sessions_newest_first_and_paged(core):
    core.join()
    core.join("other", world="other")
    assert core.ask("sessions") == {"sessions": [], "older": False}
    evening(core, 99, "other")
    for _ in range(PAGE_SESSIONS + 1):
        evening(core, 1)
    core.play("actor", actor="ann", name="Only a sheet")
    first = core.ask("sessions")
    second = core.ask("sessions", pages=2)
    assert [each["number"] for each in first["sessions"]] == list(range(PAGE_SESSIONS + 2, 2, -1))
    assert (first["older"], second["sessions"][:PAGE_SESSIONS]) == (True, first["sessions"])
    assert ([each["number"] for each in second["sessions"][PAGE_SESSIONS:]], second["older"]) == ([2], False)


@pytest.mark.parametrize("what", ["report", "session_file", "what_if", "party_report"])
def test_another_worlds_session_is_not_handed_out(core, what):
    core.join()
    core.join("other", world="other")
    evening(core, 99, "other")
    assert core.offer("ask", what=what, session=1)["message"] == "This world has no session 1."
    assert "Nothing has been recorded" in core.offer("ask", what=what)["message"]


def test_an_older_session_gives_its_file_its_report_and_a_what_if(core):
    core.join()
    core.play("options", rules=["points"], options={"points": {"exposed_at": 30}})
    evening(core, 41)
    evening(core, 7)
    assert re.findall(r'"type":"strain".*?"amount":(\d+)', core.ask("session_file", session=1)["text"]) == ["41"]
    assert "Fatigue +41" in core.ask("report", session=1)["text"]
    what_if = core.ask("what_if", session=1, rules={"rules": ["points"], "options": {"points": {"unconscious_at": 40}}})
    assert what_if["name"].endswith("-session-1-what-if.html")
    assert re.findall(r'class="ending">(\w+)', what_if["text"]) == ["Exposed", "Unconscious"]
    assert "Fatigue points: Unconscious at 100 → 40" in what_if["text"]
    # The edited rules take the place of the evening's, whole.
    assert "Exposed 50" in what_if["text"]


def fight(core, foe, name, word, number):
    """An evening whose every secret is one of these, and in which the party fares the same whatever they are."""
    rage = {"kind": "status", "status": word, "then": "no_penalties"}
    core.play("options", rules=["points"], options={"points": {"tireless_types": [word]}}, rows=[rage])
    core.play("actor", actor=foe, name="Ann")
    core.play("actor", actor="ann", name="Ann", sheet={"statuses": [word]})
    core.play("turn", combat=word, round=1, actor=foe, combatants=[foe, "ann"])
    core.play("actor", actor=foe, name=name)
    core.play("strain", actor="ann", rule="points", amount=60, reason=f"{name}'s {word}", by=foe)
    core.play("attack", actor="ann", target=foe, item=word)
    core.play("cast", actor="ann", level=0, name=word)
    for _ in range(number % 5):
        core.play("attack", actor=foe, target="ann", hit=True, item=word)
    core.play("strain", actor=foe, rule="points", amount=number)
    core.send({"type": "communion", "id": word, "kind": "sabbath", "name": word, "masters": [foe], "slaves": ["ann"]})
    core.play("turn", combat=word, round=2, actor=foe, combatants=[foe, "ann"])
    core.play("combat_end", combat=word)
    core.play("turn", combat=f"{word} alone", round=number, actor=foe, combatants=[foe])
    core.play("combat_end", combat=f"{word} alone")
    core.play("spend", actors=[foe], activity="sleep", hours=number)
    core.play("spend", actors=["ann", foe], activity="light", hours=2)
    core.play("forget", actor=foe)
    pages = core.ask("party_report", known=["ann"]), core.ask("report")
    core.play("forget", actor="ann")
    core.ask("new_session")
    return pages


def test_the_players_report_holds_nothing_of_any_foe_and_no_deed_or_roll(core):
    core.join()
    secrets = "Actor.xyzzy", "Vecna", "plugh", 173
    shared, full = fight(core, *secrets)
    assert all(str(secret) in full["text"] for secret in secrets[1:])
    everything = shared["name"] + re.sub(r"#[0-9a-f]{6}", "", shared["text"])
    shown = re.sub(r"<style>.*?</style>|<[^>]*>", " ", shared["text"], flags=re.DOTALL)
    assert not re.search("xyzzy|vecna|plugh|#2|2d6", everything, re.IGNORECASE)
    assert not re.search(r"\b173\b", shown)
    assert re.search(r"Ann\s+66\s+Fatigue points", shown)
    # The peak, the round's recovery, and the end of the fight.
    assert drawn_values(charts(shared["text"])[0]) == [0, 66, 65, 0]

    other, _ = fight(core, "Actor.other", "Lich", "frotz", 91)
    undated = [re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "", page["text"]) for page in (shared, other)]
    assert undated[0] == undated[1]


HEAT = {"rules": ["points"], "rows": [{"kind": "circumstance", "circumstance": "Heat", "then": "costs_double"}]}


def swing(core):
    core.play("turn", combat="c", round=1, actor="ann", combatants=["ann"])
    core.play("attack", actor="ann")


def test_a_what_if_tries_a_new_circumstance_as_switched_on_and_says_so(core):
    core.join()
    swing(core)
    page = core.ask("what_if", rules=HEAT)["text"]
    (chart,) = charts(page)
    assert (drawn_values(chart), drawn_values(chart, run=1)) == ([0, 3], [0, 6])
    assert "Heat was never switched on in this session" in page


def test_a_circumstance_that_was_played_stays_as_it_was_switched(core):
    core.join()
    swing(core)
    core.play("options", **HEAT)
    core.play("circumstance", name="Heat")
    core.play("cast", actor="bob", level=1)
    page = core.ask("what_if", rules=HEAT)["text"]
    ann = next(chart for chart in charts(page) if " of ann " in chart.get("aria-label"))
    assert (drawn_values(ann, run=1), "never switched" in page) == ([0, 3], False)


def test_preparing_the_next_morning_leaves_the_evening_the_latest_and_its_heroes_in_it(core):
    core.join()
    core.play("options", **HEAT)
    core.play("actor", actor="ann", name="Annabel", sheet={"player": True})
    core.play("clock", now=0, was=-3600, actors=["ann"])
    evening(core, 41)
    core.play("circumstance", name="Heat")
    core.play("forget", actor="ann")
    assert len(core.ask("sessions")["sessions"]) == 1
    assert "Annabel" in core.ask("party_report", known=[])["text"]
