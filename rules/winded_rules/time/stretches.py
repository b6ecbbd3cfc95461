"""Passes an actor's time in stretches that end wherever a rule falls due, so that the hours split freely."""

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.errors import RefusedError
from winded_rules.events import EXERTION, Activity
from winded_rules.notices import Sentence
from winded_rules.ruleset import Stretch
from winded_rules.time import hourly, rests
from winded_rules.time.adjustments import KEEP_DICE
from winded_rules.words import duration, say

# Hours alone do not bound the work: a brief rest, or a house rule, can cut each into hundreds of stretches.
TOO_MANY_ROLLS = say("These `hours` take too many rolls for these `actors`. Spend the time in parts.")


def _collapse_text(after: int, out: int, woke: bool) -> str:
    times = {"after": duration(after), "out": duration(out)}
    if woke:
        return say("Collapsed after {after}, and lay out for {out} before coming round", **times)
    return say("Collapsed after {after}, and lay out for {out}", **times)


COLLAPSED = Sentence("collapsed", _collapse_text, "change")
HALTED = Sentence(
    "halted",
    lambda halted, total: say(
        "Must stop for {halted} of these {total}: wait, or leave them behind",
        halted=duration(halted),
        total=duration(total),
    ),
    "warning",
)


def require_extent(play: Context, actors: int, hours: float) -> None:
    if actors * hours > (most := play.state.limits.extent):
        raise RefusedError(say("`actors` times `hours` may be at most {most:,}. Spend the time in parts.", most=most))


def pass_time(play: Context, actor: Actor, whole: Stretch, may_sleep: bool = True) -> list[Stretch]:
    """Passes the time, and returns what it counted as. Time spent out cold is sleep, if the actor `may_sleep`."""
    activity, left = whole.activity, whole.seconds
    if actor.exempt:
        actor.clock += left
        return [whole]
    _place_dice(play, actor)
    march = _March() if activity in EXERTION else None
    if not march:
        actor.marching = False
    counted: list[Stretch] = []
    counts_rests = may_sleep and rests.are_counted(play)
    while left:
        play.add_work(1, TOO_MANY_ROLLS)
        out = play.is_out(actor)
        spent_as: Activity = "sleep" if may_sleep and (out or actor.down) else activity
        stretch = replace(whole, activity=spent_as, seconds=left, last=False, is_new=may_sleep and whole.was is None)
        stretch.is_sheltered = play.is_sheltered
        if counts_rests:
            stretch.seconds = min(left, rests.boundary(play, actor, stretch))
        stretch = _pass_stretch(play, actor, stretch, left, whole.last)
        if counts_rests:
            rests.elapse(play, actor, stretch)
        left -= stretch.seconds
        if counted and counted[-1].activity == stretch.activity and not stretch.regained:
            counted[-1].seconds += stretch.seconds
        else:
            counted.append(stretch)
        if march:
            march.note(play, actor, stretch, out)
    if march:
        march.tell(play, actor)
    if not may_sleep:
        rests.make_room(actor, whole.seconds)
    return counted


def _place_dice(play: Context, actor: Actor) -> None:
    """An event's dice stay where they fell when hours before it are taken back."""
    began = play.began = play.began or {}
    if actor.id not in began:
        if play.verdicts and (kept := play.verdict((actor.id, KEEP_DICE, 0)).total) is not None:
            actor.dice_lead = max(actor.dice_lead, round(kept) - actor.clock)
        began[actor.id] = actor.clock + actor.dice_lead


def _pass_stretch(play: Context, actor: Actor, stretch: Stretch, left: int, in_last_part: bool) -> Stretch:
    """Passes the stretch up to the first boundary of any rule, and returns what that part counted as."""
    rules = play.state.rules.active
    for rule in rules:
        if (seconds := rule.boundary(actor, stretch)) < stretch.seconds:
            stretch.seconds = seconds
    if has_hourly := bool(play.state.rules.house_rules.hourly):
        stretch.seconds = hourly.boundary(play, actor, stretch)
    stretch.last = in_last_part and stretch.seconds == left
    actor.clock += stretch.seconds
    play.moment, play.left = actor.clock + actor.dice_lead, left - stretch.seconds
    play.at = play.passed[actor.id] = play.passed.get(actor.id, 0) + stretch.seconds
    # A rule set may find that the actor could not keep going. The stretch is then rest for all of them.
    for forced_rest in play.state.rules.rest_forcers:
        if rested := forced_rest(play, actor, stretch):
            regained = rested - stretch.seconds
            for rule in rules:
                rule.take_back(actor, stretch.activity, regained)
            hourly.take_back(play, actor, stretch.activity, regained)
            stretch = replace(stretch, activity="rest", patient=None, forced=True, regained=regained)
            break
    for rule in rules:
        rule.elapse(play, actor, stretch)
    if has_hourly:
        hourly.elapse(play, actor, stretch)
    return stretch


class _March:
    """Notes the halts and collapses within a march, which the actor's condition at its end may not show."""

    def __init__(self) -> None:
        self._passed = self._halted = self._out = 0
        self._was_up = False
        self._fell_after: int | None = None

    def note(self, play: Context, actor: Actor, stretch: Stretch, out: bool) -> None:
        if not out:
            self._was_up = True
            play.note_peaks(actor)
        elif self._was_up:
            self._fell_after = self._passed if self._fell_after is None else self._fell_after
            self._out += stretch.seconds
        self._passed += stretch.seconds
        if stretch.forced:
            self._halted += stretch.seconds + stretch.regained

    def tell(self, play: Context, actor: Actor) -> None:
        if self._fell_after is not None:
            play.tell(actor, COLLAPSED, after=self._fell_after, out=self._out, woke=not play.is_out(actor))
        if halted := self._halted + self._out:
            play.tell(actor, HALTED, halted=min(halted, self._passed), total=self._passed)
