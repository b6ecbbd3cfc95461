"""The kinds of house rule. Each class has its stored shape, its sentence, its check and what it does.

Journals, session files and rules files hold them, so their fields are a promise. A new kind is one more class here.
"""

from collections.abc import Container, Sequence
from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import Meta

from winded_rules.errors import RefusedError, unknown
from winded_rules.fields import HOUR, MAX_HOURS, MINUTE, Id, about
from winded_rules.house.base import MAX_AMOUNT, BaseRule, Choices, Clause, Name, Named, check_fits, check_name
from winded_rules.house.costs import AFTER_FIGHT, CostRule, Occasion
from winded_rules.house.standing import FieldChange, ScalingRule, SheetKey, StandingRule
from winded_rules.house.terms import Terms, TrackTerms
from winded_rules.sheet import Sheet
from winded_rules.words import fold, joined, lowered, name_keys, plural, say, status_name, template

MAX_HOUSE_RULES = 100
# A longer track offers every tenth value as a stage.
MOST_STEPS = 20
# These verbs suit a sentence that begins with a clause, such as "When an actor is hit, add 1".
COMMANDS = ((say("add"), say("remove")), (say("spend"), say("restore")))

SpellLevel = Annotated[int, Meta(ge=0, le=100)]
Happening = Literal[
    "takes_critical_hit", "is_hit", "drops_to_0_hp", "attacks", "ends_round", "ends_fight", "short_rest", "long_rest",
    "sleeps",
]  # fmt: skip
Wearing = Literal["anything", "heavy", "medium_or_heavy", "any_armor", "no_armor"]
Doing = Literal["exertion", "light", "heavy", "strenuous", "ease", "rest", "sleep"]


class UseRule(CostRule, frozen=True, tag="use"):
    label = say("Using an item, feat or spell…")
    wording = template(
        "Using {item} {direction} {amount} {rule}{if_lasting}{if_after_fight}{if_save}{if_only}{if_actors}"
    )
    named = Named("item", "items")

    item: Annotated[Name, about("Item, feat or spell")]
    identifier: Name | None = None

    @property
    def occasion(self) -> str:
        return "use"

    def times(self, occasion: Occasion, sheet: Sheet) -> int:
        return not occasion.item.isdisjoint(name_keys(self.item, self.identifier))


class CastRule(CostRule, frozen=True, tag="cast"):
    label = say("Casting a spell…")
    wording = template(
        "Casting a spell{if_lowest}{if_highest} {direction} {amount} {rule}{if_lasting}{if_per_level}"
        "{if_after_fight}{if_save}{if_only}{if_actors}"
    )
    own_clauses = (
        Clause("lowest", template(" from level {lowest}"), say("Only from a spell level on")),
        Clause("highest", template(" up to level {highest}"), say("Only up to a spell level")),
        Clause("per_level", template(" for each spell level"), say("For each spell level")),
        AFTER_FIGHT,
    )

    lowest: Annotated[SpellLevel | None, about("Lowest spell level")] = None
    highest: Annotated[SpellLevel | None, about("Highest spell level")] = None
    per_level: bool = False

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
            raise RefusedError(say("No spell would count, as `{where}.highest` is too low.", where=where))


class WhenRule(CostRule, frozen=True, tag="when"):
    label = say("When something happens…")
    wording = template(
        "When an actor {happens}{if_wearing}, {direction} {amount} {rule}{if_lasting}"
        "{if_after_fight}{if_save}{if_only}{if_actors}"
    )
    own_clauses = (Clause("wearing", template(" {wearing}"), say("Only in some armor")), AFTER_FIGHT)
    verbs = COMMANDS
    HAPPENINGS: ClassVar[dict[Happening, str]] = {
        "takes_critical_hit": say("takes a critical hit"),
        "is_hit": say("is hit"),
        "drops_to_0_hp": say("drops to 0 HP"),
        "attacks": say("attacks with a weapon"),
        "ends_round": say("has fought a round"),
        "ends_fight": say("ends a fight"),
        "short_rest": say("finishes a short rest"),
        "long_rest": say("finishes a long rest"),
        "sleeps": say("sleeps a night"),
    }
    # The words for each choice, and the armor that it means.
    ARMOR: ClassVar[dict[Wearing, tuple[str, tuple[str, ...]]]] = {
        "heavy": (say("in heavy armor"), ("heavy",)),
        "medium_or_heavy": (say("in medium or heavy armor"), ("medium", "heavy")),
        "any_armor": (say("in any armor"), ("light", "medium", "heavy")),
        "no_armor": (say("in no armor"), ("none",)),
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
    label = say("Every so many hours…")
    wording = template(
        "For every {span} of {activity}{if_after}, {direction} {amount} {rule}{if_lasting}{if_save}{if_only}{if_actors}"
    )
    own_clauses = (
        Clause("after", template(" past the first {free_hours} since a long rest"), say("Only after so many hours")),
    )
    verbs = COMMANDS
    # The words for each choice, and the activities that it means. Hours that were first reported as idle or as rest
    # may turn out to have been sleep, so a choice that has one of those has the deeper kinds of rest too.
    DOING: ClassVar[dict[Doing, tuple[str, tuple[str, ...]]]] = {
        "exertion": (say("travel or other exertion"), ("light", "heavy", "strenuous")),
        "light": (say("light activity"), ("light",)),
        "heavy": (say("heavy activity"), ("heavy",)),
        "strenuous": (say("strenuous activity"), ("strenuous",)),
        "ease": (say("idling, rest or sleep"), ("idle", "rest", "meal", "meditation", "sleep", "restless_sleep")),
        "rest": (say("rest or sleep"), ("rest", "meal", "meditation", "sleep", "restless_sleep")),
        "sleep": (say("sleep"), ("sleep", "restless_sleep")),
    }

    every: Annotated[int, about("How many", ge=1, le=MAX_HOURS)]
    activity: Annotated[Doing, about("Activity")]
    unit: Annotated[Literal["hours", "minutes"], about("Unit")] = "hours"
    after: Annotated[int, about("Free hours", ge=0, le=MAX_HOURS)] = 0

    @classmethod
    def form_words(cls) -> dict[str, str]:
        return {"span": "{every} {unit}", "free_hours": joined(["{after}", say("hours")], " ")}

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        doing = {name: words for name, (words, _) in cls.DOING.items()}
        return super().choices(terms, track) | {
            "activity": doing,
            "unit": {"hours": say("hours"), "minutes": say("minutes")},
        }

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

    def words(self, terms: Terms, track: TrackTerms | None) -> dict[str, Any]:
        if self.unit == "hours":
            span = plural(self.every, "hour", "{count} hours")
        else:
            span = plural(self.every, "minute", "{count} minutes")
        free_hours = plural(self.after, "{count} hour", "{count} hours")
        return super().words(terms, track) | {"span": span, "free_hours": free_hours}

    def check(self, terms: Terms, where: str) -> None:
        super().check(terms, where)
        if self.after_fight:
            raise RefusedError(say("`{where}.after_fight`: hours do not wait for the end of a fight.", where=where))


class EquippedRule(StandingRule, frozen=True, tag="equipped"):
    label = say("While an item is equipped…")
    wording = template("While {item} is equipped, {field} changes by {amount}{if_only}{if_actors}")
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
        return super().words(terms, track) | {
            "field": terms.field(self.field).title,
            "amount": say("{amount:+}", amount=self.amount),
        }

    def check(self, terms: Terms, where: str) -> None:
        if self.field not in terms.fields:
            raise unknown(say("profile number in `{where}.field`:", where=where), self.field, terms.fields)
        super().check(terms, where)


class StatusRule(ScalingRule, frozen=True, tag="status"):
    label = say("While an actor has a status…")
    wording = template("While an actor has {status}, {then}{if_rule}{if_only}{if_actors}")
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
    label = say("While a circumstance is on or off…")
    wording = template("While {circumstance} is switched {on}, {then}{if_rule}{if_only}{if_actors}")

    circumstance: Annotated[Name, about("Circumstance")]
    on: Annotated[bool, about("On or off")] = True

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        return super().choices(terms, track) | {"on": {True: say("on"), False: say("off")}}

    @property
    def cause(self) -> str:
        return self.circumstance if self.on else say("{circumstance} is off", circumstance=self.circumstance)

    def circumstances(self) -> tuple[str, ...]:
        return (self.circumstance,)

    def holds_under(self, switched_on: Container[str]) -> bool:
        return (fold(self.circumstance) in switched_on) == self.on

    def check(self, terms: Terms, where: str) -> None:
        super().check(terms, where)
        check_name(self.circumstance, f"{where}.circumstance")


class StageRule(BaseRule, frozen=True, tag="stage"):
    label = say("From a stage on, a condition…")
    wording = template("From {at} {rule} on, also apply {condition}{if_only}{if_actors}")
    named = Named("condition", "conditions")

    rule: Id
    at: Annotated[int, about("Stage", ge=1, le=MAX_AMOUNT)]
    condition: Annotated[Name, about("Condition")]

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        top, names = (track.top, track.stages) if track else (0, {})
        step = 1 if top <= MOST_STEPS else 10
        plain = {value: str(value) for value in range(step, min(top, MAX_AMOUNT) + 1, step)}
        named = {
            value: say("{value} ({name})", value=value, name=name) for value, name in names.items() if 0 < value <= top
        }
        return super().choices(terms, track) | {"at": dict(sorted((plain | named).items()))}

    def words(self, terms: Terms, track: TrackTerms | None) -> dict[str, Any]:
        spent = {"rule": say("spent {rule}", rule=track.unit)} if track and track.counts_down else {}
        return super().words(terms, track) | {"at": self.at, "condition": lowered(status_name(self.condition))} | spent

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
            raise RefusedError(
                say(
                    "`rows[{index}]` is about the same thing as `rows[{first}]`. Keep one of them.",
                    index=index,
                    first=first,
                )
            )
