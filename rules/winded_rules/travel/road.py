"""A day of travel as it runs: the march hour by hour, each halt and its answer, and then the camp.

The day is part of the state, so a halt is stored, undone and replayed like all else. An answer names its halt, and
holds that in place when the past changes (`history/travel.py`). It does nothing while its day is taken back.
"""

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.core.state import State
from winded_rules.errors import RefusedError
from winded_rules.events import LONGEST_MARCH, NO_OUTCOME, Activity, Clock, GoOn, RulingKey, Travel, TravelChoice
from winded_rules.fields import DAY, HOUR, NIGHT
from winded_rules.notices import Sentence
from winded_rules.records.travel import Camp, Halt, HaltReason, MarchedHour, TravelDay
from winded_rules.records.waiting import question_id
from winded_rules.time import adjustments, matching, outsiders, world_clock
from winded_rules.time.account import fatigue_of
from winded_rules.time.stretches import require_extent
from winded_rules.travel import saves, schedule, trouble
from winded_rules.travel.passing import pass_hours
from winded_rules.words import duration, say

LONGEST_WAIT = NIGHT
# This verdict says after how many seconds of the march the GM answered the next halt.
ANSWERED_AT: RulingKey = ("", "answered_at", 0)
PLAYED_TO: RulingKey = ("", adjustments.PLAYED, 0)
WAITED_TO: RulingKey = ("", adjustments.WAITED, 0)
# As the total of `PLAYED_TO`, this says that the table's own answer has lost its halt.
NOT_PLAYED = -1
# No march is this long, so it stands for a halt that was not about anyone's fatigue.
NO_TROUBLE = LONGEST_MARCH * HOUR + 1

FELL = Sentence("travel.fell", "Collapses after {marched} on the road", "change")
HALTS = Sentence("travel.halts", "Halts the day after {marched} of {length}", "warning")
LEFT_BEHIND = Sentence("travel.left_behind", "Is left behind after {marched} on the road, and rests", "change")


def halted_day(state: State) -> TravelDay | None:
    """The day that waits for an answer. One that the party has outlived by a whole day is forgotten."""
    day = state.clock.day
    return day if day and day.halt and state.clock.elapsed - day.elapsed < DAY else None


def awaited_day(state: State, event: GoOn) -> TravelDay | None:
    day = halted_day(state)
    return day if day and day.halt and event.question in (None, day.halt.id) else None


def finish_skipped_day(play: Context, event: Travel) -> None:
    """Under other dice or rules a day may halt where nobody was asked. The clock shows that it went on to its end."""
    day, reading = halted_day(play.state), play.state.clock.reading
    if day is None or day.clock is None or reading is None or event.now is None:
        return
    if 0 <= reading - day.clock < HOUR <= event.now - reading:
        pushed = replace(day, halts="never", rolls_for_all=True, has_had_encounter=True)
        _Day(play, pushed, until=event.now).run()


def set_out(play: Context, event: Travel) -> None:
    """Begins a day, in place of any that still waits."""
    state = play.state
    event.check_new()
    _refuse_repeat(state, event)
    actors = schedule.everyone(event)
    require_extent(play, len(actors), max(DAY, schedule.march_length(event) + 2 * NIGHT) / HOUR)
    world_clock.before_travel(play, event)
    state.edit_all(actors)
    if unfinished := halted_day(state):
        _make_saves(play, unfinished)
    number = state.clock.day.number + 1 if state.clock.day else 1
    day = TravelDay(event.id or f"day {number}", number, replace(event, dice=(), outcome=NO_OUTCOME))
    day.moving, day.halts = (0,) * len(schedule.groups(event)), "trouble" if event.halts else "never"
    _Day(play, day).run()


def _make_saves(play: Context, day: TravelDay) -> None:
    """Nobody will be asked for the saves that still wait their turn in a day that is given up, so Winded makes them."""
    due = day.hour.saves if day.hour else ()
    for actor in play.state.edit_all([each.actor for each in due if each.actor in play.state.actors]):
        play.settle(actor)
    saves.ask_next(play, due, rolls_for_all=True)


def _refuse_repeat(state: State, event: Travel) -> None:
    """A second click may come before the world clock has followed the first."""
    day = state.clock.day
    if day is None or event.now is None or event.now != day.plan.now:
        return
    if day.passed and not set(event.actors).isdisjoint(day.plan.actors):
        raise RefusedError(
            say("They have traveled from that hour already (`now`). Undo that day, or move the clock on.")
        )


def go_on(play: Context, event: GoOn) -> None:
    if (day := awaited_day(play.state, event)) and play.verdict(PLAYED_TO).total != NOT_PLAYED:
        _Day(play, replace(day)).answer(event.choice)


def after_roll(play: Context, roll: str) -> None:
    """The roll with that id has been made. The day goes on by itself after the last that it waits for."""
    day = halted_day(play.state)
    if day and day.halt and roll in day.halt.rolls:
        _Day(play, replace(day)).run()


def check_answer(state: State, event: GoOn) -> None:
    """Refuses a new answer that comes twice, or too late."""
    if state.waits and not awaited_day(state, event):
        raise RefusedError(say("That halt needs no answer now: the day has gone on, or has been taken back."))


class _Day:
    """One event's part of a day. It changes its own copy of the record, and stores that when it stops."""

    def __init__(self, play: Context, day: TravelDay, until: float | None = None) -> None:
        """A day that the next one has overtaken runs `until` that begins. The event's verdicts are not about it."""
        self.play, self.state, self.day, self.plan = play, play.state, day, day.plan
        self.groups = schedule.groups(day.plan)
        self.march_length = schedule.march_length(day.plan)
        # An actor may have been deleted during a halt.
        self.everyone = [key for key in schedule.everyone(day.plan) if key in self.state.actors]
        self._elapsed = self.state.clock.elapsed
        # Where the table has played this part already, it halts at the same place and not before.
        is_held = self.state.waits and until is None
        self._played_to = play.verdict(PLAYED_TO).total if is_held else None
        self._held_at = self._played_to or (play.verdict(ANSWERED_AT).total if is_held else None)
        self._turned_back_to = play.verdict(Clock.KEY).total if until is None else until
        clock, reading = day.clock, self.state.clock.reading
        if reading is not None and self._turned_back_to is not None:
            reading = min(reading, round(self._turned_back_to))
        # The rounds of a fight are too short to move the morning.
        if day.halt and clock is not None and reading is not None and reading - clock >= Clock.TICK:
            day.passed += reading - clock

    def answer(self, choice: TravelChoice) -> None:
        day, halt = self.day, self.day.halt
        assert halt
        if halt.reason == "rolls":
            day.rolls_for_all = choice == "roll_all"
            if choice != "go" or not self._played_to:
                self._roll_for_players()
        if choice == "stop":
            return self._store(None)
        if choice in ("hour", "end"):
            day.halts = "hour" if choice == "hour" else "never"
        elif choice == "leave":
            self._leave(halt)
        elif day.camp:
            day.camp = self._after_fight(day.camp)
        elif choice == "camp":
            day.hour, day.camp = None, self._pitch_camp()
        elif choice == "wait":
            self._wait(halt)
            unable = tuple(key for key in halt.unable if not self._can_walk(key))
            if unable and self._before_turning_back(HOUR) and not self._played_to:
                return self._store(self._halt("trouble", unable=unable))
        return self.run()

    def run(self) -> None:
        """Goes on to the next halt, or to the end of the day."""
        day = self.day
        while not (halt := self._reason_to_halt()):
            if self._is_marching():
                self._march()
            elif not day.camp and self.plan.camp != "none":
                day.camp = self._pitch_camp()
            elif day.camp and day.camp.passed < day.camp.length:
                self._camp(day.camp)
            else:
                break
        self._store(halt)

    def _store(self, halt: Halt | None) -> None:
        state, day = self.state, self.day
        day.halt, day.elapsed = halt, state.clock.elapsed
        state.clock = replace(state.clock, day=day)
        outsiders.note_fatigue(self.play, self._elapsed)
        if self.plan.party:
            outsiders.recover(self.play)

    # Who is on the road.

    def _travelers(self) -> list[Actor]:
        keys = (key for key in self.plan.actors if key in self.state.actors and key not in self.day.left_behind)
        return self.state.edit_all(list(keys))

    def _can_walk(self, key: str) -> bool:
        return key not in self.state.actors or schedule.can_walk(self.state, self.state.actors[key])

    def _is_marching(self) -> bool:
        return not self.day.camp and self.day.marched < self.march_length and bool(self._travelers())

    # Halts.

    def _halt(self, reason: HaltReason, **who: tuple[str, ...]) -> Halt:
        # An encounter keeps its id under other dice, which may have changed the hour at which it comes.
        at = 0 if reason == "encounter" else self.day.passed
        return Halt(question_id(self.day.id, "trouble" if reason == "hour" else reason, at), reason, **who)

    def _reason_to_halt(self) -> Halt | None:
        day, travelers = self.day, self._travelers()
        if day.hour and self._played_to and day.marched < self._played_to:
            self._roll_for_players()
        self._ask_next_saves(day.rolls_for_all)
        if day.hour and (dying := tuple(each.id for each in travelers if trouble.would_die(self.play, each))):
            day.hour = replace(day.hour, dying=(*day.hour.dying, *dying))
        if day.hour and (rolls := tuple(each.waiting_roll.id for each in travelers if each.waiting_roll)):
            return self._halt("rolls", rolls=rolls)
        halt = self._judge(day.hour, travelers) if day.hour else None
        if halt is None and not day.camp and self._held_at is not None and day.marched >= self._held_at:
            return self._halt("hour")
        if halt is None and self._until_encounter() == 0:
            day.has_had_encounter = True
            return self._halt("encounter")
        return halt or (None if self._before_turning_back(HOUR) else self._halt("clock"))

    def _roll_for_players(self) -> None:
        for actor in self._travelers():
            self.play.settle(actor)
        self._ask_next_saves(rolls_for_all=True)

    def _ask_next_saves(self, rolls_for_all: bool) -> None:
        if (hour := self.day.hour) and hour.saves:
            self.day.hour = replace(hour, saves=saves.ask_next(self.play, hour.saves, rolls_for_all))

    def _before_turning_back(self, seconds: int) -> int:
        """Returns how many of the next seconds come before the time to which the clock was later turned back."""
        if self._turned_back_to is None or self.day.clock is None:
            return seconds
        return max(0, min(seconds, round(self._turned_back_to) - self.day.clock))

    def _judge(self, hour: MarchedHour, travelers: list[Actor]) -> Halt | None:
        """Looks back on the hour, and returns the halt that it calls for."""
        day, play, state = self.day, self.play, self.state
        day.hour = None
        fallen = [each for each in travelers if each.id not in hour.carried and not schedule.can_walk(state, each)]
        for actor in fallen:
            if state.is_out(actor) and not play.is_dead(actor):
                play.tell(actor, FELL, marched=duration(day.marched))
        held_up = {*(actor.id for actor in fallen), *hour.stopped, *hour.dying}
        unable = tuple(actor.id for actor in travelers if actor.id in held_up)
        if self._held_at is None:
            is_watched, is_asked = day.halts != "never" and state.waits and self._is_marching(), day.halts == "hour"
        else:
            is_watched = is_asked = day.marched >= self._held_at
        if not is_watched and (self._played_to or not hour.dying):
            return None
        worse = (
            each.id for each in travelers if trouble.has_gained_penalty(state, each, hour.fatigue.get(each.id, {}))
        )
        slowed = tuple(key for key in worse if key not in unable and (key not in day.warned or day.halts == "hour"))
        if not (slowed or unable or is_asked):
            return None
        for key in (*unable, *slowed):
            play.tell(state.actors[key], HALTS, marched=duration(day.marched), length=duration(self.march_length))
        day.warned, day.halts = tuple(dict.fromkeys((*day.warned, *slowed))), "trouble"
        return self._halt("trouble" if slowed or unable else "hour", slowed=slowed, unable=unable)

    def _until_encounter(self) -> int | None:
        """How long it is until the GM's own halt, if that comes in this part of the day."""
        day, plan = self.day, self.plan
        if plan.halt_after is None or day.has_had_encounter or (plan.halt_in == "night") != bool(day.camp):
            return None
        after = round(plan.halt_after * HOUR)
        if day.camp:
            return max(0, day.camp.evening + min(after, day.camp.night) - day.camp.passed)
        return max(0, after - day.marched)

    def _leave(self, halt: Halt) -> None:
        for actor in self._travelers():
            was_left = self.play.verdict((actor.id, adjustments.LEFT_BEHIND, 0)).total
            if was_left if self._played_to else actor.id in (halt.unable or halt.slowed):
                self.day.left_behind += (actor.id,)
                self.play.tell(actor, LEFT_BEHIND, marched=duration(self.day.marched))

    def _wait(self, halt: Halt) -> None:
        """Everyone rests for an hour, and then for as long as it takes the fallen to get up."""
        day, as_played = self.day, self.play.verdict(WAITED_TO).total if self.state.waits else None
        end = day.waited + LONGEST_WAIT if as_played is None else round(as_played)
        while (seconds := self._before_turning_back(min(HOUR, end - day.waited))) > 0:
            pass_hours(self.play, day, seconds, {key: [("rest", seconds)] for key in self.everyone})
            day.waited += seconds
            if as_played is None and all(map(self._can_walk, halt.unable)):
                return

    # The march.

    def _march(self) -> None:
        """Marches to the next full hour, or less if a group arrives or the GM's halt comes before that."""
        day, play, state = self.day, self.play, self.state
        ends = (group.seconds - day.marched for group in self.groups if group.seconds > day.marched)
        seconds = self._before_turning_back(min(HOUR - day.marched % HOUR, *ends, self._until_encounter() or HOUR))
        travelers, told = self._travelers(), len(play.remarks)
        fatigue = {actor.id: fatigue_of(state, actor) for actor in travelers}
        carried = tuple(actor.id for actor in travelers if not schedule.can_walk(state, actor))
        play.told_alive |= {actor.id: told for actor in travelers if actor.sheet.player and not play.is_dead(actor)}
        play.due_saves = []
        pass_hours(play, day, seconds, {key: [(activity, seconds)] for key, activity in self._activities().items()})
        due, play.due_saves = tuple(play.due_saves), None
        stops = trouble.take_stops(play, told)
        stopped = tuple(each.id for each in travelers if each.id in stops and not state.is_out(each))
        day.stopped = day.stopped | {key: day.stopped.get(key, 0) + seconds for key in stopped}
        walking = {actor.id for actor in travelers} - set(carried)
        day.moving = tuple(
            moved + seconds * self._moves(group, walking, stopped)
            for moved, group in zip(day.moving, self.groups, strict=True)
        )
        day.marched, day.hour = day.marched + seconds, MarchedHour(fatigue, carried, stopped, saves=due)

    def _activities(self) -> dict[str, Activity]:
        day = self.day
        activities: dict[str, Activity] = dict.fromkeys(self.everyone, "rest")
        for group in self.groups:
            for key in group.actors:
                if key in activities and key not in day.left_behind:
                    on_the_road = schedule.on_the_road(self.state, self.plan, group, key, day.left_behind)
                    activities[key] = on_the_road if day.marched < group.seconds else "idle"
        return activities

    def _moves(self, group: schedule.Group, walking: set[str], stopped: tuple[str, ...]) -> bool:
        """A group carries those who cannot walk, and waits for one who has to rest."""
        is_held_up = any(key in stopped for key in group.actors)
        return self.day.marched < group.seconds and not is_held_up and not walking.isdisjoint(group.actors)

    # The camp.

    def _pitch_camp(self) -> Camp:
        state, day = self.state, self.day
        camp = schedule.pitch_camp(state, self.plan, day.passed, day.left_behind)
        if day.clock is None:
            return camp
        slept = {key: matching.seconds_ahead(state, state.actors[key], "sleep", day.clock) for key in self.everyone}
        return replace(camp, slept={key: seconds for key, seconds in slept.items() if seconds})

    def _camp(self, camp: Camp) -> None:
        seconds = self._before_turning_back(self._until_encounter() or camp.length - camp.passed)
        start, end = camp.passed, camp.passed + seconds
        parts = {key: schedule.in_camp(self.plan, camp, key, start, end) for key in self.everyone}
        pass_hours(self.play, self.day, seconds, parts, camp.watches)
        self.day.camp = replace(camp, passed=end)

    def _after_fight(self, camp: Camp) -> Camp:
        """Where a fight makes a long rest take longer, everyone sleeps on, unless the GM has set the night's length."""
        lost = (
            actor.resting.fights * rule.rest_lost_to_fight(actor)
            for actor in self._travelers()
            if actor.resting
            for rule in self.state.rules.active
        )
        return replace(camp, lie_in=max(lost, default=0)) if self.plan.night is None else camp
