"""Moves journals in and out of a tab, and compares play there with play on the core in this Python."""

import base64

from tests.mixed_play import ALL_RULES

# Each journal makes these up for itself.
RANDOM_FIELDS = ("stamp", "line")


def strain(name, amount=10):
    return {"type": "strain", "id": name, "actor": "ann", "rule": "points", "amount": amount}


def shared_start(core):
    """Returns a save, which the core has just adopted. Any bridge that adopts it too has the same dice."""
    core.join(world="first")
    core.play("options", rules=ALL_RULES)
    save = core.ask("save")["save"]
    core.leave()
    core.join(save=save)
    return save


def comparable(message):
    return {name: value for name, value in message.items() if name not in RANDOM_FIELDS}


def back_up(tab, path, world="world"):
    script = "return new Uint8Array(await (await (await builtIn()).backUp(world)).arrayBuffer()).toBase64()"
    path.write_bytes(base64.b64decode(tab.run(script, world=world)))
    return path


def restore(tab, content, world="world"):
    """Returns the refusal, if there is one."""
    script = """const file = new File([Uint8Array.fromBase64(content)], "backup.sqlite3");
        return (await builtIn()).restore(world, file).catch((error) => error.message);"""
    return tab.run(script, world=world, content=base64.b64encode(content).decode())
