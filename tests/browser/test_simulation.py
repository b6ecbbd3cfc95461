"""Seeded play through dropped links, repeated frames, reloads and killed bridges ends as undisturbed play does.
So does play through changes of computer, restored worlds and journals, and duplicates.

WINDED_SIMULATIONS=20 tries more seeds. A failure prints its seed and its script.
"""

import json
import os
import random
import shutil
from pathlib import Path

import pytest

from tests.bridge.process import winded
from tests.browser.winded import (
    command,
    condition,
    cut_link,
    join_gm,
    mend_link,
    never_save,
    post,
    recorded,
    saved,
    settle,
    use_rules,
)

# These fields of an event differ from one run to the next.
INCIDENTAL = {"id", "outcome", "clicked"}
CAST = ("wizard", "fighter", "rogue", "ogre")
FAULTS = ("echo", "mute", "deaf", "down", "killed bridge", "closed tab", "reload", "reload while down")

# Dice are keyed by these ids, so both runs must give the same ones.
FIX_IDS = """
    const { fixedId } = await import("/foundry/world.mjs");
    globalThis.counts = counts;
    for (const type in counts) {
      Hooks.on(`preCreate${type}`, (made) => void made.updateSource({ _id: fixedId(`${type}${counts[type]++}`) }));
    }
"""


class Play:
    """What happens at the table. It is all done in a browser with no key, which the faults never touch."""

    def __init__(self, table):
        self.gm, self.hands = join_gm(table), table.join("gm2", key=None)
        self.hands.run(FIX_IDS, counts={"ChatMessage": 100, "Combat": 100})
        self.strains = 0
        use_rules(self.gm, "points", "levels", "tiredness", levels={"free_rounds": 1})
        self.hands.begin_combat(*CAST)

    def next_turn(self, _):
        self.hands.next_turn()

    def attack(self, who):
        # A 20 hits whether or not the penalties have reached the sheets yet.
        self.hands.attack(who, target="ogre", d20=20)

    def cast(self, _):
        self.hands.cast("wizard", "Fire Bolt")

    def move(self, who):
        self.hands.move(who)

    def next_round(self, _):
        self.hands.next_round()

    def step_back(self, _):
        self.hands.next_turn()
        self.hands.previous_turn()
        self.hands.attack("rogue")

    def strain(self, who):
        self.strains += 1
        post(self.gm, "strain", who, rule="points", amount=260, id=f"strain {self.strains}")

    def undo(self, _):
        event = {"type": "undo", "event": f"strain {self.strains}", "id": f"undo {self.strains}"}
        self.gm.run("game.modules.get('winded').api.send(event).catch(() => {})", event=event)

    def new_fight(self, _):
        self.hands.end_combat()
        self.hands.rest("fighter", "short")
        self.hands.wait_for(lambda: self.hands.setting("activity") == "idle")
        self.hands.set_setting("activity", "heavy")
        self.hands.advance_time(7200)
        self.hands.begin_combat(*CAST)


# With no GM's tab open, there is only what players do and chat or the tracker keeps.
BY_PLAYERS = {"next_turn": 8, "attack": 5, "cast": 2}
BY_ANYONE = BY_PLAYERS | {"move": 2, "next_round": 1, "step_back": 1, "strain": 4, "undo": 1, "new_fight": 1}


def script_for(seed):
    """Scenes, each a fault and the play that goes on during it."""
    chance, scenes = random.Random(seed), []
    for fault in chance.sample(FAULTS, len(FAULTS)):
        odds = BY_PLAYERS if fault in ("closed tab", "reload") else BY_ANYONE
        deeds = chance.choices(list(odds), list(odds.values()), k=chance.randint(3, 8))
        scenes.append((fault, [(deed, chance.choice(CAST)) for deed in deeds]))
    return scenes


def begin_fault(gm, fault):
    if fault in ("echo", "mute", "deaf"):
        gm.wire(**{fault: True})
    elif fault == "killed bridge":
        gm.table.bridge.kill()
    elif fault == "closed tab":
        gm.close()
    elif fault == "reload":
        gm.wire(mute=True)
        gm.reload()
    else:
        cut_link(gm)


def end_fault(gm, fault):
    if fault == "killed bridge":
        gm.table.bridge.start()
    elif fault == "closed tab":
        gm.open()
    elif fault == "reload while down":
        gm.reload()
    elif fault != "echo":
        cut_link(gm)
    mend_link(gm)


def seeded_table(open_table, seed):
    table = open_table(bridge=False)
    table.bridge.command = winded(prelude=f"import secrets; secrets.randbits = lambda _: {seed}")
    table.bridge.start()
    return table


def outcome(open_table, seed, *, disturbed):
    table = seeded_table(open_table, seed)
    play = Play(table)
    gm = play.gm
    for fault, steps in script_for(seed):
        if disturbed:
            print(f"Seed {seed}, {fault}: {steps}")
            begin_fault(gm, fault)
        for deed, who in steps:
            getattr(play, deed)(who)
        if disturbed:
            end_fault(gm, fault)
    settle(gm)

    conditions = {gm.uuid(who): condition(gm, who) for who in (*CAST, "cleric")}
    assert json.loads(command(table, "replay", "--json", "--check"))["actors"] == conditions
    sheets = [play.hands.actor(who) for who in CAST]
    journal = [event for event in recorded(table) if event["type"] != "actor"]
    for client in (gm, play.hands):
        client.close()
    return {
        "journal": [{field: event[field] for field in event.keys() - INCIDENTAL} for event in journal],
        "conditions": conditions,
        "actors": [(sheet.hp, sheet.ac, sheet.attack, sheet.speed, sheet.statuses) for sheet in sheets],
    }


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINDED_SIMULATIONS", 1))))
def test_the_actors_the_journal_and_a_replay_agree_with_undisturbed_play(open_table, seed):
    calm, stormy = (outcome(open_table, seed, disturbed=disturbed) for disturbed in (False, True))
    for part in calm:
        assert stormy[part] == calm[part], f"The {part} of seed {seed}"


class Travels(Play):
    """The same play, and the journeys that its world may make."""

    def __init__(self, table):
        super().__init__(table)
        self.table, self.bridge, self.world = table, table.bridge, "practice"
        use_rules(self.gm, "points", "levels", levels={"free_rounds": 1}, points={"points_per_damage": 4})
        # Near the top of the track, so that play costs hit points.
        for who in CAST:
            post(self.gm, "strain", who, rule="points", amount=197)
        saved(self.gm)

    def remember(self):
        settle(self.gm)
        self.backup, self.counts = self.table.backup(self.world), self.hands.run("return counts")
        self.bridge.stop()
        self.journal = shutil.copytree(self.bridge.data_dir, f"{self.bridge.data_dir}-{len(self.backup)}")
        self.bridge.start()
        mend_link(self.gm)

    def change_computer(self):
        self.gm.close()
        self.bridge = self.table.another_bridge()
        self.gm = join_gm(self.table, address=self.bridge.address, world=self.world)

    def restore_journal(self):
        self.bridge.stop()
        self.bridge.data_dir = Path(self.journal)
        self.bridge.start()
        cut_link(self.gm)
        mend_link(self.gm)

    def restore_world(self):
        self._load(self.backup, self.counts, self.world)

    def duplicate_world(self):
        self._load(self.table.backup(self.world), self.hands.run("return counts"), "copy")

    def _load(self, backup, counts, world):
        for client in (self.gm, self.hands):
            client.close()
        self.table.restore(backup, world)
        self.world = world
        for client in (self.gm, self.hands):
            client.open(world=world)
        self.hands.run(FIX_IDS, counts=counts)
        mend_link(self.gm)


JOURNEYS = ("change_computer", "restore_journal", "restore_world", "duplicate_world")


def outcome_of_travels(open_table, seed, *, disturbed):
    chance, play = random.Random(seed), Travels(seeded_table(open_table, seed))
    for journey in chance.sample(JOURNEYS, len(JOURNEYS)):
        deeds = chance.choices(list(BY_PLAYERS), list(BY_PLAYERS.values()), k=chance.randint(4, 6))
        steps, is_unsaved = [(deed, chance.choice(CAST)) for deed in deeds], chance.random() < 0.6
        if disturbed:
            print(f"Seed {seed}, {journey}, {is_unsaved=}: {steps}")
            if journey.startswith("restore"):
                play.remember()
            if is_unsaved:
                never_save(play.gm)
        if disturbed or journey != "restore_world":
            for deed, who in steps:
                getattr(play, deed)(who)
        if disturbed:
            (settle if is_unsaved else saved)(play.gm)
            getattr(play, journey)()
            play.gm.reload()
            mend_link(play.gm)
    settle(play.gm)
    ends = [(condition(play.gm, who), play.hands.actor(who)) for who in CAST]
    for client in (play.gm, play.hands):
        client.close()
    return [(end, sheet.hp, sheet.ac, sheet.attack, sheet.speed, sheet.statuses) for end, sheet in ends]


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINDED_SIMULATIONS", 1))))
def test_a_campaign_that_travels_ends_as_undisturbed_play_from_the_same_world(open_table, seed):
    calm, stormy = (outcome_of_travels(open_table, seed, disturbed=disturbed) for disturbed in (False, True))
    assert any(end["damage"] for end, *_ in calm)
    assert stormy == calm
