"""Fatigue levels run from Unfatigued to Dead. An actor gains them by failing CON saves in long fights.

The level is the sum of three kinds: combat levels, which a short rest clears; lasting levels, which take a
watch of rest each; and permanent levels, which come with age.
"""

import re
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.d20 import Throw
from winded_rules.events import EXERTION, Action, Activity, ActorEvent, Attack, Cast, Move, Namer, Set, Strain
from winded_rules.fields import HOUR, Strict, about, table
from winded_rules.notices import Ruling, Sentence
from winded_rules.play import Play
from winded_rules.records.waiting import SaveRequest, WaitingRoll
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
)
from winded_rules.sets import saves
from winded_rules.sets.immunity import IMMUNE, begin_strain
from winded_rules.sets.saves import ConSave, Save
from winded_rules.sheet import Sheet
from winded_rules.words import duration, joined, plural, say, template, term

NAME = "levels"
NAMES = (
    say("Unfatigued"),
    say("Fatigued"),
    say("Tired"),
    say("Exhausted"),
    say("Useless"),
    say("Unconscious"),
    say("Dead"),
)
USELESS, UNCONSCIOUS, DEAD = 4, 5, 6
STATUSES = {USELESS: ("incapacitated",), UNCONSCIOUS: ("unconscious",), DEAD: ("dead",)}
STAGES = tuple(Stage(level, name) for level, name in enumerate(NAMES) if level)
RESTING: tuple[Activity, ...] = ("rest", "sleep", "restless_sleep", "meal", "meditation")

Reading = Literal["rest", "light", "strenuous"]
Level = Annotated[int, Meta(ge=1, le=DEAD)]
LevelCount = Annotated[int, Meta(ge=0, le=DEAD)]
Years = Annotated[int, Meta(ge=1, le=100_000)]
Hours = Annotated[float, Meta(ge=0.05, le=720)]
Penalty = Annotated[int, Meta(ge=-100, le=0)]
Share = Annotated[float, Meta(ge=0, le=1)]

EFFORTS: dict[Reading, str] = {"rest": say("rest"), "light": say("light"), "strenuous": say("strenuous")}


class Options(Strict, frozen=True):
    free_rounds: Annotated[int, about("Free rounds", "Strenuous rounds before the saves begin.", ge=0, le=1_000)] = 6
    dc: Annotated[int, about("Save DC", "A CON save succeeds on this or more.", ge=1, le=100)] = 10
    attack: Annotated[tuple[Penalty, ...], table("Attack", "The attack penalty at each level.", NAMES)] = (
        0, -1, -2, -3, -3, 0, 0,
    )  # fmt: skip
    speed: Annotated[tuple[Penalty, ...], table("Speed", "Feet of speed lost at each level.", NAMES)] = (
        0, -5, -10, 0, 0, 0, 0,
    )  # fmt: skip
    speed_factor: Annotated[
        tuple[Share, ...], table("Speed factor", "What speed is multiplied by at each level.", NAMES)
    ] = (1, 1, 1, 0.5, 0, 0, 0)
    risk_speed_factor: Annotated[
        Share, about("Speed when risking a move", "The speed factor of a Useless actor who risks it.")
    ] = 0.5
    no_threat_from: Annotated[Level, about("No threat from", "The level that stops threatening.")] = 1
    no_reactions_from: Annotated[
        Level, about("No reactions from", "The level that loses reactions and deflecting.")
    ] = 2
    short_rest_hours: Annotated[Hours, about("Short rest", "Hours of rest that clear combat levels.")] = 1
    watch_hours: Annotated[Hours, about("Watch", "Hours of rest in a row that clear a lasting level.")] = 4
    breath_seconds: Annotated[
        int, about("Seconds for a rest save", "In a rest too brief to be a short rest.", ge=1, le=3_600)
    ] = 6
    exertion_hours: Annotated[Hours, about("Long exertion", "Hours of exertion for each save.")] = 4
    free_light_hours: Annotated[
        float, about("Free light hours", "Hours of light activity that need no save.", ge=0, le=720)
    ] = 8
    aging_from: Annotated[Years, about("Aging from", "The age after which rounds are lost for good.")] = 40
    years_per_round: Annotated[Years, about("Years per round", "Years for each permanent round.")] = 10
    permanent_level_ages: Annotated[
        tuple[Years, ...], table("Permanent levels", "The ages that each bring one.", (say("First"), say("Second")))
    ] = (70, 90)
    show_aging: Annotated[bool | None, about("Show aging", SHOWN_IF_EMPTY)] = None


class Profile(Strict, frozen=True):
    con_save: ConSave = 0
    age: Annotated[
        Annotated[float, Meta(ge=0, le=100_000)] | None,
        about("Age", "In human years; empty for the ageless."),
    ] = None


class Track(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    combat: LevelCount = 0
    lasting: LevelCount = 0
    # These count this combat's strenuous rounds, and name the last round whose effort has been counted.
    rounds: int = 0
    judged: int = 0
    # These say what the actor has done since that round.
    fought: bool = False
    acted: bool = False
    moved: bool = False
    effort: Reading | None = None
    risking: bool = False
    # These count the seconds toward the next rest save, short rest and watch.
    breath: int = 0
    rested: int = 0
    row: int = 0
    # Exertion resets `row`. These keep its old value and the exertion's length, in case that turns out to be rest.
    broken_row: int = 0
    broken_for: int = 0
    # These count the seconds of each kind of exertion since the last watch, and the saves made for them.
    light: int = 0
    light_saves: int = 0
    hard: int = 0
    hard_saves: int = 0

    def reading(self) -> Reading:
        if self.effort:
            return self.effort
        if self.fought or (self.acted and self.moved):
            return "strenuous"
        return "light" if self.acted or self.moved else "rest"

    def forget_deeds(self) -> None:
        self.fought = self.acted = self.moved = self.risking = False
        self.effort = None


class Effort(ActorEvent, frozen=True, tag="effort"):
    effort: Annotated[Reading, about("This round was")]

    def title(self, name: Namer) -> str:
        return say("{actor}'s round counts as {efforts}", actor=name(self.actor), efforts=EFFORTS[self.effort])


class RiskMove(ActorEvent, frozen=True, tag="risk_move"):
    def title(self, name: Namer) -> str:
        return say("{actor} risks a move", actor=name(self.actor))


class Cause(Struct, frozen=True):
    """A cause says why a save is made."""

    key: str
    words: str
    # A save that `recovers` removes a level on a success. Any other adds one on a failure, which may be `lasting`.
    recovers: bool = False
    lasting: bool = False


LONG_FIGHT = Cause("a_long_fight", say("a long fight"))
LONG_EXERTION = Cause("long_exertion", say("long exertion"), lasting=True)
RISKED_MOVE = Cause("risked_a_move", say("risked a move"))
BREATHER = Cause("resting", say("resting"), recovers=True)
CAUSES = {cause.key: cause for cause in (LONG_FIGHT, LONG_EXERTION, RISKED_MOVE, BREATHER)}
CHANGES = {1: say("one level more"), 0: "", -1: say("one level less")}


def _save_text(die: int | Throw, bonus: float, penalty: float, why: str, dc: int, passed: bool, change: int) -> str:
    total = joined([str(die), term(bonus), term(penalty, say("for tiredness"))], "")
    return _total_text(say("CON save {total} against {dc}", total=total, dc=dc), why, passed, change)


def _supplied_text(total: float, why: str, dc: int, passed: bool, change: int) -> str:
    save = say("CON save of {total:g}, rolled at the table, against {dc}", total=total, dc=dc)
    return _total_text(save, why, passed, change)


def _total_text(save: str, why: str, passed: bool, change: int) -> str:
    values = {"save": save, "cause": CAUSES[why].words}
    result = say("{save}, passed ({cause})", **values) if passed else say("{save}, failed ({cause})", **values)
    more = plural(change, "{count} level more", "{count} levels more")
    less = plural(-change, "{count} level less", "{count} levels less")
    return joined([result, CHANGES.get(change, more if change > 0 else less)], ": ")


def _summary(options: Options) -> str:
    return say(
        "After {rounds} a fighter makes a CON save each turn, and each failure costs attack and speed until a short"
        " rest. Long marches tire too.",
        rounds=plural(options.free_rounds, "{count} strenuous round", "{count} strenuous rounds"),
    )


SAVE = Sentence("levels.save", _save_text, "roll")
SUPPLIED_SAVE = Sentence("levels.supplied_save", _supplied_text, "roll")
STRENUOUS_ROUND = Sentence("levels.strenuous", "A strenuous round: {rounds} so far")
REST_ROUND = Sentence("levels.rest_round", "A round of rest: strenuous rounds down to {rounds}")
EFFORT = Sentence("levels.effort", "This round counts as {effort}")
NOT_FIGHTING = Sentence("levels.not_fighting", "Not in a combat, so there is no round to judge", "warning")
RISKING = Sentence("levels.risking", "Risks a move, and will save when the turn ends")
NOT_USELESS = Sentence("levels.not_useless", "Only a Useless actor needs to risk a move", "warning")
SHORT_REST = Sentence("levels.short_rest", "A short rest: level {was} → {level}")
WATCH = Sentence("levels.watch", "A watch of rest: level {was} → {level}")
STRAINED = Sentence("levels.strained", "{amount:+} {kind}: level {was} → {level}")
WAS_SET = Sentence("levels.set", "Set by the GM: level {was} → {level}")


class Levels(RuleSet[Options]):
    name, key = NAME, "level"
    label = say("Fatigue level")
    purpose = say("for long fights and marches")
    options_type, profile_type, track_type = Options, Profile, Track
    events = (Effort, RiskMove)
    has_lasting = True
    rulings: ClassVar = {"levels.": say("the CON save")}
    extras = (Extra("show_aging", fields=("age",)),)
    main_options = ("free_rounds", "dc", "exertion_hours")
    presets: ClassVar = {
        "published": Preset(_summary),
        "d20": Preset(_summary, {"free_rounds": 3}),
    }
    player_controls = (
        Control(say("Risk a move"), RiskMove),
        Control(
            say("Recover action"),
            Strain,
            (),
            {"rule": NAME, "amount": 1, "lasting": True, "reason": template("recover action")},
        ),
    )
    controls = (
        Control(say("Effort this round"), Effort, ("effort",), {"effort": "strenuous"}),
        *player_controls,
        *MARCH_REST_AND_SLEEP,
    )

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._effects = [
            Effect(options.attack[n], 0, 0, options.speed[n], options.speed_factor[n], STATUSES.get(n, ()))
            for n in range(len(NAMES))
        ]
        self._notes = [
            (say("does not threaten"),) * (level >= options.no_threat_from)
            + (say("no reactions"), say("cannot deflect")) * (level >= options.no_reactions_from)
            + (say("no primary action"),) * (level >= USELESS)
            + (say("free actions only"),) * (level == USELESS)
            for level in range(len(NAMES))
        ]
        self._short_rest = round(options.short_rest_hours * HOUR)
        self._watch = round(options.watch_hours * HOUR)
        self._exertion = round(options.exertion_hours * HOUR)
        self._free_light = round(options.free_light_hours * HOUR)

    def derive(self, sheet: Sheet) -> Profile:
        years = re.search(r"[0-9]+", sheet.age) if sheet.human and not sheet.immune else None
        return Profile(sheet.con_save, min(int(years[0]), 100_000) if years else None)

    # The track and what follows from it.

    def value(self, actor: Actor) -> int:
        track: Track = actor.tracks[NAME]
        level = track.combat + track.lasting
        if actor.profiles[NAME].age:
            level += self._from_age(actor)
        # Aging can take the sum past the top of the track.
        return min(DEAD, level)

    def _from_age(self, actor: Actor) -> int:
        age = actor.profiles[NAME].age or 0
        first, second = self.options.permanent_level_ages
        return int(age >= first) + int(age >= second)

    def effect(self, actor: Actor) -> Effect:
        level = self.value(actor)
        if level == USELESS and actor.tracks[NAME].risking:
            return replace(self._effects[level], speed_factor=self.options.risk_speed_factor)
        return self._effects[level]

    def meter(self, actor: Actor) -> Meter:
        level = self.value(actor)
        notes = self._notes[level]
        if level and (from_age := self._from_age(actor)):
            notes = (plural(from_age, "{count} level from age", "{count} levels from age"), *notes)
        return Meter(NAME, self.label, level, DEAD, STAGES, NAMES[level], self._next(actor, level), notes)

    def _next(self, actor: Actor, level: int) -> str:
        track: Track = actor.tracks[NAME]
        if level == DEAD:
            return ""
        if actor.immune and not level:
            return IMMUNE
        if actor.combat and level < UNCONSCIOUS and not actor.immune:
            rounds = self._free_rounds(actor) - track.rounds + 1
            if track.risking:
                return say("saves when the turn ends")
            return plural(max(1, rounds), "saves in {count} round", "saves in {count} rounds")
        return say("a short rest helps") if track.combat else say("a watch of rest helps") if track.lasting else ""

    def _free_rounds(self, actor: Actor) -> int:
        options = self.options
        age = actor.profiles[NAME].age
        return options.free_rounds - (max(0, int(age - options.aging_from) // options.years_per_round) if age else 0)

    def _shift(self, actor: Actor, amount: int, lasting: bool) -> None:
        track: Track = actor.tracks[NAME]
        if amount < 0:
            amount -= max(0, track.combat + track.lasting + self._from_age(actor) - DEAD)
            from_combat = min(track.combat, -amount)
            track.combat -= from_combat
            track.lasting = max(0, track.lasting + amount + from_combat)
        elif lasting:
            track.lasting += min(amount, DEAD - self.value(actor))
        else:
            track.combat += min(amount, DEAD - self.value(actor))

    def strain(self, play: Play, actor: Actor, event: Strain) -> None:
        if not begin_strain(play, actor, event):
            return
        was = self.value(actor)
        self._shift(actor, event.amount, event.lasting)
        kind = say("lasting fatigue") if event.lasting else say("fatigue")
        play.tell(actor, STRAINED, amount=event.amount, kind=kind, was=was, level=self.value(actor))

    def set(self, play: Play, actor: Actor, event: Set) -> None:
        play.settle(actor, NAME)
        was = self.value(actor)
        self._shift(actor, event.value - was, event.lasting)
        play.tell(actor, WAS_SET, was=was, level=self.value(actor))

    def _save(self, play: Play, actor: Actor, cause: Cause, again_in: int = 0) -> None:
        if actor.down or (actor.immune and not cause.recovers):
            return
        if actor.waiting_roll:
            play.settle(actor)
            if play.is_out(actor) or (cause.recovers and not self._can_shake_off(actor)):
                return
        purpose = f"levels.{cause.key}"
        # Recorded sessions key their dice with spaces.
        dice_purpose = purpose.replace("_", " ")
        request = SaveRequest(NAME, cause.key, cause.words, purpose, self.options.dc, False, again_in, dice_purpose)
        if save := saves.con_save(play, actor, request):
            self._after_save(play, actor, cause, save)

    def resolved(self, play: Play, actor: Actor, waiting: WaitingRoll, ruling: Ruling) -> None:
        self._after_save(play, actor, CAUSES[waiting.why], saves.from_waiting(waiting, ruling))

    def _after_save(self, play: Play, actor: Actor, cause: Cause, save: Save) -> None:
        passed, was = save.passed, self.value(actor)
        self._shift(actor, play.scaled(actor, -passed if cause.recovers else int(not passed), NAME), cause.lasting)
        values: dict[str, Any] = {"why": cause.key, "dc": save.dc, "passed": passed, "change": self.value(actor) - was}
        if save.ruling.supplied:
            play.tell(actor, SUPPLIED_SAVE, save.ruling, total=save.ruling.total, **values)
        else:
            play.tell(actor, SAVE, save.ruling, die=save.die, bonus=save.bonus, penalty=save.penalty, **values)

    def _can_shake_off(self, actor: Actor) -> bool:
        return actor.tracks[NAME].combat > 0 and self.value(actor) < USELESS

    # Combat.

    def on_attack(self, play: Play, actor: Actor, event: Attack | Cast) -> None:
        actor.tracks[NAME].fought = actor.combat is not None

    on_cast = on_attack

    def on_action(self, play: Play, actor: Actor, event: Action) -> None:
        actor.tracks[NAME].acted = actor.combat is not None

    def on_move(self, play: Play, actor: Actor, event: Move) -> None:
        actor.tracks[NAME].moved = actor.combat is not None

    def on_effort(self, play: Play, actor: Actor, event: Effort) -> None:
        if actor.combat:
            actor.tracks[NAME].effort = event.effort
            play.tell(actor, EFFORT, effort=EFFORTS[event.effort])
        else:
            play.tell(actor, NOT_FIGHTING)

    def on_risk_move(self, play: Play, actor: Actor, event: RiskMove) -> None:
        if self.value(actor) != USELESS:
            play.tell(actor, NOT_USELESS)
        elif actor.combat:
            actor.tracks[NAME].risking = True
            play.tell(actor, RISKING)
        else:
            self._save(play, actor, RISKED_MOVE)

    def outlook(self, actor: Actor) -> str:
        track: Track = actor.tracks[NAME]
        if track.reading() != "strenuous" or actor.immune or self.value(actor) >= UNCONSCIOUS:
            return ""
        return say("strenuous, with a save") if track.rounds >= self._free_rounds(actor) else say("strenuous")

    def turn_ended(self, play: Play, actor: Actor, round_: int) -> None:
        track: Track = actor.tracks[NAME]
        if track.judged >= round_:
            return
        track.judged = round_
        reading, risking = track.reading(), track.risking
        track.forget_deeds()
        if self.value(actor) >= UNCONSCIOUS:
            return
        if reading == "strenuous" and not actor.immune:
            track.rounds += 1
            play.tell(actor, STRENUOUS_ROUND, rounds=track.rounds)
        elif reading == "rest" and track.rounds:
            track.rounds -= 1
            play.tell(actor, REST_ROUND, rounds=track.rounds)
        if risking:
            self._save(play, actor, RISKED_MOVE)
        elif reading == "strenuous" and track.rounds > self._free_rounds(actor):
            self._save(play, actor, LONG_FIGHT)
        elif reading == "rest" and self._can_shake_off(actor):
            self._save(play, actor, BREATHER)

    def round_ended(self, play: Play, actor: Actor, round_: int) -> None:
        track: Track = actor.tracks[NAME]
        if track.judged < round_ and track.reading() == "strenuous":
            self.turn_ended(play, actor, round_)

    def joined_combat(self, actor: Actor) -> None:
        actor.tracks[NAME].judged = 0
        actor.tracks[NAME].forget_deeds()

    def reset(self, play: Play, actor: Actor) -> None:
        self.joined_combat(actor)
        actor.tracks[NAME].rounds = 0

    # Time.

    def boundary(self, actor: Actor, stretch: Stretch) -> int:
        track: Track = actor.tracks[NAME]
        if stretch.activity in EXERTION:
            return max(1, self._until_save(track, stretch.activity))
        if stretch.was in RESTING:
            return stretch.seconds
        if stretch.activity not in RESTING or not (track.combat or track.lasting) or self.value(actor) == DEAD:
            return stretch.seconds
        waits = [self._short_rest - track.rested, self._watch - track.row]
        if self._is_breather(actor, stretch):
            waits.append(self.options.breath_seconds - track.breath)
        return max(1, min(waits))

    def _is_breather(self, actor: Actor, stretch: Stretch) -> bool:
        brief = stretch.activity == "rest" and stretch.total < self._short_rest and not stretch.forced
        return brief and self._can_shake_off(actor)

    def _until_save(self, track: Track, activity: Activity) -> int:
        if activity == "light":
            return self._free_light + (track.light_saves + 1) * self._exertion - track.light
        return (track.hard_saves + 1) * self._exertion - track.hard

    def take_back(self, actor: Actor, activity: Activity, seconds: int) -> None:
        track: Track = actor.tracks[NAME]
        if activity == "light":
            track.light = max(0, track.light - seconds)
        else:
            track.hard = max(0, track.hard - seconds)
        if not track.row and track.broken_for <= seconds:
            track.row = track.broken_row

    def elapse(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        if stretch.activity in EXERTION:
            self._exert(play, actor, stretch)
        elif stretch.activity in RESTING and stretch.was not in RESTING and self.value(actor) < DEAD:
            self._rest(play, actor, stretch)

    def why_unchanged(self, actor: Actor, activity: Activity) -> str:
        track: Track = actor.tracks[NAME]
        if activity in EXERTION and actor.immune:
            return say("it is immune to exhaustion")
        if activity in EXERTION:
            return say(
                "the next CON save comes after {time} more", time=duration(max(1, self._until_save(track, activity)))
            )
        if self.value(actor) == DEAD:
            return say("rest does not help the dead")
        if not (track.combat or track.lasting):
            return say("no rest removes a level from age") if self.value(actor) else ""
        if activity not in RESTING:
            return say("idle time is no rest")
        if track.combat:
            return say("a short rest takes {time} more", time=duration(max(1, self._short_rest - track.rested)))
        return say("a lasting level takes {time} more rest", time=duration(max(1, self._watch - track.row)))

    def _exert(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        track: Track = actor.tracks[NAME]
        if track.row:
            track.broken_row, track.broken_for, track.row = track.row, 0, 0
        track.broken_for += stretch.seconds
        due = self._until_save(track, stretch.activity) <= stretch.seconds
        if stretch.activity == "light":
            track.light += stretch.seconds
            track.light_saves += due
        else:
            track.hard += stretch.seconds
            track.hard_saves += due
        if due:
            self._save(play, actor, LONG_EXERTION, self._exertion)

    def _rest(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        track: Track = actor.tracks[NAME]
        if self._is_breather(actor, stretch):
            breaths, track.breath = divmod(track.breath + stretch.seconds, self.options.breath_seconds)
            if breaths:
                self._save(play, actor, BREATHER, self.options.breath_seconds)
        seconds = stretch.seconds + stretch.regained
        track.broken_row = track.broken_for = 0
        short_rests, track.rested = divmod(track.rested + seconds, self._short_rest)
        watches, track.row = divmod(track.row + seconds, self._watch)
        if short_rests or watches:
            play.settle(actor, NAME)
        if short_rests:
            track.breath = 0
        if short_rests and (was := self.value(actor)):
            track.combat = max(0, track.combat + play.scaled(actor, -track.combat, NAME))
            if self.value(actor) == USELESS:
                self._shift(actor, play.scaled(actor, -1, NAME), lasting=True)
            self._tell_relief(play, actor, SHORT_REST, was)
        if watches:
            was = self.value(actor)
            track.lasting = max(0, track.lasting + play.scaled(actor, -min(watches, track.lasting), NAME))
            track.light = track.light_saves = track.hard = track.hard_saves = 0
            self._tell_relief(play, actor, WATCH, was)

    def _tell_relief(self, play: Play, actor: Actor, sentence: Sentence, was: int) -> None:
        if self.value(actor) != was:
            play.tell(actor, sentence, was=was, level=self.value(actor))
