"""Evenings of about 1,400 events, each with 40 new monsters that are never deleted, and what each one costs."""

import json

from tests.mixed_play import ALL_RULES, HEROES, Campaign

# How the party's time is reported: as a client of 0.1.0 does, as the module does, or not at all.
TABLES = ("time by `spend`", "time by `clock`", "no time")
EARLY_EVENING = 5
FIGHTS, MONSTERS, ROUNDS = 5, 8, 7
HOUR = 3600


class Evenings(Campaign):
    def __init__(self, table, rounds=ROUNDS):
        super().__init__(seed=1)
        self.table, self.rounds = table, rounds
        self.sheets = list(map(self.sheet, self.heroes, HEROES))
        self.now = None

    def evening(self, brief=False):
        """A `brief` one has the same monsters and hours, in fights of one round."""
        if self.now is None:
            self.now = 0
            yield self.event("options", rules=ALL_RULES)
        yield from (sheet | {"id": f"sheet:{self.foundry_id()}"} for sheet in self.sheets)
        if "clock" in self.table:
            yield self.event("clock", now=self.now, actors=self.heroes)
        for _ in range(FIGHTS):
            monsters = self.tokens(MONSTERS)
            yield from map(self.sheet, monsters)
            order = self.random.sample(self.heroes + monsters, len(HEROES) + MONSTERS)
            yield from self.fight(order, 1 if brief else self.rounds)
            yield from self.spend(("rest", 1), ("light", 2))
        yield from self.spend(("meal", 1), ("sleep", 8))

    def spend(self, *spans):
        heroes = self.heroes
        for activity, hours in spans:
            was, self.now = self.now, self.now + hours * HOUR
            if "spend" in self.table:
                yield self.event("spend", actors=heroes, activity=activity, hours=hours)
            elif "clock" in self.table:
                if activity != "light":
                    yield self.event("take_time", actors=heroes, party=heroes, activity=activity, hours=hours, now=was)
                pace = activity if activity == "light" else "idle"
                yield self.event("clock", was=was, now=self.now, activity=pace, actors=heroes)
            elif activity == "sleep":
                for rule in ALL_RULES:
                    yield from (self.event("set", actor=hero, rule=rule, value=0) for hero in heroes)


def costs_of(core, events):
    """Plays one evening. In bytes."""

    def journal_size():
        return core.db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]

    before, welcome = journal_size(), core.join()
    for event in events:
        core.play(event["type"], **event)
    costs = {
        "`welcome`": len(json.dumps(welcome, separators=(",", ":"))),
        "save": len(core.ask("save")["save"]),
        "export": len(core.ask("session_file")["text"].encode()),
        "report": len(core.ask("report")["text"].encode()),
        "journal's growth": journal_size() - before,
    }
    core.ask("new_session")
    core.leave()
    core.inbox.clear()
    return costs
