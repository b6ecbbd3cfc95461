"""The first line of a session file: the rules, the seed and, in a recording, the state it began with."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from winded_rules import (
    LIVE,
    OFFLINE,
    RefusedError,
    Registry,
    RuleChoice,
    RulesInForce,
    State,
    StateRecord,
    checked,
    unknown,
)
from winded_rules.fields import Id, Text
from winded_rules.house.kinds import Circumstances, HouseRules
from winded_rules.words import fold

FORMAT_VERSION = 1
FIRST_VERSION_WITH_LIVE_LIMITS = 2
EXAMPLE = f'{{"type": "session", "version": {FORMAT_VERSION}, "rules": ["points"]}}'


class Header(Struct, kw_only=True, forbid_unknown_fields=True):
    type: Literal["session"]
    version: Annotated[int, Meta(ge=1, le=FORMAT_VERSION)]
    rules: tuple[Id, ...] | None = None
    options: dict[str, dict[str, Any]] = {}
    preset: Id = "published"
    rows: HouseRules = ()
    circumstances: Circumstances = ()
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = 0
    # Only a recording has the fields from here on.
    world: Text | None = None
    started: Text | None = None
    rules_version: int | None = None
    state: StateRecord | None = None

    def choice(self, registry: Registry) -> RuleChoice:
        rules = RuleChoice.default(registry).rules if self.rules is None else self.rules
        return RuleChoice(rules, self.options, self.preset, self.rows, self.circumstances)

    @property
    def is_recording(self) -> bool:
        return self.rules_version is not None

    def starting_state(self, registry: Registry, choice: RuleChoice | None = None) -> State:
        """A recording runs under the limits that it was made under, since they decide how far undo reached."""
        limits = LIVE if (self.rules_version or 0) >= FIRST_VERSION_WITH_LIVE_LIMITS else OFFLINE
        choice = choice or self.choice(registry)
        return State(registry, self.seed, choice, self.state, stored=self.is_recording, limits=limits)

    def check_circumstances(self, registry: Registry) -> None:
        """Refuses a typed circumstance that no rule names, which would be dropped without a word."""
        known = RulesInForce(registry, self.choice(registry)).house_rules.circumstances
        for name in self.circumstances:
            if fold(name) not in known:
                raise unknown("circumstance", name, known.values())


def read_header(line: str) -> Header:
    """Reads a file's first line, or refuses it and names the field."""
    try:
        data = msgspec.json.decode(line)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusedError(f"This is no header ({error}). A header is one line of JSON, such as {EXAMPLE}") from None
    if not isinstance(data, dict) or data.get("type") != "session":
        raise RefusedError(f"The first line must be a header, whose `type` is `session`: {EXAMPLE}")
    # The version is checked first, since a newer format may have fields that this one lacks.
    if type(version := data.get("version")) is int and version > FORMAT_VERSION:
        raise RefusedError(f"This file is from a newer Winded (format `version` {version}). Update Winded to use it.")
    return checked(data, Header, strict=False)
