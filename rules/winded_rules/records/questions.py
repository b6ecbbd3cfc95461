"""A question that waits for someone, as the module shows it."""

from typing import Literal

from msgspec import Struct

from winded_rules.events import Event


class Choice(Struct, frozen=True):
    label: str
    hint: str
    event: Event


class Prompt(Struct, frozen=True, omit_defaults=True):
    """How a player rolls: by the host system's own roll of `host` if it has one, or else by `formula`."""

    formula: str
    host: str | None = None
    # Whether the host system's roll must be given a disadvantage. The formula has it already.
    disadvantage: bool = False


class OpenQuestion(Struct, frozen=True, omit_defaults=True):
    """The `id` of one about the clock is that of the event which raised it."""

    id: str
    text: str
    choices: tuple[Choice, ...]
    kind: Literal["clock", "roll", "death", "call", "travel"] = "clock"
    actor: str | None = None
    roll: Prompt | None = None
