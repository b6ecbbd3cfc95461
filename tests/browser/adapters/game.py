"""A GM and one player at a table, and what the adapter tests ask of them."""

from contextlib import contextmanager

from tests.browser.winded import condition, join_gm, recorded, send, settle, use_rules

ADAPTER = "(await import('/modules/winded/scripts/adapters/index.mjs')).adapter()"
ICON = "modules/winded/icons/winded.svg"


class Game:
    def __init__(self, table):
        self.table = table
        self.gm = join_gm(table)
        self.player = table.join("alice")

    @contextmanager
    def playing(self, settings):
        """One test. Attacks and casts cost points even outside a combat."""
        # In sight, the player's tab would ask for the prices of every copy so far, after every event.
        self.player.run("ui.settings.activate()")
        self.configure(**settings)
        use_rules(self.gm, "points", points={"carry_over": True})
        yield
        self.gm.run("for (const combat of game.combats.contents) await combat.delete()")
        settle(self.gm)
        errors = self.table.errors + [text for text in self.gm.notifications() if "Could not update" in text]
        self.table.errors.clear()
        assert not errors

    def configure(self, **settings):
        for key, value in settings.items():
            self.gm.set_setting(key, value)

    def new(self, who):
        """The UUID of a rested copy that the player owns. A hero's token is linked, and a monster's is not."""
        copy = self.gm.run(
            """
            const ownership = { [game.users.getName(player).id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
            const original = game.actors.get(actor(who).id);
            return (await original.clone({ ownership }, { save: true })).uuid;
            """,
            who=who,
            player=self.player.run("return game.user.name"),
        )
        return self.gm.add_tokens(copy)[0]

    def set(self, who, rule, value):
        send(self.gm, "set", actor=who, rule=rule, value=value)

    def points(self, who):
        settle(self.gm)
        return condition(self.gm, who)["points"]

    def expect_deeds(self, who, *wanted):
        """The journal has just these events of the actor's, as amended, with these fields. A missing one is false."""
        settle(self.gm)
        events = recorded(self.table, "attack", "cast", "action", "drain", "take_time")
        events = {event.get("amends", event["id"]): event for event in events}.values()
        deeds = [event for event in events if who in event.get("actors", [event.get("actor")])]
        assert [deed["type"] for deed in deeds] == [want["type"] for want in wanted]
        for deed, want in zip(deeds, wanted, strict=True):
            assert {key: deed.get(key, False) for key in want} == want

    def sheet(self, who):
        return self.gm.run(f"return JSON.parse(JSON.stringify({ADAPTER}.sheet(actor(who))))", who=who)

    def is_down(self, who):
        return self.gm.run(f"return {ADAPTER}.isDown(actor(who))", who=who)

    def profile(self, who):
        """What the bridge derives from the sheet, with every rule set on."""
        use_rules(self.gm, "points", "levels", "tiredness")
        self.set(who, "points", 0)
        script = "return (await import('/modules/winded/scripts/link/link.mjs')).ask('profile', { about })"
        return self.gm.run(script, about=who)["derived"]

    def expect_profile(self, who, **wanted):
        profile = self.profile(who)
        assert {key: profile[key] for key in wanted} == wanted

    def stored(self, who):
        """All that the actor has, but for its flags."""
        stored = self.gm.run("return actor(who).toObject()", who=who)
        return {key: stored[key] for key in ("system", "items", "effects")}

    def slow(self, who, speed, factor):
        """Gives the actor the adapter's effects for a change of speed that no built-in rule set makes."""
        modifiers = {"attack": 0, "defense": 0, "rolls": 0, "speed": speed, "speed_factor": factor}
        look = {"name": "Slow", "img": ICON, "description": "", "modifiers": modifiers, "statuses": []}
        script = f"""
            const host = {ADAPTER};
            const effects = await host.effects(actor(who), look);
            await actor(who).createEmbeddedDocuments(host.effectType, Object.values(effects));
        """
        self.gm.run(script, who=who, look=look)

    def add_effect(self, who, key, operation, value):
        """An ActiveEffect from some other source. Returns its UUID."""
        script = """
            const { MODES } = await import("/foundry/effect.mjs");
            const shape = game.release.generation >= 14
                ? { system: { changes: [{ key, value, type }] } }
                : { changes: [{ key, value, mode: MODES.indexOf(type) }] };
            return (await actor(who).createEmbeddedDocuments("ActiveEffect", [{ name: "Spell", ...shape }]))[0].uuid;
        """
        uuid = self.gm.run(script, who=who, key=key, type=operation, value=str(value))
        settle(self.gm)
        return uuid


def attack(**fields):
    return {"type": "attack", **fields}


def cast(level, **fields):
    return {"type": "cast", "level": level, **fields}
