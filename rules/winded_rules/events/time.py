"""Events that pass time, with or without the world clock."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from winded_rules.events.base import ActorEvent, Event, Namer, RulingKey, who
from winded_rules.fields import DAY, HOUR, MAX_HOURS, MAX_NUMBER, MINUTE, NIGHT, ActorId, ActorIds, Id, WorldTime, about
from winded_rules.words import duration, say

Activity = Literal["light", "heavy", "strenuous", "idle", "rest", "sleep", "restless_sleep", "meal", "meditation"]
EXERTION: tuple[Activity, ...] = ("light", "heavy", "strenuous")
SLEEP: tuple[Activity, ...] = ("sleep", "restless_sleep")
# How a jump of the clock was spent. With `pace`, all of it was the party's activity.
Routine = Literal["pace", "travel", "rest", "ignore"]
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
    # What that rest has already taken off each number on the sheet. It is negative for a pool that it refilled.
    removed: Annotated[dict[Id, Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]], Meta(max_length=50)] = {}
    # The real time of that rest, in seconds. It tells a double click from a day on which the clock stood still.
    clicked: Annotated[float, Meta(ge=0, le=1e12)] | None = None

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


class Massage(ActorEvent, frozen=True, tag="massage"):
    target: Annotated[ActorId, about("Given to")]

    def title(self, name: Namer) -> str:
        return say("{actor} massages {target}", actor=name(self.actor), target=name(self.target))
