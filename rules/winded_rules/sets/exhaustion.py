"""Exhaustion, as the fifth edition's SRDs have it: levels from forced marches, heat, cold, hunger and thirst.

The track is the number on the sheet, and the game system applies what each level does. So this set only decides
when a level is gained or removed.
"""

from typing import Annotated, ClassVar

from msgspec import UNSET, Struct
from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.d20 import SaveDice
from winded_rules.events import EXERTION, SLEEP, Activity, Set, Strain
from winded_rules.fields import DAY, HOUR, MAX_NUMBER, Count, Strict, about
from winded_rules.notices import Ruling, Sentence
from winded_rules.play import Play
from winded_rules.records.waiting import SaveRequest, WaitingRoll
from winded_rules.ruleset import MARCH_REST_AND_SLEEP, Effect, Meter, Preset, Rest, RuleSet, Stage, Stretch
from winded_rules.sets import saves, supplies
from winded_rules.sets.immunity import IMMUNE, begin_strain
from winded_rules.sets.saves import ConSave, Save
from winded_rules.sets.supplies import Need, Supplies, Supply
from winded_rules.sheet import Edition, Sheet
from winded_rules.words import distance, duration, fold, folded, listed, say

NAME = "exhaustion"
# Events name these two, so they are never translated.
HEAT, COLD = "Extreme heat", "Extreme cold"
# The first two rise by 1 with each hour.
TRAVEL_DC, HEAT_DC, COLD_DC, HUNGER_DC, THIRST_DC = 11, 5, 10, 10, 15
# Under the 2024 rules each level takes this off every d20 roll, and this many feet off speed.
ROLL_PENALTY, SPEED_PENALTY = 2, 5
# Under the 2014 rules each level adds one of these.
EFFECTS_2014 = (
    say("disadvantage on checks"),
    say("half speed"),
    say("disadvantage on attacks and saves"),
    say("half of maximum HP"),
    say("speed 0"),
)
SAVES_SUFFER_FROM, NO_SPEED_FROM = 3, 5
# Under the 2024 rules this day without food is the first to cost a level.
FIRST_STARVING_DAY = 5

# These are dnd5e's own statuses.
STATUSES: dict[Need, str] = {"food": "malnutrition", "water": "dehydration"}
# These name the meter of an actor that has no exhaustion yet, by what it lacks.
RESTED_NAMES: dict[tuple[Need, ...], str] = {
    (): say("Rested"),
    ("food",): say("Hungry"),
    ("water",): say("Thirsty"),
    ("food", "water"): say("Hungry and thirsty"),
}
CAUSES: dict[str, str] = {
    "travel": say("forced march"),
    "heat": say("extreme heat"),
    "cold": say("extreme cold"),
    "food": say("hunger"),
    "water": say("thirst"),
}


class Options(Strict, frozen=True):
    edition: Annotated[Edition | None, about("Edition", "Empty follows the world's own setting.")] = None
    travel: Annotated[bool, about("Forced marches", "Each hour past a day's travel takes a save.")] = True
    travel_hours: Annotated[int, about("A day's travel", "Hours of exertion that need no save.", ge=0, le=720)] = 8
    heat: Annotated[bool, about("Extreme heat", "While it is on, each hour with no water takes a save.")] = True
    cold: Annotated[bool, about("Extreme cold", "While it is on, each hour takes a save.")] = True
    shelter: Annotated[bool, about("Any halt gives shelter", "Heat and cold count only in hours of exertion.")] = False
    hunger: Annotated[bool, about("Hunger", "Switch it off if another module gives these levels.")] = True
    thirst: Annotated[bool, about("Thirst", "Switch it off if another module gives these levels.")] = True


class Profile(Strict, frozen=True):
    con_save: ConSave = 0
    resists_heat: Annotated[bool, about("Resists heat", "Passes every save against extreme heat.")] = False
    resists_cold: Annotated[bool, about("Resists cold", "Passes every save against extreme cold.")] = False
    fasting_days: Annotated[
        int, about("Days without food", "Under the 2014 rules, the days that cost no level.", ge=1, le=1_000)
    ] = 3


class Track(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    # The seconds of exertion since the last night's rest, and the saves that they have taken.
    travelled: int = 0
    travel_saves: int = 0
    # The seconds in a row that it has been exposed.
    heat: int = 0
    cold: int = 0
    # What the GM has said that it eats and drinks.
    food: Supply = "enough"
    water: Supply = "enough"
    # The seconds since a day last ended, and whether 24 hours ended that one, and not a night's rest.
    day: int = 0
    ended_by_hours: bool = False
    # The time that it has gone without food, in half days.
    fasted: Count = 0
    # The levels that no rest removes until it has had a day of enough food, or of enough water.
    food_levels: Count = 0
    water_levels: Count = 0


def _with_gain(reason: str, levels: int, level: int) -> str:
    return say("{reason}: exhaustion {level}", reason=reason, level=level) if levels else reason


def _save_text(total: str, why: str, dc: int, passed: bool, levels: int, level: int) -> str:
    if passed:
        return say("CON save {total} against {dc}, passed ({cause})", total=total, dc=dc, cause=CAUSES[why])
    failed = say("CON save {total} against {dc}, failed ({cause})", total=total, dc=dc, cause=CAUSES[why])
    return _with_gain(failed, levels, level)


def _want_text(lack: str, levels: int, level: int) -> str:
    return _with_gain(say("A day with {lack}", lack=lack), levels, level)


SAVE = Sentence("exhaustion.save", _save_text, "roll")
WANT = Sentence("exhaustion.want", _want_text)
WANT_WAIVED = Sentence("exhaustion.want_waived", "A day with {lack} costs nothing")
RESTED = Sentence("exhaustion.rested", "A long rest: exhaustion {was} → {level}")
NOT_RESTED = Sentence("exhaustion.not_rested", "The long rest removes no exhaustion")
KEPT = Sentence("exhaustion.not_rested", "The long rest removes no exhaustion: it {why}")
SUPPLIED = Sentence("exhaustion.supplies", "Has {supplies}")
STRAINED = Sentence("exhaustion.strained", "Exhaustion {amount:+}: {was} → {level}")
WAS_SET = Sentence("exhaustion.set", "Set by the GM: exhaustion {was} → {level}")

_PRESET = Preset(
    say(
        "Marching past eight hours, extreme heat or cold, hunger and thirst give levels of the game's own exhaustion."
        " A long rest removes one."
    )
)


class Exhaustion(RuleSet[Options]):
    name = key = NAME
    number, replaces_rest = NAME, True
    label = say("Exhaustion")
    purpose = say("D&D 5e's own rules")
    wish, game_systems = "game", ("dnd5e",)
    options_type, profile_type, track_type = Options, Profile, Track
    events = (Supplies,)
    diceless = ("exhaustion.no_food", "exhaustion.no_water", "exhaustion.rest")
    rulings: ClassVar = {
        "exhaustion.rest": say("the long rest"),
        "exhaustion.no_food": say("the day's hunger"),
        "exhaustion.no_water": say("the day's thirst"),
        "exhaustion.": say("the CON save"),
    }
    presets: ClassVar = {"published": _PRESET, "d20": _PRESET}
    easy_ride, watch_in_rest = "light", 2 * HOUR
    controls = (
        *MARCH_REST_AND_SLEEP,
        supplies.CONTROL,
    )

    def circumstances(self) -> tuple[str, ...]:
        return (HEAT,) * self.options.heat + (COLD,) * self.options.cold

    def free_travel_hours(self) -> int:
        return self.options.travel_hours if self.options.travel else 0

    def derive(self, sheet: Sheet) -> Profile:
        days, resists = min(1_000, max(1, 3 + int(sheet.con_mod))), folded(sheet.resists)
        return Profile(sheet.con_save, "fire" in resists, "cold" in resists, days)

    def _edition(self, actor: Actor) -> Edition:
        return self.options.edition or actor.sheet.edition or 2024

    # The track and what follows from it.

    def value(self, actor: Actor) -> int:
        return min(actor.number(NAME), actor.sheet.deadly_exhaustion)

    def _is_dead(self, actor: Actor) -> bool:
        return self.value(actor) == actor.sheet.deadly_exhaustion

    def effect(self, actor: Actor) -> Effect:
        track: Track = actor.tracks[NAME]
        wants = (status for need, status in STATUSES.items() if getattr(track, need) != "enough")
        return Effect(statuses=(*(() if actor.immune else wants), *("dead",) * self._is_dead(actor)))

    def can_walk(self, actor: Actor) -> bool:
        return actor.immune or self._edition(actor) == 2024 or self.value(actor) < NO_SPEED_FROM

    def adjust_save(self, actor: Actor, dice: SaveDice, from_sheet: bool) -> tuple[SaveDice, float]:
        # A sheet that names no edition was typed by hand, and its bonus is the one before exhaustion.
        shown = actor.sheet.numbers.get(NAME) if from_sheet and actor.sheet.edition else None
        level, level_shown = self.value(actor), shown.value if shown else 0
        if actor.immune:
            return dice, 0
        # The sheet's own numbers have its exhaustion in them, by the world's edition and not by the GM's choice here.
        if actor.sheet.edition == 2014 and level_shown >= SAVES_SUFFER_FROM:
            dice = dice.without_disadvantage()
        bonus = ROLL_PENALTY * level_shown * (actor.sheet.edition == 2024)
        if self._edition(actor) == 2024:
            return dice, bonus - ROLL_PENALTY * level
        return dice.with_disadvantage() if level >= SAVES_SUFFER_FROM else dice, bonus

    def meter(self, actor: Actor) -> Meter:
        level, deadly = self.value(actor), actor.sheet.deadly_exhaustion
        stages = tuple(Stage(each, _stage_name(each, deadly)) for each in range(1, deadly + 1))
        meter = Meter(NAME, self.label, level, deadly, stages, _stage_name(level, deadly))
        if level == deadly:
            return meter
        if actor.immune:
            return replace(meter, next=IMMUNE)
        lacking = self._lacking(actor)
        name = meter.name if level else RESTED_NAMES[lacking]
        notes = (*self._penalties(actor, level), *(supplies.WORDS[need][self._supply(actor, need)] for need in lacking))
        return replace(meter, name=name, next=self._next(actor), notes=notes, penalizes=bool(level) or UNSET)

    def _penalties(self, actor: Actor, level: int) -> tuple[str, ...]:
        """Lists what the levels do, where no game system shows them and the GM must."""
        if NAME in actor.sheet.numbers or not level:
            return ()
        if self._edition(actor) == 2014:
            return EFFECTS_2014[:level]
        return say("{penalty} on d20 rolls", penalty=-ROLL_PENALTY * level), distance(-SPEED_PENALTY * level)

    def _next(self, actor: Actor) -> str:
        if coming := self._coming_saves(actor, "light", only_begun=True):
            seconds, why, dc = min(coming)
            return say("DC {dc} {when}", dc=dc, when=_when(seconds, why))
        if self.value(actor):
            return self._why_kept(actor) or say("a long rest removes a level")
        return say("has water for the heat") if self._is_spared_by_water(actor) else ""

    def _is_spared_by_water(self, actor: Actor) -> bool:
        is_hot = HEAT in self.switched_on and not actor.profiles[NAME].resists_heat
        return is_hot and self._supply(actor, "water") != "none"

    def why_unchanged(self, actor: Actor, activity: Activity) -> str:
        if self._is_dead(actor):
            return say("time does not help the dead")
        if actor.immune and not self.value(actor):
            return say("it is immune to exhaustion")
        if coming := self._coming_saves(actor, activity):
            seconds, why, _ = min(coming)
            return say("the next CON save comes {when}", when=_when(seconds, why))
        if self.value(actor):
            return self._why_no_rest(actor, activity)
        if any(self._costs(actor, need) for need in STATUSES):
            return say("hunger and thirst count at the day's end")
        return say("heat takes a save only from those with no water") if self._is_spared_by_water(actor) else ""

    def _why_no_rest(self, actor: Actor, activity: Activity) -> str:
        if actor.down:
            return say("a long rest needs at least 1 hit point")
        if activity in SLEEP and actor.resting and actor.resting.slept:
            missing = actor.resting.missing(self.rest_lost_to_fight(actor))
            return say("a long rest takes {time} more", time=duration(missing))
        return say("a long rest helps once a day") if activity in SLEEP else say("only a long rest removes exhaustion")

    def _shift(self, actor: Actor, amount: int) -> int:
        """Returns by how many levels the track really moved."""
        was = self.value(actor)
        level = max(0, min(actor.sheet.deadly_exhaustion, was + amount))
        if level != was:
            actor.change_number(NAME, level - actor.number(NAME))
        return level - was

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

    def remembers(self, actor: Actor) -> bool:
        return _counts_days(actor.tracks[NAME])

    # Saves.

    def _save(self, play: Play, actor: Actor, why: str, dc: int, again_in: int) -> None:
        in_armor = why == "heat" and actor.sheet.armor in ("medium", "heavy")
        request = SaveRequest(NAME, why, CAUSES[why], f"exhaustion.{why}", dc, in_armor, again_in)
        if not actor.immune and play.put_off(actor, request):
            return
        play.settle(actor)
        if actor.down or actor.immune or self._is_dead(actor):
            return
        if save := saves.con_save(play, actor, request):
            self._after_save(play, actor, why, save)

    def resolved(self, play: Play, actor: Actor, waiting: WaitingRoll, ruling: Ruling) -> None:
        self._after_save(play, actor, waiting.why, saves.from_waiting(waiting, ruling))

    def _after_save(self, play: Play, actor: Actor, why: str, save: Save) -> None:
        total = save.sum(-ROLL_PENALTY * self.value(actor) * (self._edition(actor) == 2024))
        levels, level = 0 if save.passed else self._gain(play, actor, why), self.value(actor)
        play.tell(
            actor, SAVE, save.ruling, total=total, why=why, dc=save.dc, passed=save.passed, levels=levels, level=level
        )

    def _gain(self, play: Play, actor: Actor, why: str) -> int:
        track: Track = actor.tracks[NAME]
        was = self.value(actor)
        is_doubled = why == "water" and was and self._edition(actor) == 2014
        levels = self._shift(actor, play.scaled(actor, 2 if is_doubled else 1, NAME))
        # A spell or the GM may have removed levels that were held back from a rest.
        track.water_levels = min(track.water_levels, was)
        track.food_levels = min(track.food_levels, was - track.water_levels) + levels * (why == "food")
        track.water_levels += levels * (why == "water")
        return levels

    # Hours.

    def _is_exposed(self, actor: Actor, why: str, activity: Activity) -> bool:
        profile: Profile = actor.profiles[NAME]
        if self.options.shelter and activity not in EXERTION:
            return False
        if why == "cold":
            return COLD in self.switched_on and not profile.resists_cold
        return HEAT in self.switched_on and not profile.resists_heat and self._supply(actor, "water") == "none"

    def _coming_saves(self, actor: Actor, activity: Activity, only_begun: bool = False) -> list[tuple[int, str, int]]:
        """Returns the next save of each hourly cause in this activity: the seconds until it, the cause and the DC."""
        track: Track = actor.tracks[NAME]
        coming = []
        if self.options.travel and activity in EXERTION and (track.travelled or not only_begun):
            due_at = (self.options.travel_hours + track.travel_saves + 1) * HOUR
            coming.append((max(1, due_at - track.travelled), "travel", TRAVEL_DC + track.travel_saves))
        if self.switched_on and self._is_exposed(actor, "heat", activity):
            coming.append((HOUR - track.heat % HOUR, "heat", HEAT_DC + track.heat // HOUR))
        if self.switched_on and self._is_exposed(actor, "cold", activity):
            coming.append((HOUR - track.cold % HOUR, "cold", COLD_DC))
        return coming

    def _saves_in(self, actor: Actor, stretch: Stretch) -> list[tuple[int, str, int]]:
        coming = self._coming_saves(actor, stretch.activity)
        # Hours that are lived again have had their weather, and those away from the party have none.
        has_weather = stretch.is_new and not stretch.is_away and not stretch.is_sheltered
        return [save for save in coming if save[1] == "travel" or has_weather]

    def boundary(self, actor: Actor, stretch: Stretch) -> int:
        waits = [seconds for seconds, _, _ in self._saves_in(actor, stretch)]
        if stretch.is_new and self._has_days(actor):
            waits.append(DAY - actor.tracks[NAME].day)
        return min(waits, default=stretch.seconds)

    def take_back(self, actor: Actor, activity: Activity, seconds: int) -> None:
        track: Track = actor.tracks[NAME]
        track.travelled = max(0, track.travelled - seconds)

    def elapse(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        track: Track = actor.tracks[NAME]
        coming = self._saves_in(actor, stretch)
        if stretch.activity in EXERTION and self.options.travel:
            track.travelled += stretch.seconds
        if stretch.is_new:
            causes = [why for _, why, _ in coming]
            track.heat = track.heat + stretch.seconds if "heat" in causes else 0
            track.cold = track.cold + stretch.seconds if "cold" in causes else 0
        for seconds, why, dc in coming:
            if seconds <= stretch.seconds:
                track.travel_saves += why == "travel"
                self._save(play, actor, why, dc, HOUR)
        if stretch.is_away:
            actor.tracks[NAME] = Track()
        elif stretch.is_new and self._has_days(actor):
            track.day += stretch.seconds
            if track.day >= DAY:
                track.day, track.ended_by_hours = 0, True
                self._end_day(play, actor)

    # Food and water.

    def on_supplies(self, play: Play, event: Supplies) -> None:
        for actor in supplies.eaters(play, event):
            track: Track = actor.tracks[NAME]
            track.food, track.water = event.food or track.food, event.water or track.water
            play.tell(actor, SUPPLIED, supplies=event.words())

    def _supply(self, actor: Actor, need: Need) -> Supply:
        """A status that someone else has applied means none at all, unless the GM has said that there is some."""
        supply: Supply = getattr(actor.tracks[NAME], need)
        return "none" if supply == "enough" and _has_status(actor, need) else supply

    def _lacking(self, actor: Actor) -> tuple[Need, ...]:
        return tuple(need for need in STATUSES if self._supply(actor, need) != "enough")

    def _costs(self, actor: Actor, need: Need) -> bool:
        is_on = self.options.hunger if need == "food" else self.options.thirst
        return is_on and not actor.immune and self._supply(actor, need) != "enough"

    def _has_days(self, actor: Actor) -> bool:
        return _counts_days(actor.tracks[NAME]) or any(_has_status(actor, need) for need in STATUSES)

    def _end_day(self, play: Play, actor: Actor) -> None:
        track: Track = actor.tracks[NAME]
        if self._supply(actor, "food") == "enough":
            track.fasted = track.food_levels = 0
        if self._supply(actor, "water") == "enough":
            track.water_levels = 0
        if self._costs(actor, "food"):
            self._go_hungry(play, actor)
        if self._costs(actor, "water"):
            if self._edition(actor) == 2014 and self._supply(actor, "water") == "short":
                self._save(play, actor, "water", THIRST_DC, DAY)
            else:
                self._suffer(play, actor, "water")

    def _go_hungry(self, play: Play, actor: Actor) -> None:
        track: Track = actor.tracks[NAME]
        is_short = self._supply(actor, "food") == "short"
        if is_short and self._edition(actor) == 2024:
            track.fasted = 0
            self._save(play, actor, "food", HUNGER_DC, DAY)
            return
        days_before = track.fasted // 2
        track.fasted = min(MAX_NUMBER, track.fasted + (1 if is_short else 2))
        free_days = FIRST_STARVING_DAY - 1 if self._edition(actor) == 2024 else actor.profiles[NAME].fasting_days
        if track.fasted // 2 > max(days_before, free_days):
            play.cite(actor, "fasting_days")
            self._suffer(play, actor, "food")

    def _suffer(self, play: Play, actor: Actor, need: Need) -> None:
        """The day's want gives a level with no save."""
        if self._is_dead(actor):
            return
        lack, ruling = supplies.WORDS[need][self._supply(actor, need)], play.decide(actor, f"exhaustion.no_{need}")
        if ruling.result:
            levels = self._gain(play, actor, need)
            play.tell(actor, WANT, ruling, lack=lack, levels=levels, level=self.value(actor))
        else:
            play.tell(actor, WANT_WAIVED, ruling, lack=lack)

    # Rest.

    def rest_lost_to_fight(self, actor: Actor) -> int:
        return HOUR if self._edition(actor) == 2024 else 0

    def rested(self, play: Play, actor: Actor, rest: Rest) -> None:
        track: Track = actor.tracks[NAME]
        if not rest.night:
            return
        # No rest could remove a level from hunger or thirst, so that roll may go on waiting.
        if actor.waiting_roll and actor.waiting_roll.why not in STATUSES:
            play.settle(actor, NAME)
        # The night ends the day, unless 24 hours have lately ended it.
        is_over = track.ended_by_hours and track.day < DAY // 2
        track.travelled = track.travel_saves = track.day = 0
        track.ended_by_hours = False
        if not is_over and not rest.is_away:
            self._end_day(play, actor)
        if rest.long and self.value(actor) > actor.levels_given(NAME) and not self._is_dead(actor):
            self._recover(play, actor)

    def _recover(self, play: Play, actor: Actor) -> None:
        why, was = self._why_kept(actor), self.value(actor)
        ruling = play.decide(actor, "exhaustion.rest", not why)
        if ruling.result and self._shift(actor, play.scaled(actor, -1, NAME)):
            play.tell(actor, RESTED, ruling, was=was, level=self.value(actor))
        else:
            play.tell(actor, KEPT if why else NOT_RESTED, ruling, why=why)

    def _why_kept(self, actor: Actor) -> str:
        """Says why a long rest would remove nothing just now, or else returns nothing."""
        track: Track = actor.tracks[NAME]
        held = {need: getattr(track, f"{need}_levels") for need in self._lacking(actor)}
        # Winded cannot know which levels another hand's status has caused, so it removes none, as dnd5e does.
        needed = [need for need in held if _has_status(actor, need)]
        if self._edition(actor) == 2014:
            needed += [need for need in held if self._supply(actor, need) == "none"]
        if sum(held.values()) >= self.value(actor):
            needed += [need for need in held if held[need]]
        wanted = listed((supplies.WORDS[need]["enough"] for need in held if need in needed), conjunction=True)
        return wanted and say("needs {supplies} first", supplies=wanted)


def _stage_name(level: int, deadly: int) -> str:
    if level == deadly:
        return say("Dead")
    return say("Exhaustion {level}", level=level) if level else RESTED_NAMES[()]


def _when(seconds: int, why: str) -> str:
    if why == "travel":
        return say("after {time} of travel", time=duration(seconds))
    if why == "heat":
        return say("after {time} of heat", time=duration(seconds))
    return say("after {time} of cold", time=duration(seconds))


def _has_status(actor: Actor, need: Need) -> bool:
    return any(fold(status) == STATUSES[need] for status in actor.sheet.statuses)


def _counts_days(track: Track) -> bool:
    return (
        track.food != "enough"
        or track.water != "enough"
        or bool(track.fasted or track.food_levels or track.water_levels)
    )
