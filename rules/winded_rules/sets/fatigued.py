"""Fatigued, as Pathfinder and Starfinder 2e have it: from long days, long marches, want and sleeping in armor.

The track is the condition on the sheet, which has no levels, and the game system applies its penalty. No cause has
a save, so each is a ruling that the GM may waive.
"""

from typing import Annotated, ClassVar

from msgspec import UNSET, Struct

from winded_rules.actor import Actor
from winded_rules.events import EXERTION, SLEEP, Activity, Set, Strain
from winded_rules.fields import HOUR, NIGHT, Strict, about
from winded_rules.notices import Sentence
from winded_rules.play import Play
from winded_rules.ruleset import (
    MARCH_REST_AND_SLEEP,
    NO_EFFECT,
    Effect,
    Meter,
    Preset,
    Rest,
    RuleSet,
    Stage,
    Stretch,
)
from winded_rules.sets import supplies
from winded_rules.sets.immunity import IMMUNE, IS_IMMUNE
from winded_rules.sets.supplies import Supplies
from winded_rules.sheet import Sheet
from winded_rules.words import duration, say

NAME = "fatigued"
NAMES = (say("Rested"), say("Fatigued"))
STAGES = (Stage(1, NAMES[1]),)
# The hours of travel that each temperature allows. Mild and severe weather allow as many as extreme.
WEATHER_HOURS = {"Extreme heat": 4, "Extreme cold": 4, "Incredible heat": 2, "Incredible cold": 2}
# Pieces of sleep add up to a night only if they fall within one day.
LONGEST_BETWEEN_SLEEPS = 16 * HOUR


class Options(Strict, frozen=True):
    awake: Annotated[bool, about("Long days", "Staying awake too long is tiring.")] = True
    awake_hours: Annotated[int, about("Hours awake", "More than this is too long.", ge=1, le=720)] = 16
    travel: Annotated[bool, about("Long marches", "Traveling too long is tiring.")] = True
    travel_hours: Annotated[int, about("Hours of travel", "More than this is too long.", ge=1, le=720)] = 8
    weather: Annotated[bool, about("Heat and cold", "While one is on, travel tires after 4 or 2 hours.")] = True
    armor: Annotated[bool, about("Sleeping in armor", "Switch it on if your players unequip their armor at night.")] = (
        False
    )
    want: Annotated[bool, about("Hunger and thirst", "Too little food or water is tiring until it ends.")] = True


class Profile(Strict, frozen=True):
    sleeps_in_armor: Annotated[
        bool, about("Sleeps in armor", "Wears armor that lacks the comfort trait, and so rests poorly.")
    ] = False


class Track(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    # The seconds since its last full night.
    awake: int = 0
    travelled: int = 0
    # Whether each has tired it since then. If a spell removes the condition, the same cause does not bring it back.
    too_long_awake: bool = False
    too_far: bool = False
    # The sleep towards the next night, whether any of it was in armor, and the waking seconds since it began.
    slept: int = 0
    in_armor: bool = False
    between: int = 0
    # Whether it has not been up since its last full night. More sleep then begins no new night, unless it is fatigued.
    in_bed: bool = False
    hungry: bool = False
    thirsty: bool = False
    # Whether hunger or thirst is the only cause of the condition, which then ends with them.
    only_want: bool = False


TIRED = Sentence("fatigued.tired", "Fatigued: {cause}")
WAIVED = Sentence("fatigued.waived", "Not fatigued by {cause}")
RECOVERED = Sentence("fatigued.recovered", "No longer fatigued: {cause}")
NOT_RECOVERED = Sentence("fatigued.not_recovered", "Still fatigued after a night's sleep")
KEPT = Sentence("fatigued.not_recovered", "Still fatigued after a night's sleep: {why}")
SUPPLIED = Sentence("fatigued.supplies", "Has {supplies}")
CHANGED = Sentence("fatigued.changed", lambda level: say("Becomes fatigued") if level else say("Is not fatigued"))
WAS_SET = Sentence("fatigued.set", lambda level: say("Set by the GM: {name}", name=NAMES[level]))

_PRESET = Preset(
    say(
        "More than 16 hours awake, or more than 8 of travel, gives the game's own Fatigued condition."
        " Eight hours of sleep end it."
    )
)


class Fatigued(RuleSet[Options]):
    name = key = NAME
    number, replaces_rest = NAME, True
    label = say("Fatigued")
    purpose = say("Pathfinder 2e's own rules")
    wish, game_systems = "game", ("pf2e", "sf2e")
    options_type, profile_type, track_type = Options, Profile, Track
    diceless = ("fatigued.awake", "fatigued.travel", "fatigued.armor", "fatigued.want", "fatigued.night")
    rulings: ClassVar = {"fatigued.night": say("the night's sleep"), "fatigued.": say("becoming fatigued")}
    presets: ClassVar = {"published": _PRESET, "d20": _PRESET}
    easy_ride = "light"
    controls = (
        *MARCH_REST_AND_SLEEP,
        supplies.CONTROL,
    )

    def circumstances(self) -> tuple[str, ...]:
        return tuple(WEATHER_HOURS) if self.options.weather and self.options.travel else ()

    def free_travel_hours(self) -> int:
        return self.options.travel_hours if self.options.travel else 0

    def derive(self, sheet: Sheet) -> Profile:
        return Profile(self.options.armor and sheet.armor != "none" and not sheet.comfortable_armor)

    # The track and what follows from it.

    def value(self, actor: Actor) -> int:
        return min(1, actor.number(NAME))

    def effect(self, actor: Actor) -> Effect:
        return NO_EFFECT

    def meter(self, actor: Actor) -> Meter:
        track: Track = actor.tracks[NAME]
        level = self.value(actor)
        notes = (say("hungry"),) * track.hungry + (say("thirsty"),) * track.thirsty
        return Meter(NAME, self.label, level, 1, STAGES, NAMES[level], self._next(actor), notes, bool(level) or UNSET)

    def _next(self, actor: Actor) -> str:
        track: Track = actor.tracks[NAME]
        if self.value(actor):
            return self._cure(actor)
        if actor.immune:
            return IMMUNE
        return self._coming(actor, "light" if track.travelled else "idle")

    def _cure(self, actor: Actor) -> str:
        track: Track = actor.tracks[NAME]
        if self._is_in_want(track):
            return say("needs enough food and water")
        if self._wears_armor(actor):
            return say("needs {time} of sleep, out of armor", time=duration(NIGHT - track.slept))
        return say("needs {time} of sleep", time=duration(NIGHT - track.slept))

    def _coming(self, actor: Actor, activity: Activity) -> str:
        if not (limits := self._limits(actor.tracks[NAME], activity)):
            return ""
        seconds, why = min(limits)
        if not seconds:
            return say("tires with any more travel") if why == "travel" else say("tires with any more time awake")
        if why == "travel":
            return say("tires after {time} more of travel", time=duration(seconds))
        return say("tires after {time} more awake", time=duration(seconds))

    def why_unchanged(self, actor: Actor, activity: Activity) -> str:
        if self.value(actor):
            return say("it {clause}", clause=self._cure(actor))
        if actor.immune:
            return say("it is immune to fatigue")
        coming = "" if activity in SLEEP else self._coming(actor, activity)
        return coming and say("it {clause}", clause=coming)

    def _become(self, actor: Actor, level: int) -> None:
        actor.tracks[NAME].only_want = False
        if level != self.value(actor):
            actor.change_number(NAME, level - actor.number(NAME))

    def strain(self, play: Play, actor: Actor, event: Strain) -> None:
        if event.amount > 0 and actor.immune:
            play.tell(actor, IS_IMMUNE)
            return
        if event.amount:
            self._become(actor, int(event.amount > 0))
        play.tell(actor, CHANGED, level=self.value(actor))

    def set(self, play: Play, actor: Actor, event: Set) -> None:
        self._become(actor, min(1, event.value))
        play.tell(actor, WAS_SET, level=self.value(actor))

    def remembers(self, actor: Actor) -> bool:
        track: Track = actor.tracks[NAME]
        return track.hungry or track.thirsty

    def _tire(self, play: Play, actor: Actor, why: str, cause: str) -> None:
        track: Track = actor.tracks[NAME]
        if self.value(actor) or actor.immune:
            track.only_want = track.only_want and why == "want"
            return
        ruling = play.decide(actor, f"fatigued.{why}")
        if ruling.result and play.scaled(actor, 1, NAME):
            self._become(actor, 1)
            track.only_want = why == "want"
            play.tell(actor, TIRED, ruling, cause=cause)
        else:
            play.tell(actor, WAIVED, ruling, cause=cause)

    # Hours awake.

    def _travel_hours(self) -> int:
        return min((self.options.travel_hours, *(WEATHER_HOURS[name] for name in self.switched_on)))

    def _limits(self, track: Track, activity: Activity) -> list[tuple[int, str]]:
        """Returns how many more seconds of this waking activity each cause allows."""
        limits = []
        if self.options.awake and not track.too_long_awake:
            limits.append((max(0, self.options.awake_hours * HOUR - track.awake), "awake"))
        if self.options.travel and activity in EXERTION and not track.too_far:
            limits.append((max(0, self._travel_hours() * HOUR - track.travelled), "travel"))
        return limits

    def _limits_in(self, track: Track, stretch: Stretch) -> list[tuple[int, str]]:
        return [limit for limit in self._limits(track, stretch.activity) if stretch.is_new or limit[1] == "travel"]

    def boundary(self, actor: Actor, stretch: Stretch) -> int:
        track: Track = actor.tracks[NAME]
        if stretch.activity in SLEEP:
            return NIGHT - track.slept
        if stretch.is_away or stretch.is_day_off:
            return stretch.seconds
        return min((seconds + 1 for seconds, _ in self._limits_in(track, stretch)), default=stretch.seconds)

    def joined_combat(self, actor: Actor) -> None:
        actor.tracks[NAME].in_bed = False

    def take_back(self, actor: Actor, activity: Activity, seconds: int) -> None:
        track: Track = actor.tracks[NAME]
        track.travelled = max(0, track.travelled - seconds)

    def elapse(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        track: Track = actor.tracks[NAME]
        if stretch.is_away:
            track.hungry = track.thirsty = False
        if stretch.activity in SLEEP:
            self._sleep(play, actor, stretch)
            return
        track.in_bed = False
        if stretch.is_away or stretch.is_day_off:
            # The actor has kept sensible hours, and must not end such days on the brink of tiring.
            return
        passed = [why for seconds, why in self._limits_in(track, stretch) if seconds < stretch.seconds]
        track.travelled += stretch.seconds * (stretch.activity in EXERTION)
        if stretch.is_new:
            track.awake += stretch.seconds
            track.between += stretch.seconds * bool(track.slept)
        if track.between >= LONGEST_BETWEEN_SLEEPS:
            track.slept, track.between, track.in_armor = 0, 0, False
        if "awake" in passed:
            track.too_long_awake = True
            self._tire(play, actor, "awake", say("more than {hours} h awake", hours=self.options.awake_hours))
        if "travel" in passed:
            track.too_far = True
            self._tire(play, actor, "travel", say("more than {hours} h of travel", hours=self._travel_hours()))

    # Sleep.

    def _wears_armor(self, actor: Actor) -> bool:
        profile: Profile = actor.profiles[NAME]
        return profile.sleeps_in_armor and not actor.immune

    def _sleep(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        track: Track = actor.tracks[NAME]
        if not stretch.is_new:
            # These hours had counted as waking ones.
            track.awake = max(0, track.awake - stretch.seconds)
            track.between = max(0, track.between - stretch.seconds)
        if track.in_bed and not self.value(actor):
            return
        track.slept += stretch.seconds
        track.in_armor = track.in_armor or (self._wears_armor(actor) and not stretch.is_away)
        if track.slept >= NIGHT:
            self._end_night(play, actor, track.in_armor)

    def rested(self, play: Play, actor: Actor, rest: Rest) -> None:
        """A sheet's own long rest is a full night, even if it is too short to have ended one by its hours."""
        if rest.long and rest.on_sheet and not actor.tracks[NAME].in_bed:
            self._end_night(play, actor, self._wears_armor(actor))

    def _end_night(self, play: Play, actor: Actor, in_armor: bool) -> None:
        old: Track = actor.tracks[NAME]
        track = actor.tracks[NAME] = Track(hungry=old.hungry, thirsty=old.thirsty, in_bed=True)
        if self.value(actor):
            why = (
                say("slept in armor")
                if in_armor
                else say("needs enough food and water")
                if self._is_in_want(track)
                else ""
            )
            ruling = play.decide(actor, "fatigued.night", not why)
            if ruling.result and play.scaled(actor, -1, NAME):
                self._become(actor, 0)
                play.tell(actor, RECOVERED, ruling, cause=say("a night's sleep"))
            else:
                track.only_want = self._is_in_want(track) and not in_armor
                play.tell(actor, KEPT if why else NOT_RECOVERED, ruling, why=why)
        elif in_armor:
            self._tire(play, actor, "armor", say("a night in armor"))

    # Food and water.

    def _is_in_want(self, track: Track) -> bool:
        return self.options.want and (track.hungry or track.thirsty)

    def on_supplies(self, play: Play, event: Supplies) -> None:
        for actor in supplies.eaters(play, event):
            track: Track = actor.tracks[NAME]
            track.hungry = event.food != "enough" if event.food else track.hungry
            track.thirsty = event.water != "enough" if event.water else track.thirsty
            play.tell(actor, SUPPLIED, supplies=event.words())
            if self._is_in_want(track):
                self._tire(play, actor, "want", say("hunger") if track.hungry else say("thirst"))
            elif track.only_want and self.value(actor):
                self._become(actor, 0)
                play.tell(actor, RECOVERED, cause=say("has eaten and drunk"))
