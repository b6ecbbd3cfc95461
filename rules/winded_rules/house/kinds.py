"""The kinds of house rule. Each class has its stored shape, its sentence, its check and what it does.

Journals, session files and rules files hold them, so their fields are a promise. A new kind is one more class here.
"""

from collections.abc import Container, Sequence
from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import Meta

from winded_rules.errors import RefusedError, unknown
from winded_rules.fields import HOUR, MAX_HOURS, MINUTE, Id, about
from winded_rules.house.base import MAX_AMOUNT, BaseRule, Choices, Clause, Name, Named, Wording, check_fits, check_name
from winded_rules.house.costs import CostRule, Occasion
from winded_rules.house.standing import ONE_RULE_SET, FieldChange, ScalingRule, SheetKey, StandingRule
from winded_rules.house.terms import Terms, TrackTerms
from winded_rules.sheet import Sheet
from winded_rules.words import counted, fold, name_keys

MAX_HOUSE_RULES = 100
# A longer track offers every tenth value as a stage.
MOST_STEPS = 20
# These verbs suit a sentence that begins with a clause, such as "When an actor is hit, add 1".
COMMANDS = (("add", "remove"), ("spend", "restore"))

SpellLevel = Annotated[int, Meta(ge=0, le=100)]
Happening = Literal[
    "takes_critical_hit", "is_hit", "drops_to_0_hp", "attacks", "ends_round", "ends_fight", "short_rest", "long_rest",
    "sleeps",
]  # fmt: skip
Wearing = Literal["anything", "heavy", "medium_or_heavy", "any_armor", "no_armor"]
Doing = Literal["exertion", "light", "heavy", "strenuous", "ease", "rest", "sleep"]


class UseRule(CostRule, frozen=True, tag="use"):
    label = "Using an item, feat or spell…"
    wording = ("Using {item} {direction} {amount} {rule}",)
    named = Named("item", "items")

    item: Annotated[Name, about("Item, feat or spell")]
    identifier: Name | None = None

    @property
    def occasion(self) -> str:
        return "use"

    def times(self, occasion: Occasion, sheet: Sheet) -> int:
        return not occasion.item.isdisjoint(name_keys(self.item, self.identifier))


class CastRule(CostRule, frozen=True, tag="cast"):
    label = "Casting a spell…"
    wording = (
        "Casting a spell",
        Clause("lowest", " from level {lowest}", "Only from a spell level on"),
        Clause("highest", " up to level {highest}", "Only up to a spell level"),
        " {direction} {amount} {rule}",
    )

    lowest: Annotated[SpellLevel | None, about("Lowest spell level")] = None
    highest: Annotated[SpellLevel | None, about("Highest spell level")] = None
    per_level: bool = False

    @classmethod
    def later_parts(cls) -> Wording:
        return (Clause("per_level", " for each spell level", "For each spell level"), *super().later_parts())

    @property
    def occasion(self) -> str:
        return "cast"

    def times(self, occasion: Occasion, sheet: Sheet) -> int:
        level = occasion.spell_level
        if level < (self.lowest or 0) or (self.highest is not None and level > self.highest):
            return 0
        return level if self.per_level else 1

    def check(self, terms: Terms, where: str) -> None:
        super().check(terms, where)
        if self.highest is not None and self.highest < max(self.lowest or 0, self.per_level):
            raise RefusedError(f"No spell would count, as `{where}.highest` is too low.")


class WhenRule(CostRule, frozen=True, tag="when"):
    label = "When something happens…"
    wording = (
        "When an actor {happens}",
        Clause("wearing", " {wearing}", "Only in some armor"),
        ", {direction} {amount} {rule}",
    )
    verbs = COMMANDS
    HAPPENINGS: ClassVar[dict[Happening, str]] = {
        "takes_critical_hit": "takes a critical hit",
        "is_hit": "is hit",
        "drops_to_0_hp": "drops to 0 HP",
        "attacks": "attacks with a weapon",
        "ends_round": "has fought a round",
        "ends_fight": "ends a fight",
        "short_rest": "finishes a short rest",
        "long_rest": "finishes a long rest",
        "sleeps": "sleeps a night",
    }
    # The words for each choice, and the armor that it means.
    ARMOR: ClassVar[dict[Wearing, tuple[str, tuple[str, ...]]]] = {
        "heavy": ("in heavy armor", ("heavy",)),
        "medium_or_heavy": ("in medium or heavy armor", ("medium", "heavy")),
        "any_armor": ("in any armor", ("light", "medium", "heavy")),
        "no_armor": ("in no armor", ("none",)),
    }

    happens: Annotated[Happening, about("What happens")]
    wearing: Annotated[Wearing, about("Armor")] = "anything"

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        wearing = {name: words for name, (words, _) in cls.ARMOR.items()}
        return super().choices(terms, track) | {"happens": cls.HAPPENINGS, "wearing": wearing}

    @property
    def is_forecast(self) -> bool:
        return self.happens in ("attacks", "ends_round", "ends_fight")

    @property
    def occasion(self) -> str:
        return self.happens

    def times(self, occasion: Occasion, sheet: Sheet) -> int:
        return self.wearing == "anything" or sheet.armor in self.ARMOR[self.wearing][1]


class HoursRule(CostRule, frozen=True, tag="hours"):
    label = "Every so many hours…"
    wording = (
        "For every {every} {unit} of {activity}",
        Clause("after", " past the first {after} hours since a long rest", "Only after so many hours"),
        ", {direction} {amount} {rule}",
    )
    verbs = COMMANDS
    # The words for each choice, and the activities that it means. Hours that were first reported as idle or as rest
    # may turn out to have been sleep, so a choice that has one of those has the deeper kinds of rest too.
    DOING: ClassVar[dict[Doing, tuple[str, tuple[str, ...]]]] = {
        "exertion": ("travel or other exertion", ("light", "heavy", "strenuous")),
        "light": ("light activity", ("light",)),
        "heavy": ("heavy activity", ("heavy",)),
        "strenuous": ("strenuous activity", ("strenuous",)),
        "ease": ("idling, rest or sleep", ("idle", "rest", "meal", "meditation", "sleep", "restless_sleep")),
        "rest": ("rest or sleep", ("rest", "meal", "meditation", "sleep", "restless_sleep")),
        "sleep": ("sleep", ("sleep", "restless_sleep")),
    }

    every: Annotated[int, about("How many", ge=1, le=MAX_HOURS)]
    activity: Annotated[Doing, about("Activity")]
    unit: Annotated[Literal["hours", "minutes"], about("Unit")] = "hours"
    after: Annotated[int, about("Free hours", ge=0, le=MAX_HOURS)] = 0

    @classmethod
    def later_parts(cls) -> Wording:
        return ()

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        doing = {name: words for name, (words, _) in cls.DOING.items()}
        return super().choices(terms, track) | {"activity": doing, "unit": {"hours": "hours", "minutes": "minutes"}}

    @property
    def is_forecast(self) -> bool:
        return self.counts("light") and not self.after

    @property
    def occasion(self) -> str:
        return "hours"

    @property
    def seconds(self) -> int:
        return self.every * (HOUR if self.unit == "hours" else MINUTE)

    @property
    def free_seconds(self) -> int:
        return self.after * HOUR

    def counts(self, activity: str | None) -> bool:
        return activity in self.DOING[self.activity][1]

    def sentence(self, terms: Terms) -> str:
        unit = self.unit.removesuffix("s")
        text = super().sentence(terms).replace(f"every 1 {self.unit}", f"every {unit}", 1)
        return text.replace(f"first {self.after} hours", f"first {counted(self.after, 'hour')}", 1)

    def check(self, terms: Terms, where: str) -> None:
        super().check(terms, where)
        if self.after_fight:
            raise RefusedError(f"`{where}.after_fight`: hours do not wait for the end of a fight.")


class EquippedRule(StandingRule, frozen=True, tag="equipped"):
    label = "While an item is equipped…"
    wording = ("While {item} is equipped, {field} changes by {amount}",)
    named = Named("item", "equipment")

    item: Annotated[Name, about("Equipment")]
    field: Annotated[Id, about("Profile field")]
    amount: Annotated[int, about("Change", ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
    identifier: Name | None = None

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        in_force = {name: field.title for name, field in terms.fields.items() if field.is_on}
        return super().choices(terms, track) | {"field": in_force}

    def sheet_keys(self) -> set[SheetKey]:
        return {("equipped", key) for key in name_keys(self.item, self.identifier)}

    def field_changes(self) -> tuple[FieldChange, ...]:
        return (FieldChange(self.field, self.amount, self),)

    def is_idle(self, terms: Terms) -> bool:
        return not terms.field(self.field).is_on

    def words(self, terms: Terms, track: TrackTerms | None) -> dict[str, Any]:
        return super().words(terms, track) | {"field": terms.field(self.field).title, "amount": f"{self.amount:+}"}

    def check(self, terms: Terms, where: str) -> None:
        if self.field not in terms.fields:
            raise unknown(f"profile number in `{where}.field`:", self.field, terms.fields)
        super().check(terms, where)


class StatusRule(ScalingRule, frozen=True, tag="status"):
    label = "While an actor has a status…"
    wording = ("While an actor has {status}, {then}", ONE_RULE_SET)
    named = Named("status", "statuses")

    status: Annotated[Name, about("Status or effect")]
    identifier: Name | None = None

    @property
    def is_forecast(self) -> bool:
        return False

    @property
    def cause(self) -> str:
        return self.status

    def sheet_keys(self) -> set[SheetKey]:
        return {("statuses", key) for key in name_keys(self.status, self.identifier)}


class CircumstanceRule(ScalingRule, frozen=True, tag="circumstance"):
    label = "While a circumstance is on or off…"
    wording = ("While {circumstance} is switched {on}, {then}", ONE_RULE_SET)

    circumstance: Annotated[Name, about("Circumstance")]
    on: Annotated[bool, about("On or off")] = True

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        return super().choices(terms, track) | {"on": {True: "on", False: "off"}}

    @property
    def cause(self) -> str:
        return self.circumstance if self.on else f"{self.circumstance} is off"

    def circumstances(self) -> tuple[str, ...]:
        return (self.circumstance,)

    def holds_under(self, switched_on: Container[str]) -> bool:
        return (fold(self.circumstance) in switched_on) == self.on

    def check(self, terms: Terms, where: str) -> None:
        super().check(terms, where)
        check_name(self.circumstance, f"{where}.circumstance")


class StageRule(BaseRule, frozen=True, tag="stage"):
    label = "From a stage on, a condition…"
    wording = ("From {at} {rule} on, also apply {condition}",)
    named = Named("condition", "conditions")

    rule: Id
    at: Annotated[int, about("Stage", ge=1, le=MAX_AMOUNT)]
    condition: Annotated[Name, about("Condition")]

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        top, names = (track.top, track.stages) if track else (0, {})
        step = 1 if top <= MOST_STEPS else 10
        plain = {value: str(value) for value in range(step, min(top, MAX_AMOUNT) + 1, step)}
        named = {value: f"{value} ({name})" for value, name in names.items() if 0 < value <= top}
        return super().choices(terms, track) | {"at": dict(sorted((plain | named).items()))}

    def words(self, terms: Terms, track: TrackTerms | None) -> dict[str, Any]:
        spent = {"rule": f"spent {track.unit}"} if track and track.counts_down else {}
        return super().words(terms, track) | {"at": self.at} | spent

    def check(self, terms: Terms, where: str) -> None:
        super().check(terms, where)
        check_fits(self.at, terms.tracks[self.rule], f"{where}.at")


HouseRule = UseRule | EquippedRule | WhenRule | StatusRule | CircumstanceRule | StageRule | CastRule | HoursRule
KINDS: tuple[type[BaseRule], ...] = get_args(HouseRule)
HouseRules = Annotated[tuple[HouseRule, ...], Meta(max_length=MAX_HOUSE_RULES)]
Circumstances = Annotated[tuple[Name, ...], Meta(max_length=MAX_HOUSE_RULES)]


def check_house_rules(house_rules: Sequence[HouseRule], terms: Terms) -> None:
    seen: dict[tuple[Any, ...], int] = {}
    for index, rule in enumerate(house_rules):
        rule.check(terms, f"rows[{index}]")
        if (first := seen.setdefault(rule.topic(), index)) != index:
            raise RefusedError(f"`rows[{index}]` is about the same thing as `rows[{first}]`. Keep one of them.")
