"""The events that all rule sets share. The same objects travel on the wire and fill a session file."""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Raw, inspect, structs

from winded_rules.errors import RefusedError
from winded_rules.fields import (
    DAY,
    HOUR,
    MAX_ACTORS,
    MAX_HOURS,
    MAX_NUMBER,
    MINUTE,
    NIGHT,
    ActorId,
    ActorIds,
    Bonus,
    Count,
    Id,
    Strict,
    Text,
    WorldTime,
    about,
)
from winded_rules.house.base import Name
from winded_rules.house.kinds import Circumstances, HouseRules
from winded_rules.sheet import Sheet
from winded_rules.words import duration, joined, listed, plural, say, say_if_known

Namer = Callable[[str], str]
Activity = Literal["light", "heavy", "strenuous", "idle", "rest", "sleep", "restless_sleep", "meal", "meditation"]
EXERTION: tuple[Activity, ...] = ("light", "heavy", "strenuous")
SLEEP: tuple[Activity, ...] = ("sleep", "restless_sleep")
# How a jump of the clock was spent. With `pace`, all of it was the party's activity.
Routine = Literal["pace", "travel", "rest", "ignore"]
TravelPace = Literal["slow", "normal", "fast", "run"]
TravelChoice = Literal["go", "camp", "wait", "leave", "hour", "end", "roll", "roll_all", "stop"]
LONGEST_MARCH = 48
MarchHours = Annotated[float, about("Hours", ge=0.01, le=LONGEST_MARCH)]
# Why the bridge took up a save. With `chosen`, the GM went back to a campaign that had been set aside.
AdoptionCause = Literal["elsewhere", "restored", "copied", "chosen"]
# The game system's own key for an item, which stays when the item is renamed or translated.
Identifier = Text
NO_OUTCOME = Raw()
# Names a roll or a ruling within its event: the actor, the purpose, and how far into the event it came.
RulingKey = tuple[str, str, int]


class Event(Strict, frozen=True, kw_only=True, tag_field="type"):
    undoable: ClassVar[bool] = True
    # Bookkeeping says who there is and which rules are in force. It is no play, and so begins no session.
    is_bookkeeping: ClassVar[bool] = False

    id: Id | None = None
    dice: Annotated[tuple[Count, ...], Meta(max_length=10_000)] = ()
    # The id of the event whose notice this one overrules. It is void whenever that one is.
    overrules: Id | None = None
    # A fact that is learned late runs just before the event with this id.
    before: Id | None = None
    # The event with this id was reported wrongly, and runs as this one instead.
    amends: Id | None = None
    # A harmless event tires as any other, but never costs hit points.
    harmless: bool = False
    # What a recording says came of the event. The rules never read it.
    outcome: Raw = NO_OUTCOME

    def __reduce__(self) -> tuple[Callable[[], "Event"], tuple[()]]:
        """The encoder leaves `NO_OUTCOME` out by its identity, and would write a pickled copy as broken JSON."""
        fields = {name: value for name, value in structs.asdict(self).items() if value is not NO_OUTCOME}
        return partial(type(self), **fields), ()

    def title(self, name: Namer) -> str:
        """Says what happened, for history and timelines."""
        raise NotImplementedError

    def check_new(self) -> None:
        """Refuses what makes no sense, but what an earlier release may have recorded, and so must still run."""


class ActorEvent(Event, frozen=True):
    """Something that one actor does or undergoes."""

    actor: ActorId


class UpdateActor(ActorEvent, frozen=True, tag="actor"):
    """A field that is left out keeps what the actor had; one that is given replaces it whole."""

    undoable = False
    is_bookkeeping = True

    name: Text | None = None
    sheet: Sheet | None = None
    profile: dict[str, Any] | None = None

    def title(self, name: Namer) -> str:
        return (
            say("{actor}'s sheet is read", actor=name(self.actor))
            if self.profile is None
            else say("{actor}'s profile is set", actor=name(self.actor))
        )


class Forget(ActorEvent, frozen=True, tag="forget"):
    undoable = False
    is_bookkeeping = True

    def title(self, name: Namer) -> str:
        return say("{actor} is deleted", actor=name(self.actor))


class SetOptions(Event, frozen=True, tag="options"):
    """Replaces all house rules: `options` go on top of the preset, which goes on top of the defaults."""

    undoable = False
    is_bookkeeping = True

    rules: Annotated[tuple[Id, ...], Meta(max_length=100)]
    options: dict[str, dict[str, Any]] = {}
    preset: Id = "published"
    # Left out, these two stay as they are.
    rows: HouseRules | None = None
    circumstances: Circumstances | None = None

    def title(self, name: Namer) -> str:
        return say("Rules in force")


class Adopt(Event, frozen=True, tag="adopt"):
    """Says why a session begins from a save. It changes nothing, as the session's header holds the saved state."""

    undoable = False
    is_bookkeeping = True

    cause: AdoptionCause

    def title(self, name: Namer) -> str:
        return {
            "elsewhere": say("The campaign is taken up from the world's save"),
            "restored": say("The campaign goes back to the save in a restored world"),
            "copied": say("The campaign is taken up from the world that this one is a copy of"),
            "chosen": say("The GM takes up the campaign that was set aside"),
        }[self.cause]


class Circumstance(Event, frozen=True, tag="circumstance"):
    """Switches something that a house rule names, such as heat, on or off for everyone."""

    is_bookkeeping = True

    name: Name
    on: bool = True

    def title(self, name: Namer) -> str:
        return (
            say("{name} is switched on", name=say_if_known(self.name))
            if self.on
            else say("{name} is switched off", name=say_if_known(self.name))
        )


class Turn(Event, frozen=True, tag="turn"):
    undoable = False

    combat: Id
    round: Count
    actor: ActorId | None
    combatants: ActorIds
    back: bool = False

    def title(self, name: Namer) -> str:
        round_ = say("Back to round {round}", round=self.round) if self.back else say("Round {round}", round=self.round)
        return say("{round}: {actor}'s turn", round=round_, actor=name(self.actor)) if self.actor else round_


class CombatEnd(Event, frozen=True, tag="combat_end"):
    undoable = False

    combat: Id

    def title(self, name: Namer) -> str:
        return say("The combat ends")


class Attack(ActorEvent, frozen=True, tag="attack"):
    ranged: bool = False
    spell: bool = False
    target: ActorId | None = None
    hit: bool | None = None
    critical: bool = False
    item: Text | None = None
    identifier: Identifier | None = None

    def title(self, name: Namer) -> str:
        actor = name(self.actor)
        if not self.target:
            return (
                say("{actor} attacks with a spell", actor=actor) if self.spell else say("{actor} attacks", actor=actor)
            )
        target = name(self.target)
        return (
            say("{actor} attacks {target} with a spell", actor=actor, target=target)
            if self.spell
            else say("{actor} attacks {target}", actor=actor, target=target)
        )


class Cast(ActorEvent, frozen=True, tag="cast"):
    level: Annotated[int, Meta(ge=0, le=100)]
    name: Text | None = None
    fatigue: Count | None = None
    path: Text | None = None
    divine: bool = False
    gem_cost: Count = 0
    gems: Count | None = None
    # Read as going on with a spell cast earlier, which is an action and no cast.
    continuing: bool = False
    identifier: Identifier | None = None

    def title(self, name: Namer) -> str:
        spell = self.name or say("a level {level} spell", level=self.level)
        return (
            say("{actor} uses {spell}", actor=name(self.actor), spell=spell)
            if self.continuing
            else say("{actor} casts {spell}", actor=name(self.actor), spell=spell)
        )


class Action(ActorEvent, frozen=True, tag="action"):
    item: Text | None = None
    identifier: Identifier | None = None

    def title(self, name: Namer) -> str:
        actor = name(self.actor)
        return (
            say("{actor} takes an action: {item}", actor=actor, item=self.item)
            if self.item
            else say("{actor} takes an action", actor=actor)
        )


class Use(ActorEvent, frozen=True, tag="use"):
    """An item or a feat is used, and that is no attack, cast or action."""

    item: Text
    identifier: Identifier | None = None

    def title(self, name: Namer) -> str:
        return say("{actor} uses {item}", actor=name(self.actor), item=self.item)


class Move(ActorEvent, frozen=True, tag="move"):
    def title(self, name: Namer) -> str:
        return say("{actor} moves", actor=name(self.actor))


class Spend(Event, frozen=True, tag="spend"):
    actors: ActorIds
    activity: Annotated[Activity, about("Activity")]
    hours: Annotated[float, about("Hours", ge=0, le=MAX_HOURS)]

    def title(self, name: Namer) -> str:
        return say(
            "{actors}: {time}, {activity}",
            actors=who(self.actors, name),
            time=duration(self.hours * HOUR),
            activity=doing(self.activity),
        )


class TakeTime(Event, frozen=True, tag="take_time"):
    """A rest, or other time that the world clock may show just before or after. Those hours count once."""

    actors: ActorIds
    activity: Annotated[Activity, about("Activity")]
    hours: Annotated[float, about("Hours", ge=0.01, le=MAX_HOURS)]
    # Companions take no rests of their own, and so rest when the first of `actors` does.
    companions: ActorIds = ()
    party: ActorIds = ()
    now: WorldTime | None = None
    # A game system's own rest, whose length says how much of it is sleep.
    from_sheet: bool = False
    # What that rest has already taken off each number on the sheet.
    removed: Annotated[dict[Id, Count], Meta(max_length=50)] = {}
    # The real time of that rest, in seconds. It tells a double click from a day on which the clock stood still.
    clicked: float | None = None

    @property
    def routine(self) -> Literal["pace", "rest"]:
        """A sheet's rest of a day or more is so many days of rest, each with its night."""
        return "rest" if self.from_sheet and self.hours * HOUR >= DAY else "pace"

    @property
    def pace(self) -> Activity:
        """A sheet's rest that is as long as a night is one, though the game system may call it short."""
        return "sleep" if self.from_sheet and self.activity == "rest" and self.hours * HOUR >= NIGHT else self.activity

    def title(self, name: Namer) -> str:
        spent = say("days of rest and nights of sleep") if self.routine == "rest" else doing(self.pace)
        return say(
            "{actors}: {time}, {spent}", actors=who(self.actors, name), time=duration(self.hours * HOUR), spent=spent
        )


class Clock(Event, frozen=True, tag="clock"):
    """The world clock has moved. Without `was`, it moved unseen; with the same `was` and `now`, that does not count."""

    # What later events' verdicts on a move go by.
    KEY: ClassVar[RulingKey] = ("", "clock", 0)
    # A move shorter than this is a calendar ticking, or a round of combat.
    TICK: ClassVar[int] = 5 * MINUTE
    # The GM is asked about a move this long, if nothing explains it.
    LONG_JUMP: ClassVar[int] = 8 * HOUR

    now: WorldTime
    was: WorldTime | None = None
    activity: Activity = "idle"
    actors: ActorIds = ()
    # Whether it is known to be all `activity`, so that however long it is, it raises no question.
    explained: bool = False

    def is_tick(self, reading: int | None) -> bool:
        was = reading if self.was is None else self.was
        return was is None or abs(self.now - was) < self.TICK

    @property
    def undoable(self) -> bool:  # type: ignore[override]
        """Turning back is undone by moving on again."""
        return self.was is None or self.now > self.was

    def title(self, name: Namer) -> str:
        if self.was is None or (self.is_tick(None) and not self.explained):
            return say("Time passes: {activity}", activity=doing(self.activity))
        seconds = self.now - self.was
        if seconds < 0:
            return say("The clock goes back {time}", time=duration(-seconds))
        time = duration(seconds)
        if seconds > MAX_HOURS * HOUR:
            time = say("{time}, of which {hours} h can count", time=time, hours=MAX_HOURS)
        # A rest, or the GM's answer, may yet say that these hours were something else.
        if self.activity == "idle" or (seconds >= self.LONG_JUMP and not self.explained):
            return say("The clock moves on {time}", time=time)
        return say("The party: {time}, {activity}", time=time, activity=doing(self.activity))


class Explain(Event, frozen=True, tag="explain"):
    """Says how the jump of the clock that it `overrules` was spent."""

    routine: Routine

    def title(self, name: Namer) -> str:
        return {
            "pace": say("The jump of the clock was all at the party's pace"),
            "travel": say("The jump of the clock was travel"),
            "rest": say("The jump of the clock was rest"),
            "ignore": say("The jump of the clock is ignored"),
        }[self.routine]


def who(actors: tuple[str, ...], name: Namer) -> str:
    return listed(map(name, actors)) if 0 < len(actors) < 4 else plural(len(actors), "{count} actor", "{count} actors")


_ACTIVITIES: dict[Activity, str] = {
    "light": say("light activity"),
    "heavy": say("heavy activity"),
    "strenuous": say("strenuous activity"),
    "idle": say("idle"),
    "rest": say("rest"),
    "sleep": say("sleep"),
    "restless_sleep": say("restless sleep"),
    "meal": say("meal"),
    "meditation": say("meditation"),
}


def doing(activity: Activity) -> str:
    return _ACTIVITIES[activity]


class TravelPart(Strict, frozen=True):
    """Some of a day's travelers, who go their own way at the same time as the others."""

    actors: ActorIds
    hours: MarchHours
    pace: TravelPace = "normal"


class Travel(Event, frozen=True, tag="travel"):
    """Begins a day on the road, which runs until it halts or is over."""

    actors: ActorIds
    hours: MarchHours
    pace: Annotated[TravelPace, about("Pace")] = "normal"
    camp: Annotated[Literal["none", "sound", "restless"], about("Camp")] = "none"
    # Left out, the night is long enough for each watcher's sleep.
    night: Annotated[float, about("Night", ge=1, le=24)] | None = None
    watches: Annotated[tuple[ActorId, ...], Meta(max_length=24)] = ()
    # This gives each rider's mount. None stands for a mount or a wagon that Winded does not follow.
    riders: Annotated[dict[ActorId, ActorId | None], Meta(max_length=MAX_ACTORS)] = {}
    parts: Annotated[tuple[TravelPart, ...], Meta(max_length=10)] = ()
    # These are on from now. If this is left out, they stay as they are.
    circumstances: Circumstances | None = None
    # Whether the march halts when someone gains a penalty or cannot go on.
    halts: bool = True
    # The GM's own halt, so many hours into the march or the night.
    halt_after: Annotated[float, about("Halt after", ge=0, le=LONGEST_MARCH)] | None = None
    halt_in: Literal["march", "night"] = "march"
    unit: Literal["mi", "km"] = "mi"
    # Those of the party who do not travel rest for the day.
    party: ActorIds = ()
    # The world time at which the day begins. Without it, the day leaves the world clock alone.
    now: WorldTime | None = None

    def title(self, name: Namer) -> str:
        travelers, time = who(self.actors, name), duration(self.hours * HOUR)
        if self.camp == "none":
            return say("{who}: {time} of travel", who=travelers, time=time)
        return say("{who}: {time} of travel, and a camp", who=travelers, time=time)

    def check_new(self) -> None:
        apart = [key for part in self.parts for key in part.actors]
        mounts = {mount for mount in self.riders.values() if mount}
        if not self.actors:
            raise RefusedError(say("`actors` is empty, so there is nobody to travel."))
        if not mounts.issubset(self.actors):
            raise RefusedError(say("Someone rides a mount that does not travel (`riders`)."))
        for field, named in (("riders", self.riders), ("parts", apart), ("watches", self.watches)):
            if not set(self.actors).issuperset(named):
                raise RefusedError(say("`{field}` names someone who does not travel (`actors`).", field=field))
        if len(apart) > len(set(apart)):
            raise RefusedError(say("Nobody can be in two of the `parts`."))
        if not mounts.isdisjoint(self.riders):
            raise RefusedError(say("A mount cannot also be one of the `riders`."))
        part_of = {key: index for index, part in enumerate(self.parts) for key in part.actors}
        if any(mount and part_of.get(rider) != part_of.get(mount) for rider, mount in self.riders.items()):
            raise RefusedError(say("A rider and their mount must go in the same group (`parts`)."))
        self._check_halt()

    def _check_halt(self) -> None:
        if self.halt_after is None:
            return
        if self.halt_in == "night" and self.camp == "none":
            raise RefusedError(say("A halt in the night needs a `camp`."))
        longest = max((self.hours, *(part.hours for part in self.parts)))
        if self.halt_in == "march" and self.halt_after > longest:
            raise RefusedError(
                say("`halt_after` is past the end of the march, which takes {time}.", time=duration(longest * HOUR))
            )


class GoOn(Event, frozen=True, tag="go_on"):
    """Answers the halt of the day of travel."""

    choice: TravelChoice
    question: Id | None = None

    def title(self, name: Namer) -> str:
        return {
            "go": say("The day goes on"),
            "camp": say("The travelers camp here"),
            "wait": say("The travelers wait"),
            "leave": say("The travelers leave someone behind"),
            "hour": say("The travelers push on for an hour"),
            "end": say("The travelers push on to the end"),
            "roll": say("Winded rolls for the travelers"),
            "roll_all": say("Winded rolls for the travelers all day"),
            "stop": say("The day of travel ends here"),
        }[self.choice]


class Massage(ActorEvent, frozen=True, tag="massage"):
    target: Annotated[ActorId, about("Given to")]

    def title(self, name: Namer) -> str:
        return say("{actor} massages {target}", actor=name(self.actor), target=name(self.target))


class Strain(ActorEvent, frozen=True, tag="strain"):
    rule: Id
    amount: Annotated[int, about("Amount", "A negative amount relieves.", ge=-MAX_NUMBER, le=MAX_NUMBER)]
    lasting: Annotated[bool, about("Lasting")] = False
    reason: Annotated[Text | None, about("Reason", "Shown in History.")] = None
    # This actor dealt it.
    by: ActorId | None = None

    def title(self, name: Namer) -> str:
        change = say("{actor}: {rule} {amount:+}", actor=name(self.actor), rule=self.rule, amount=self.amount)
        cause = joined(
            [say("from {actor}", actor=name(self.by)) if self.by else "", say_if_known(self.reason or "")], ", "
        )
        return say("{change} ({cause})", change=change, cause=cause) if cause else change


class Set(ActorEvent, frozen=True, tag="set"):
    rule: Id
    value: Annotated[Count, about("Value")]
    lasting: Annotated[bool, about("Lasting")] = False
    # Whether `value` is what is left of the track's maximum, as a track that counts down shows it.
    left: bool = False

    def title(self, name: Namer) -> str:
        return say("{actor}: {rule} set to {value}", actor=name(self.actor), rule=self.rule, value=self.value)


class Reset(ActorEvent, frozen=True, tag="reset"):
    def title(self, name: Namer) -> str:
        return say("{actor} is reset", actor=name(self.actor))


class Undo(Event, frozen=True, tag="undo"):
    event: Id

    def title(self, name: Namer) -> str:
        return say("Undo")


class Overrule(ActorEvent, frozen=True, tag="overrule"):
    """Replaces the result of a roll or ruling in the event that it `overrules`, or supplies the roll's total."""

    ruling: Id
    at: Annotated[int, Meta(ge=0, le=2 * MAX_HOURS * HOUR)] = 0
    result: bool | None = None
    total: Bonus | None = None

    def key(self) -> RulingKey:
        return self.actor, self.ruling, self.at

    def title(self, name: Namer) -> str:
        return (
            say("{actor} rolls {total:g}", actor=name(self.actor), total=self.total)
            if self.result is None
            else say("Overruled for {actor}", actor=name(self.actor))
        )


class Roll(ActorEvent, frozen=True, tag="roll"):
    """Answers the roll that waits for this actor. Without a `total`, Winded's die counts."""

    question: Id | None = None
    total: Bonus | None = None
    # For a host system's own roll, this much of its total is Winded's penalties, or is left out of Winded's bonus.
    included: Bonus | None = None

    def title(self, name: Namer) -> str:
        return (
            say("Winded rolls for {actor}", actor=name(self.actor))
            if self.total is None
            else say("{actor} rolls {total:g}", actor=name(self.actor), total=self.total)
        )


class Fate(ActorEvent, frozen=True, tag="fate"):
    """Answers the death that waits for this actor."""

    dies: bool
    question: Id | None = None

    def title(self, name: Namer) -> str:
        return (
            say("{actor} dies", actor=name(self.actor))
            if self.dies
            else say("{actor} is spared", actor=name(self.actor))
        )


class Call(ActorEvent, frozen=True, tag="call"):
    """The GM says whether a house rule's roll has passed. With `every`, that holds for all of the actor's that wait."""

    passed: bool
    question: Id | None = None
    every: bool = False

    def title(self, name: Namer) -> str:
        actor = name(self.actor)
        if self.every:
            return (
                say("{actor} passes every roll", actor=actor)
                if self.passed
                else say("{actor} fails every roll", actor=actor)
            )
        return say("{actor} passes a roll", actor=actor) if self.passed else say("{actor} fails a roll", actor=actor)


CORE_EVENTS: tuple[type[Event], ...] = (
    UpdateActor, Forget, SetOptions, Turn, CombatEnd, Attack, Cast, Action, Move, Spend, Massage, Strain, Set, Undo,
    Reset, Overrule, Clock, TakeTime, Explain, Use, Circumstance, Adopt, Roll, Fate, Call, Travel, GoOn,
)  # fmt: skip


def tag(kind: type[Event]) -> str:
    """The event's `type`, as it is written."""
    return str(kind.__struct_config__.tag)


def actors_named(event: Event) -> list[str]:
    """Returns the actors that an event names. Those in its lists come first, as the other fields pick from them."""
    names: list[str] = []
    for field in _actor_fields(type(event)):
        if value := getattr(event, field):
            if type(value) is str:
                names.append(value)
            else:
                names[:0] = value
    return names


@cache
def _actor_fields(kind: type) -> tuple[str, ...]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return tuple(field.name for field in info.fields if _holds_actors(field.type))


def _holds_actors(info: inspect.Type) -> bool:
    match info:
        case inspect.Metadata():
            return (info.extra_json_schema or {}).get("format") == "actor" or _holds_actors(info.type)
        case inspect.CollectionType():
            return _holds_actors(info.item_type)
        case inspect.UnionType():
            return any(map(_holds_actors, info.types))
    return False
