"""A GM's house rules, and the rule sets as they run under them."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from msgspec import Struct, structs, to_builtins
from msgspec.json import encode

from winded_rules.actor import Actor, ActorRecord
from winded_rules.config.house_terms import terms_of
from winded_rules.config.registry import Registry
from winded_rules.errors import checked, unknown
from winded_rules.events import Event, SetOptions
from winded_rules.house.field_labels import raised
from winded_rules.house.index import HouseRuleIndex
from winded_rules.house.kinds import Circumstances, HouseRules, check_house_rules
from winded_rules.house.terms import Terms
from winded_rules.limits import NAMES_PER_WORK, SHEET_BYTES_PER_WORK, WORK_PER_ACTOR
from winded_rules.records.house import Stake
from winded_rules.ruleset import RuleSet
from winded_rules.sheet import Sheet, core_profile
from winded_rules.words import fold, folded


class RuleChoice(Struct, frozen=True):
    """The rule sets that a GM has chosen, the options that differ from the preset, and their own house rules."""

    rules: tuple[str, ...]
    options: dict[str, dict[str, Any]] = {}
    preset: str = "published"
    rows: HouseRules = ()
    # These are switched on.
    circumstances: Circumstances = ()

    def after(self, event: SetOptions) -> "RuleChoice":
        rows = self.rows if event.rows is None else event.rows
        circumstances = self.circumstances if event.circumstances is None else event.circumstances
        return RuleChoice(event.rules, event.options, event.preset, rows, circumstances)

    @classmethod
    def default(cls, registry: Registry) -> "RuleChoice":
        """Where every world starts: the first rule set, as published."""
        return cls((next(iter(registry.kinds)),))


class RulesInForce:
    """Making one refuses a bad choice. One that was `stored` may name rule sets that are no longer registered,
    and need not make sense."""

    def __init__(self, registry: Registry, choice: RuleChoice, stored: bool = False) -> None:
        kinds = registry.kinds_among(choice.options)
        self.missing = tuple(name for name in (*choice.rules, *choice.options) if name not in kinds)
        if self.missing and not stored:
            raise unknown("rule set", self.missing[0], kinds)
        if choice.preset not in registry.presets and not stored:
            raise unknown("preset", choice.preset, registry.presets)
        self.registry = registry
        self.choice = choice
        self.every = {name: self._rule_set(name, kind) for name, kind in kinds.items()}
        self.active = tuple(rule for rule in self.every.values() if rule.name in choice.rules)
        self.handlers: dict[type[Event], list[Callable[..., None]]] = {
            event: [handler for rule in self.active if (handler := getattr(rule, f"on_{name}", None))]
            for name, event in registry.events.items()
        }
        self.house_rules = HouseRuleIndex(choice.rows, choice.circumstances, {rule.name for rule in self.active})
        self._switch_on(choice.circumstances)
        self.rest_hearers = self._overriding(RuleSet.rested)
        self.turn_enders = self._overriding(RuleSet.turn_ended)
        self.round_enders = self._overriding(RuleSet.round_ended)
        self.rest_forcers = self._overriding(RuleSet.forced_rest)
        # An actor that nothing has happened to. Copy it before changing it.
        self.blank = self.actor("", ActorRecord(""))
        if not stored:
            for rule in self.every.values():
                rule.check_options()
            check_house_rules(choice.rows, self.terms)

    def _switch_on(self, circumstances: Circumstances) -> None:
        """Adds the rule sets' own circumstances to the house rules'. One that nothing names any more goes off."""
        known, on = self.house_rules.circumstances, folded(circumstances)
        for rule in self.active:
            known |= {fold(name): name for name in rule.circumstances()}
            rule.switched_on = tuple(name for name in rule.circumstances() if fold(name) in on)
        self.choice = structs.replace(self.choice, circumstances=tuple(n for n in circumstances if fold(n) in known))

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.every.values(), self.choice.rules, self.blank)

    def sentence_of(self, stake: Stake) -> str:
        """Returns its house rule's sentence. Once that rule has gone, there is only the stake's own English."""
        sentences = (rule.sentence(self.terms) for rule in self.choice.rows)
        return next((each for each in sentences if each == stake.words), stake.words)

    def _overriding(self, method: Callable[..., Any]) -> list[Any]:
        """Returns that method of each set in force, leaving out those that would do nothing."""
        own = (getattr(rule, method.__name__) for rule in self.active)
        return [each for each in own if each.__func__ is not method]

    def _rule_set(self, name: str, kind: type[RuleSet[Any]]) -> RuleSet[Any]:
        preset = kind.presets.get(self.choice.preset)
        chosen = (preset.options if preset else {}) | self.choice.options.get(name, {})
        rule = kind(checked(chosen, kind.options_type, name))
        if kind.is_family:
            rule.name = rule.key = name
        return rule

    def derived(self, sheet: Sheet, overrides: dict[str, Any] | None = None) -> dict[str, Any]:
        """Every profile field as it stands if the GM leaves it empty, having set those `overrides`."""
        ruled = _as_ruled(sheet, overrides or {})
        profiles = (core_profile(sheet), *(rule.derive(ruled) for rule in self.every.values()))
        return {field: value for profile in profiles for field, value in structs.asdict(profile).items()}

    def profile(self, actor: Actor) -> None:
        """Works out the actor's profiles again, from its sheet, the GM's overrides and the house rules."""
        core = _overridden(core_profile(actor.sheet), actor.overrides)
        actor.exempt, actor.down, actor.immune = core.exempt, core.down, core.immune
        sheet = _as_ruled(actor.sheet, actor.overrides)
        actor.profiles = {name: _overridden(rule.derive(sheet), actor.overrides) for name, rule in self.every.items()}
        holding = self.house_rules.holding(actor)
        actor.cost_modifiers = self.house_rules.cost_modifiers(actor, holding)
        for change in actor.cost_modifiers.field_changes:
            actor.profiles = {name: raised(each, change.field, change.amount) for name, each in actor.profiles.items()}
        actor.bulk = max(0, _size(actor) + len(holding) - WORK_PER_ACTOR)

    def fit_tracks(self, actor: Actor) -> None:
        """Gives the actor a track for each rule set. One whose rule set has gone is kept aside for its return."""
        tracks = (actor.dormant or {}) | actor.tracks
        gone = {name: to_builtins(track) for name, track in tracks.items() if name not in self.every}
        actor.dormant = {name: track for name, track in gone.items() if track} or None
        actor.tracks = {
            name: checked(tracks[name], rule.track_type, f"tracks.{name}") if name in tracks else rule.track_type()
            for name, rule in self.every.items()
        }

    def actor(self, actor_id: str, record: ActorRecord, stored: bool = False) -> Actor:
        """Brings a record to life. A track that it lacks starts fresh."""
        overrides_type = self.registry.overrides_type
        actor = Actor(*structs.astuple(record), id=actor_id)
        self.fit_tracks(actor)
        if not stored and (strangers := record.tracks.keys() - self.every.keys()):
            raise unknown("track", min(strangers), self.every)
        if actor.overrides:
            known = {
                field: value for field, value in actor.overrides.items() if field in overrides_type.__struct_fields__
            }
            checked(known if stored else actor.overrides, overrides_type, "overrides")
        self.profile(actor)
        return actor


def _size(actor: Actor) -> int:
    names = len(actor.sheet.equipped) + len(actor.sheet.statuses)
    return names // NAMES_PER_WORK + len(encode((actor.name, actor.sheet, actor.overrides))) // SHEET_BYTES_PER_WORK


def _as_ruled(sheet: Sheet, overrides: dict[str, Any]) -> Sheet:
    """Other profile fields follow from immunity, so they follow the GM's word on it too."""
    return structs.replace(sheet, immune=overrides["immune"]) if "immune" in overrides else sheet


def _overridden(profile: Any, overrides: dict[str, Any]) -> Any:
    if not overrides:
        return profile
    own = {field: overrides[field] for field in overrides if field in profile.__struct_fields__}
    return structs.replace(profile, **own)
