"""Tiredness follows Age of Magic. A day's exertion climbs its nine levels hour by hour, and sleep undoes them.

Each full hour of exertion takes two rolls: one to keep going at all, and one not to tire.
"""

from functools import lru_cache
from math import ceil
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.events import EXERTION, Activity, Attack, Cast, Clock, Massage, Set, Strain, TakeTime
from winded_rules.fields import HOUR, Bonus, Strict, about, table
from winded_rules.notices import Ruling, Sentence
from winded_rules.play import Play
from winded_rules.records.waiting import WaitingRoll
from winded_rules.ruleset import (
    MARCH_REST_AND_SLEEP,
    SHOWN_IF_EMPTY,
    Control,
    Effect,
    Extra,
    Meter,
    Preset,
    RuleSet,
    Stage,
    Stretch,
    spending,
)
from winded_rules.sets.immunity import IMMUNE, begin_strain
from winded_rules.sheet import Sheet
from winded_rules.words import duration, plural, say, term

NAME = "tiredness"
NAMES = (
    say("Fresh"),
    say("Normal"),
    say("Slightly tired"),
    say("Quite tired"),
    say("Tired"),
    say("Very tired"),
    say("Exhausted"),
    say("Reeling"),
    say("Unconscious"),
)
UNCONSCIOUS = 8
STAGES = tuple(Stage(level, name) for level, name in enumerate(NAMES) if level)
# Each full hour of these activities takes a roll.
HOURLY: tuple[Activity, ...] = (*EXERTION, "meditation")
# In a longer stretch of time than this, only the rolls that change something are told.
TELL_ALL_WITHIN = 24 * HOUR

Load = Literal["none", "light", "medium", "heavy"]
LOADS: tuple[Load, ...] = get_args(Load)
LOAD_COLUMNS = (say("No load"), say("Light"), say("Medium"), say("Heavy"))
Difficulties = tuple[Annotated[float, Meta(ge=-100, le=100)], ...]
Hours = Annotated[float, Meta(ge=0.05, le=720)]
Wait = Annotated[float, Meta(ge=0, le=720)]
PartHour = Annotated[int, Meta(ge=0, le=HOUR - 1)]
Margin = Annotated[int, Meta(ge=1, le=100)]


class Options(Strict, frozen=True):
    penalty: Annotated[
        tuple[Annotated[float, Meta(ge=-100, le=0)], ...],
        table("Penalty", "On all rolls, at each level.", NAMES),
    ] = (0, 0, -0.5, -1, -1.5, -2, -3, -4, -4)
    keep_going: Annotated[
        Difficulties, table("Keeping going", "The difficulty of carrying on, at each level.", NAMES[:-1])
    ] = (-5, 0, 1, 2, 3, 4, 6, 8)
    light_difficulty: Annotated[
        Difficulties, table("Light activity", "The difficulty of an hour's walk, by load.", LOAD_COLUMNS)
    ] = (3, 4, 5, 7)
    heavy_difficulty: Annotated[
        Difficulties, table("Heavy activity", "The difficulty of an hour's jog, by load.", LOAD_COLUMNS)
    ] = (5, 6, 7, 9)
    strenuous_difficulty: Annotated[
        Difficulties, table("Strenuous activity", "The difficulty of an hour's run, by load.", LOAD_COLUMNS)
    ] = (8, 9, 10, 12)
    failure_step: Annotated[Margin, about("Failure step", "A level for each this much of failure, or part.")] = 5
    roll_after_combat: Annotated[bool, about("Fights tire", "A fight counts as a strenuous hour's roll.")] = True
    sleep_hours: Annotated[Hours, about("Sleep", "Hours of sleep for each level.")] = 3
    restless_percent: Annotated[
        int, about("Restless sleep", "What it is worth, in percent of sound sleep.", ge=0, le=100)
    ] = 50
    meal_hours: Annotated[Hours, about("Meal", "Hours that a meal must last to help.")] = 1
    meal_wait: Annotated[Wait, about("Wait between meals", "Hours before another meal helps.")] = 5
    massage_wait: Annotated[Wait, about("Wait between massages", "Hours before another massage helps.")] = 5
    recovery_step: Annotated[
        Margin, about("Recovery step", "Meditation and massage give a level for each full this much.")
    ] = 5
    base_values: Annotated[
        tuple[Bonus, ...],
        table("Base values", "What a sheet's modifiers are added to.", (say("Stamina"), say("Trance"), say("Massage"))),
    ] = (5, 3, 3)
    load_percent: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1_000)], ...],
        table("Load", "The percentage of capacity at which each load begins.", LOAD_COLUMNS[1:]),
    ] = (70, 85, 100)
    show_massage: Annotated[bool | None, about("Show massage", SHOWN_IF_EMPTY)] = None
    show_trance: Annotated[bool | None, about("Show meditation", SHOWN_IF_EMPTY)] = None


class Profile(Strict, frozen=True):
    stamina: Annotated[Bonus, about("Stamina", "Willpower + Athletics + Stamina; a villager has 5 to 8.")] = 5
    trance: Annotated[Bonus, about("Trance", "Willpower + Trance + Meditation.")] = 3
    massage: Annotated[Bonus, about("Massage", "Coordination + Medicine + Massage.")] = 3
    load: Annotated[Load, about("Load", "Makes every hour of exertion harder.")] = "none"


class Track(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    level: Annotated[int, Meta(ge=0, le=UNCONSCIOUS)] = 0
    fought: bool = False
    # These count the seconds toward the next full hour of each activity in `HOURLY`.
    light: PartHour = 0
    heavy: PartHour = 0
    strenuous: PartHour = 0
    meditation: PartHour = 0
    # Sleep toward the next level is counted in hundredths of a second, so that restless sleep adds up exactly.
    slept: int = 0
    # This counts the seconds of a meal, until the actor does something else.
    eating: int = 0
    # These say when the last meal and massage ended, on the actor's own clock.
    last_meal: int | None = None
    last_massage: int | None = None


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    skill: float
    penalty: float
    dice: tuple[int, int]
    # A total that was rolled at the table replaces the three fields above.
    supplied: float | None = None

    @property
    def total(self) -> float:
        return self.skill + self.penalty + sum(self.dice) - 7 if self.supplied is None else self.supplied

    def as_ruled(self, ruling: Ruling) -> "Roll":
        return replace(self, supplied=ruling.total) if ruling.supplied else self

    def __str__(self) -> str:
        if self.supplied is not None:
            return say("{total:g}, rolled at the table", total=self.supplied)
        first, second = self.dice
        values = {"skill": self.skill, "penalty": term(self.penalty, say("for tiredness")), "total": self.total}
        return say(
            "{skill:g}{penalty} + dice {first} and {second} - 7 = {total:g}", first=first, second=second, **values
        )


# These say what each roll was for, by the key in its notice.
OCCASIONS: dict[str, str] = {
    "fight": say("After the fight"),
    "massage": say("A massage"),
    "meditation": say("An hour of meditation"),
    "light": say("An hour of light activity"),
    "heavy": say("An hour of heavy activity"),
    "strenuous": say("An hour of strenuous activity"),
}


# A month's march tells the same few rolls thousands of times.
@lru_cache(maxsize=256)
def _stamina(roll: Roll, difficulty: float) -> str:
    if roll.supplied is not None:
        return say("stamina {roll}, against {difficulty:g}", roll=roll, difficulty=difficulty)
    return say("stamina {roll} against {difficulty:g}", roll=roll, difficulty=difficulty)


def _told(why: str, roll: str, change: str) -> str:
    return say("{occasion}: {roll}, {change}", occasion=OCCASIONS[why], roll=roll, change=change or say("no change"))


def _tire_text(why: str, roll: Roll, difficulty: float, levels: int) -> str:
    change = plural(levels, "{count} level more", "{count} levels more") if levels else ""
    return _told(why, _stamina(roll, difficulty), change)


def _recover_text(why: str, roll: Roll, levels: int) -> str:
    return _told(why, str(roll), plural(levels, "{count} level less", "{count} levels less") if levels else "")


def _summary(options: Options) -> str:
    cause = (
        say("Each hour on the road, and each fight, is a roll against tiring")
        if options.roll_after_combat
        else say("Each hour on the road is a roll against tiring")
    )
    return say(
        "{cause}; the tired take a penalty on all rolls. A level is undone by {time} of sleep, or by a meal.",
        cause=cause,
        time=duration(options.sleep_hours * HOUR),
    )


TIRED = Sentence("tiredness.tired", _tire_text, "roll")
HELD_UP = Sentence("tiredness.held_up", _tire_text)
RECOVERED = Sentence("tiredness.recovered", _recover_text, "roll")
MUST_REST = Sentence(
    "tiredness.must_rest",
    lambda **values: say("Cannot keep going, and rests this hour: {roll}", roll=_stamina(**values)),
    "change",
)
KEPT_GOING = Sentence("tiredness.kept_going", lambda **values: say("Keeps going: {roll}", roll=_stamina(**values)))
SLEPT = Sentence("tiredness.slept", "Sleep: one level less")
ATE = Sentence("tiredness.ate", "A decent meal: one level less")
MEAL_TOO_SHORT = Sentence("tiredness.meal_too_short", "The meal was too short to help")
TOO_SOON = Sentence("tiredness.too_soon", "Too soon after the last {what} to help; the wait starts again")
STRAINED = Sentence("tiredness.strained", "Tiredness {amount:+}: {was} → {level}")
WAS_SET = Sentence("tiredness.set", "Set by the GM: tiredness {was} → {level}")


class Tiredness(RuleSet[Options]):
    name = key = NAME
    label = say("Tiredness")
    purpose, wish = say("for hard travel"), "travel"
    options_type, profile_type, track_type = Options, Profile, Track
    rulings: ClassVar = {
        "tiredness.tire": say("the roll against tiring"),
        "tiredness.keep_going": say("the roll to keep going"),
        "tiredness.trance": say("the meditation"),
        "tiredness.massage": say("the massage"),
    }
    extras = (Extra("show_massage", ("massage",), ("massage",)), Extra("show_trance", ("meditation",), ("trance",)))
    main_options = ("roll_after_combat", "sleep_hours", "failure_step")
    presets: ClassVar = {
        "published": Preset(_summary),
        "d20": Preset(_summary, {"sleep_hours": 1}),
    }
    easy_ride = "light"
    controls = (
        *MARCH_REST_AND_SLEEP,
        spending(say("Meal"), "meal"),
        spending(say("Meditation"), "meditation"),
        Control(say("Massage"), Massage, ("target",)),
    )
    player_controls = (Control(say("Meditate for an hour"), TakeTime, (), {"activity": "meditation", "hours": 1}),)

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._effects = [Effect(rolls=penalty) for penalty in options.penalty[:UNCONSCIOUS]]
        self._effects.append(Effect(rolls=options.penalty[UNCONSCIOUS], speed_factor=0, statuses=("unconscious",)))
        relief = say("{hours:g} h of sleep a level", hours=options.sleep_hours)
        self._meters = [
            Meter(NAME, self.label, level, UNCONSCIOUS, STAGES, name, relief if level else "")
            for level, name in enumerate(NAMES)
        ]
        self._difficulties: dict[Activity, Difficulties] = {
            "light": options.light_difficulty,
            "heavy": options.heavy_difficulty,
            "strenuous": options.strenuous_difficulty,
        }
        self._sleep_percent: dict[Activity, int] = {"sleep": 100, "restless_sleep": options.restless_percent}
        self._sleep_per_level = 100 * round(options.sleep_hours * HOUR)
        self._meal = round(options.meal_hours * HOUR)

    def derive(self, sheet: Sheet) -> Profile:
        stamina, trance, massage = self.options.base_values
        return Profile(
            stamina=stamina + (sheet.wis_mod + sheet.athletics) / 2,
            trance=trance + sheet.wis_mod,
            massage=massage + (sheet.dex_mod + sheet.medicine) / 2,
            load=LOADS[sum(sheet.carried >= percent / 100 for percent in self.options.load_percent)],
        )

    # The track and what follows from it.

    def value(self, actor: Actor) -> int:
        level: int = actor.tracks[NAME].level
        return level

    def effect(self, actor: Actor) -> Effect:
        track: Track = actor.tracks[NAME]
        return self._effects[track.level]

    def meter(self, actor: Actor) -> Meter:
        meter = self._meters[self.value(actor)]
        return replace(meter, next=IMMUNE) if actor.immune and not meter.value else meter

    def _shift(self, actor: Actor, amount: int) -> int:
        """Returns by how many levels the track really moved."""
        track: Track = actor.tracks[NAME]
        was, track.level = track.level, max(0, min(UNCONSCIOUS, track.level + amount))
        return abs(track.level - was)

    def _tire_by(self, play: Play, actor: Actor, amount: int) -> int:
        """Moves the track for one of this set's own rules, by an amount that house rules may change."""
        return self._shift(actor, play.scaled(actor, max(amount, -self.value(actor)), NAME))

    def strain(self, play: Play, actor: Actor, event: Strain) -> None:
        if not begin_strain(play, actor, event):
            return
        was = self.value(actor)
        self._shift(actor, event.amount)
        play.tell(actor, STRAINED, amount=event.amount, was=was, level=self.value(actor))

    def set(self, play: Play, actor: Actor, event: Set) -> None:
        play.settle(actor, NAME)
        was = self.value(actor)
        self._shift(actor, event.value - was)
        play.tell(actor, WAS_SET, was=was, level=self.value(actor))

    def _can_roll(self, play: Play, actor: Actor) -> bool:
        """A roll that still waits comes first, and may leave the actor unconscious."""
        if not actor.waiting_roll:
            return True
        play.settle(actor)
        return not play.is_out(actor)

    def _roll(self, play: Play, roller: Actor, purpose: str, skill: float) -> Roll:
        dice = play.roll(roller, purpose, 6), play.roll(roller, purpose, 6)
        return Roll(skill, self.options.penalty[self.value(roller)], dice)

    def _tire(self, play: Play, actor: Actor, activity: Activity, why: str, tell_all: bool = True) -> None:
        if actor.immune or not self._can_roll(play, actor):
            return
        play.cite(actor, "stamina")
        profile: Profile = actor.profiles[NAME]
        purpose, difficulty = "tiredness.tire", self._difficulties[activity][LOADS.index(profile.load)]
        roll = self._roll(play, actor, purpose, profile.stamina)
        if not (actor.sheet.own_dice and _ask(play, actor, purpose, why, roll, difficulty)):
            ruling = play.check(actor, purpose, roll.total, difficulty)
            self._after_tiring(play, actor, why, roll.as_ruled(ruling), difficulty, ruling, tell_all)

    def _after_tiring(
        self, play: Play, actor: Actor, why: str, roll: Roll, difficulty: float, ruling: Ruling, tell_all: bool = True
    ) -> None:
        if not ruling.result:
            levels = self._tire_by(play, actor, max(1, ceil((difficulty - roll.total) / self.options.failure_step)))
            play.tell(actor, TIRED, ruling, why=why, roll=roll, difficulty=difficulty, levels=levels)
        elif tell_all or ruling.overruled:
            play.tell(actor, HELD_UP, ruling, why=why, roll=roll, difficulty=difficulty, levels=0)

    def _recover(self, play: Play, roller: Actor, subject: Actor, why: str, tell_all: bool = True) -> None:
        """The ruling belongs to the `subject`, whose track the roll may change."""
        play.settle(subject, NAME)
        if not self._can_roll(play, roller):
            return
        profile: Profile = roller.profiles[NAME]
        purpose, skill = (
            ("tiredness.massage", profile.massage) if why == "massage" else ("tiredness.trance", profile.trance)
        )
        play.cite(roller, "massage" if why == "massage" else "trance")
        roll, step = self._roll(play, roller, purpose, skill), self.options.recovery_step
        if not (roller is subject and roller.sheet.own_dice and _ask(play, roller, purpose, why, roll, step)):
            ruling = play.check(subject, purpose, roll.total, step)
            self._after_recovering(play, subject, why, roll.as_ruled(ruling), ruling, tell_all)

    def _after_recovering(
        self, play: Play, actor: Actor, why: str, roll: Roll, ruling: Ruling, tell_all: bool = True
    ) -> None:
        earned = max(1, int(roll.total // self.options.recovery_step))
        levels = self._tire_by(play, actor, -earned) if ruling.result else 0
        if levels or tell_all or ruling.overruled:
            play.tell(actor, RECOVERED, ruling, why=why, roll=roll, levels=levels)

    def resolved(self, play: Play, actor: Actor, waiting: WaitingRoll, ruling: Ruling) -> None:
        roll = Roll(waiting.bonus, waiting.penalty, (waiting.dice[0], waiting.dice[1])).as_ruled(ruling)
        if waiting.why == "meditation":
            self._after_recovering(play, actor, waiting.why, roll, ruling)
        else:
            self._after_tiring(play, actor, waiting.why, roll, waiting.difficulty, ruling)

    # Combat.

    def on_attack(self, play: Play, actor: Actor, event: Attack | Cast) -> None:
        actor.tracks[NAME].fought = actor.combat is not None

    on_cast = on_attack

    def combat_ended(self, play: Play, actor: Actor) -> None:
        if actor.tracks[NAME].fought and self.options.roll_after_combat and not actor.down and not play.is_out(actor):
            self._tire(play, actor, "strenuous", "fight")

    def reset(self, play: Play, actor: Actor) -> None:
        actor.tracks[NAME].fought = False
        actor.tracks[NAME].eating = 0

    # Time.

    def boundary(self, actor: Actor, stretch: Stretch) -> int:
        track: Track = actor.tracks[NAME]
        if stretch.activity in HOURLY:
            return HOUR - _part_hour(track, stretch.activity)
        if track.level and (percent := self._sleep_percent.get(stretch.activity)):
            return max(1, ceil((self._sleep_per_level - track.slept) / percent))
        return stretch.seconds

    def forced_rest(self, play: Play, actor: Actor, stretch: Stretch) -> int:
        track: Track = actor.tracks[NAME]
        if stretch.activity not in EXERTION or _part_hour(track, stretch.activity) + stretch.seconds < HOUR:
            return 0
        track.slept = 0
        if actor.immune or not self._can_roll(play, actor):
            return 0
        play.cite(actor, "stamina")
        purpose, difficulty = "tiredness.keep_going", self.options.keep_going[track.level]
        roll = self._roll(play, actor, purpose, actor.profiles[NAME].stamina)
        ruling = play.check(actor, purpose, roll.total, difficulty)
        roll = roll.as_ruled(ruling)
        if ruling.result:
            if ruling.overruled or ruling.supplied:
                play.tell(actor, KEPT_GOING, ruling, roll=roll, difficulty=difficulty)
            return 0
        play.tell(actor, MUST_REST, ruling, roll=roll, difficulty=difficulty)
        setattr(track, stretch.activity, 0)
        return HOUR

    def elapse(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        track: Track = actor.tracks[NAME]
        if stretch.activity in HOURLY:
            hours, seconds = divmod(_part_hour(track, stretch.activity) + stretch.seconds, HOUR)
            setattr(track, stretch.activity, seconds)
            if hours:
                self._full_hour(play, actor, stretch)
        elif percent := self._sleep_percent.get(stretch.activity):
            levels, track.slept = divmod(track.slept + stretch.seconds * percent, self._sleep_per_level)
            if levels:
                play.settle(actor, NAME)
            if self._tire_by(play, actor, -levels):
                play.tell(actor, SLEPT)
        if stretch.activity == "meal":
            self._eat(play, actor, stretch)
        else:
            track.eating = 0

    def why_unchanged(self, actor: Actor, activity: Activity) -> str:
        track: Track = actor.tracks[NAME]
        if activity in HOURLY and actor.immune and not track.level:
            return say("it is immune to exhaustion")
        if activity in HOURLY:
            return say("the next roll comes after {time} more", time=duration(HOUR - _part_hour(track, activity)))
        if not track.level:
            return ""
        if percent := self._sleep_percent.get(activity):
            return say(
                "a level of tiredness takes {time} more sleep",
                time=duration((self._sleep_per_level - track.slept) / percent),
            )
        if activity == "meal":
            return say("a meal helps once, however long it lasts")
        return say("tiredness needs sound sleep, a meal, meditation or a massage")

    def _full_hour(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        tell_all = stretch.total <= TELL_ALL_WITHIN
        if stretch.activity == "meditation":
            self._recover(play, actor, actor, "meditation", tell_all)
            return
        if stretch.patient and not stretch.patient.exempt:
            self._massage(play, actor, stretch.patient)
        self._tire(play, actor, stretch.activity, stretch.activity, tell_all)

    def _massage(self, play: Play, giver: Actor, patient: Actor) -> None:
        track: Track = patient.tracks[NAME]
        if _too_soon(track.last_massage, patient.clock, self.options.massage_wait):
            play.tell(patient, TOO_SOON, what=say("massage"))
        else:
            self._recover(play, giver, patient, "massage")
        # The patient's own hour has not yet passed.
        track.last_massage = patient.clock + HOUR

    def _eat(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        track: Track = actor.tracks[NAME]
        before, track.eating = track.eating, track.eating + stretch.seconds
        if track.eating < self._meal:
            if stretch.last and stretch.total >= Clock.TICK:
                play.tell(actor, MEAL_TOO_SHORT)
            return
        if before < self._meal:
            if _too_soon(track.last_meal, actor.clock - track.eating, self.options.meal_wait):
                play.tell(actor, TOO_SOON, what=say("meal"))
            else:
                play.settle(actor, NAME)
                if self._tire_by(play, actor, -1):
                    play.tell(actor, ATE)
        track.last_meal = actor.clock


def _ask(play: Play, actor: Actor, purpose: str, why: str, roll: Roll, difficulty: float) -> bool:
    skill = say("Trance") if why == "meditation" else say("Stamina")
    text = say(
        "{skill} against {difficulty:g} ({occasion})", skill=skill, difficulty=difficulty, occasion=OCCASIONS[why]
    )
    waiting = WaitingRoll(NAME, why, text, roll.dice, 6, roll.skill, roll.penalty, difficulty, -7)
    return play.ask(actor, purpose, waiting, 0 if why == "fight" else HOUR)


def _part_hour(track: Track, activity: Activity) -> int:
    seconds: int = getattr(track, activity)
    return seconds


def _too_soon(last_end: int | None, start: int, wait_hours: float) -> bool:
    return last_end is not None and start - last_end < round(wait_hours * HOUR)
