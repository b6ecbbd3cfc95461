"""An actor's time passing, cut into stretches at the rule sets' boundaries so that it splits freely."""

from collections.abc import Sequence

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.events import EXERTION, Activity
from winded_rules.house import effects
from winded_rules.notices import Sentence
from winded_rules.referee import Referee
from winded_rules.ruleset import Stretch
from winded_rules.words import duration

# Hours alone do not bound the work: a brief rest, or a house rule, can cut each into hundreds of stretches.
TOO_MANY_ROLLS = "These `hours` take too many rolls for these `actors`. Spend the time in parts."

# Seconds, and what they have been counted as already, if anything.
Part = tuple[int, Activity | None]


def _collapse_text(after: int, out: int, woke: bool) -> str:
    return f"Collapsed after {duration(after)}, and lay out for {duration(out)}{' before coming round' * woke}"


COLLAPSED = Sentence("collapsed", _collapse_text, "change")
HALTED = Sentence(
    "halted",
    lambda halted, total: f"Must stop for {duration(halted)} of these {duration(total)}: wait, or leave them behind",
    "warning",
)


def require_extent(play: Referee, actors: int, hours: float) -> None:
    if actors * hours > (most := play.state.limits.extent):
        raise RefusedError(f"`actors` times `hours` may be at most {most:,}. Spend the time in parts.")


def pass_time(play: Referee, actor: Actor, activity: Activity, seconds: int, patient: Actor | None = None) -> int:
    return pass_parts(play, actor, activity, [(seconds, None)], seconds, patient)


def pass_parts(
    play: Referee, actor: Actor, activity: Activity, parts: Sequence[Part], total: int, patient: Actor | None = None
) -> int:
    """Passes the parts as one unbroken time, whose `total` length may take in more. Returns the seconds slept."""
    state = play.state
    new, counted = _new_and_counted(parts)
    actor.lived += new
    if actor.lived > state.clock.elapsed:
        state.clock = replace(state.clock, elapsed=actor.lived)
    if actor.exempt:
        actor.clock += new
        return 0
    # The actor's clock has shown the other parts once already.
    actor.clock -= counted
    march = _March() if activity in EXERTION else None
    if not march:
        actor.marching = False
    slept = 0
    for index, (seconds, was) in enumerate(parts, 1):
        left = seconds
        while left:
            play.add_work(1, TOO_MANY_ROLLS)
            out = play.is_out(actor)
            stretch = Stretch("sleep" if out or actor.down else activity, left, total, False, patient, was=was)
            stretch = _pass_stretch(play, actor, stretch, index == len(parts))
            left -= stretch.seconds
            slept += stretch.seconds * (stretch.activity == "sleep")
            if march:
                march.note(play, actor, stretch, out)
    if march:
        march.tell(play, actor)
    if state.rules.row_index.whens:
        effects.after_time(play, actor, activity, new + counted)
    return slept


def _new_and_counted(parts: Sequence[Part]) -> tuple[int, int]:
    new = counted = 0
    for seconds, was in parts:
        if was:
            counted += seconds
        else:
            new += seconds
    return new, counted


def _pass_stretch(play: Referee, actor: Actor, stretch: Stretch, in_last_part: bool) -> Stretch:
    """Passes as much of it as no rule set has a boundary in, and returns that as it turned out."""
    rules, left = play.state.rules.active, stretch.seconds
    for rule in rules:
        if (seconds := rule.boundary(actor, stretch)) < stretch.seconds:
            stretch.seconds = seconds
    stretch.last = in_last_part and stretch.seconds == left
    actor.clock += stretch.seconds
    play.moment, play.left = actor.clock, left - stretch.seconds
    play.at = play.passed[actor.id] = play.passed.get(actor.id, 0) + stretch.seconds
    # A rule set may find that the actor could not keep going. The stretch is then rest for all of them.
    for forced_rest in play.state.rules.rest_forcers:
        if rested := forced_rest(play, actor, stretch):
            regained = rested - stretch.seconds
            for rule in rules:
                rule.take_back(actor, stretch.activity, regained)
            stretch = Stretch("rest", stretch.seconds, stretch.total, stretch.last, None, True, regained, stretch.was)
            break
    for rule in rules:
        rule.elapse(play, actor, stretch)
    return stretch


class _March:
    """What befell an actor inside a time of exertion, of which its condition at the end may show nothing."""

    def __init__(self) -> None:
        self._passed = self._halted = self._out = 0
        self._was_up = False
        self._fell_after: int | None = None

    def note(self, play: Referee, actor: Actor, stretch: Stretch, out: bool) -> None:
        if not out:
            self._was_up = True
            play.note_peaks(actor)
        elif self._was_up:
            self._fell_after = self._passed if self._fell_after is None else self._fell_after
            self._out += stretch.seconds
        self._passed += stretch.seconds
        if stretch.forced:
            self._halted += stretch.seconds + stretch.regained

    def tell(self, play: Referee, actor: Actor) -> None:
        if self._fell_after is not None:
            play.tell(actor, COLLAPSED, after=self._fell_after, out=self._out, woke=not play.is_out(actor))
        if halted := self._halted + self._out:
            play.tell(actor, HALTED, halted=min(halted, self._passed), total=self._passed)
