"""Every game system that the contract tests run on. A new adapter adds its line to `SETUPS`."""

from dataclasses import dataclass, field

from tests.browser.teaching import D20_IS_MELEE


@dataclass(frozen=True)
class Setup:
    """`system` names a stand-in. `incapacitated` is the system's nearest status to that.

    `slowest` is the least speed that the system lets a penalty leave. `is_variant` is for an adapter's further
    versions and systems, which tests marked `one_version` leave out.
    """

    generation: int
    system: str
    incapacitated: str = "stun"
    slowest: int = 0
    is_variant: bool = False
    settings: dict = field(default_factory=dict)

    def __str__(self):
        return f"v{self.generation}-{self.system}"


DATA_PATHS = {
    "hpPath": "system.health.value",
    "attackPath": "system.attributes.attack.value",
    "defensePath": "system.attributes.defense.value",
    "rollsPath": "system.attributes.save.value",
    "speedPath": "system.attributes.speed.value",
}

SETUPS = [
    Setup(13, "dnd5e-5.2", incapacitated="incapacitated", is_variant=True),
    Setup(14, "dnd5e-5.3", incapacitated="incapacitated", is_variant=True),
    Setup(14, "dnd5e-6", incapacitated="incapacitated"),
    Setup(14, "pf2e-8.4", incapacitated="slowed", slowest=5, is_variant=True),
    Setup(14, "pf2e", incapacitated="slowed", slowest=5),
    Setup(14, "sf2e", incapacitated="slowed", slowest=5, is_variant=True),
    Setup(13, "generic", settings=DATA_PATHS | {"lessons": D20_IS_MELEE}),
    Setup(14, "homemade", is_variant=True, settings=DATA_PATHS | {"lessons": D20_IS_MELEE}),
]


def one_version(test):
    """Runs a test once for each adapter, as nothing that it reads or writes differs between versions."""
    test.one_version = True
    return test


def setups_of(*systems):
    return [setup for setup in SETUPS if setup.system.startswith(systems)]
