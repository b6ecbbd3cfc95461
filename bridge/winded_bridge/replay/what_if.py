"""A what-if replaces some or all of a recording's rules, wherever the recording sets them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, inspect, structs

from winded_bridge.errors import UserError
from winded_bridge.replay.session_file import SessionFile
from winded_bridge.rules_file import open_rules
from winded_bridge.unregistered import Chosen
from winded_rules import Event, RefusedError, Registry, RuleChoice, RulesInForce, checked, unknown
from winded_rules.events import SetOptions
from winded_rules.fields import Strict
from winded_rules.house.index import to_try
from winded_rules.words import fold

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)")


class WhatIf(Struct, frozen=True):
    """A field that is None keeps what the recording has."""

    rules: tuple[str, ...] | None
    preset: str | None
    options: dict[str, dict[str, Any]]
    # This takes the place of the recording's rules, before the other three fields apply.
    whole: RuleChoice | None = None
    # These circumstances count as switched on throughout, as the recording never had them.
    untried: tuple[str, ...] = ()

    @classmethod
    def of(cls, choice: RuleChoice, recording: SessionFile) -> "WhatIf":
        """Tries a whole choice of rules. It reads `recording` through, to learn which circumstances were played."""
        played = set(map(fold, recording.circumstances()))
        return cls(None, None, {}, choice, tuple(name for name in to_try(choice.rows) if fold(name) not in played))

    @classmethod
    def from_options(
        cls,
        registry: Registry,
        rules: str | None,
        preset: str | None,
        settings: Sequence[str],
        file: Path | None = None,
    ) -> "WhatIf | None":
        """Reads `--rules`, `--preset`, `--set` and `--rules-file`. Returns None if none is given."""
        if rules is None and preset is None and not settings and file is None:
            return None
        whole = open_rules(registry, file).choice() if file else None
        what_if = cls(None if rules is None else tuple(_items(rules)), preset, {}, whole)
        try:
            for setting in settings:
                rule, option, value = _setting(registry, setting)
                if what_if.options.setdefault(rule, {}).setdefault(option, value) != value:
                    raise RefusedError(f"--set gives `{rule}.{option}` two different values.")
            RulesInForce(registry, what_if.applied_to(registry, RuleChoice.default(registry)))
        except RefusedError as refusal:
            raise UserError(str(refusal)) from None
        return what_if

    def applied_to(self, registry: Registry, recorded: Chosen) -> Chosen:
        if self.whole:
            # When circumstances were switched on and off is part of the play, so they stay as recorded.
            chosen = structs.asdict(self.whole)
            del chosen["circumstances"]
            was_on: Any = recorded.circumstances
            if was_on is not None:
                chosen["circumstances"] = tuple(dict.fromkeys((*was_on, *self.untried)))
            recorded = structs.replace(recorded, **chosen)
        options = {
            rule: self._kept(registry, rule, recorded.options.get(rule, {})) | self.options.get(rule, {})
            for rule in recorded.options | self.options
            # A GM's own track cannot be changed before the recording has defined it.
            if rule in recorded.options or rule in registry.kinds
        }
        rules = recorded.rules if self.rules is None else self.rules
        return structs.replace(
            recorded, rules=rules, options=options, preset=recorded.preset if self.preset is None else self.preset
        )

    def event(self, registry: Registry, event: Event) -> Event:
        """An `options` event is rewritten, never dropped or added: events without an id roll by their number."""
        return self.applied_to(registry, event) if type(event) is SetOptions else event

    def _kept(self, registry: Registry, rule: str, recorded: dict[str, Any]) -> dict[str, Any]:
        """Returns the recorded options to keep.

        Those that presets decide make way for the preset that was asked for.
        """
        if self.preset is None or not (kind := registry.kind(rule)):
            return recorded
        decided = {option for preset in kind.presets.values() for option in preset.options}
        return {option: value for option, value in recorded.items() if option not in decided}


def _setting(registry: Registry, setting: str) -> tuple[str, str, Any]:
    name, equals, text = setting.partition("=")
    rule, dot, option = name.strip().partition(".")
    if not (equals and dot):
        raise RefusedError(f"--set takes RULE.OPTION=VALUE, such as points.defense_step=20, not `{setting}`.")
    if not (rule_set := registry.kind(rule)):
        raise unknown("rule set", rule, registry.kinds)
    if not text.isprintable():
        raise RefusedError(f"The value of `{name}` is not plain text.")
    fields = structs.fields(rule_set.options_type)
    kind = next((inspect.type_info(field.type) for field in fields if field.name == option), inspect.AnyType())
    value = _value(text, kind)
    if rule_set.is_family:
        # The track's other options are in the recording, so this one is checked by itself.
        alone = msgspec.defstruct("Options", [(field.name, field.type, None) for field in fields], bases=(Strict,))
        checked({option: value}, alone, rule)
    return rule, option, value


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _value(text: str, kind: inspect.Type) -> Any:
    """Converts the text for an option of that kind. Anything else is left as text, for the rules to refuse."""
    # Shells eat quotes and brackets, or pass them on.
    bare = text.strip().strip("\"'")
    match kind:
        case inspect.Metadata():
            return _value(text, kind.type)
        case inspect.BoolType():
            return _TRUTHS.get(bare.lower(), bare)
        case inspect.IntType() | inspect.FloatType() if _NUMBER.fullmatch(bare):
            return int(number) if (number := float(bare)).is_integer() else number
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        value = bare
    if isinstance(kind, inspect.CollectionType) and not isinstance(value, list):
        return [_value(item, kind.item_type) for item in _items(bare.strip("[]() "))]
    return value
