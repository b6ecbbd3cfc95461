"""The rolls that the GM calls passed or failed, in a game with other dice. They wait in line, and hold nothing up.

A call is a verdict on the event in which its roll fell due (`history/calling.py`). Only a roll that undo no longer
reaches is answered here and now, less what house rules have relieved since.
"""

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core import house_costs
from winded_rules.core.context import Context
from winded_rules.core.state import State
from winded_rules.events import Call, RulingKey, Strain
from winded_rules.notices import Remark, Ruling, Sentence
from winded_rules.records.house import DueCall, Stake, WaitingCall
from winded_rules.words import say

# Past this many runs, a new roll joins its rule's last run. So an actor's record stays small, and no roll is lost.
MOST_RUNS = 50
# This verdict on a call says that it has counted where its roll fell due.
COUNTED_EARLIER: RulingKey = ("", "counted_earlier", 0)

WAITS = Sentence("house.call_waits", "Waits for the GM to call a roll in the Fatigue tab: {rule}", "warning")
CALLED = Sentence("house.called", "Roll {result} ({rule})", "roll")
ASSUMED = Sentence("house.call_assumed", "Roll taken as {result}, on even odds ({rule})")
RELIEVED = Sentence("house.relieved_since", "Recovery since the roll fell due takes off {amount}")
TOO_MANY = say("Too many rolls wait to be called at once. Call some of them one by one.")


def ask(play: Context, actor: Actor, purpose: str, call: WaitingCall) -> None:
    """Where nobody can answer, as in a forecast or a price, half of such rolls pass."""
    key = (actor.id, f"{purpose}_called", play.at)
    if (passed := play.verdict(key).total) is not None:
        _conclude(play, actor, call.stake, CALLED, play.decide(actor, purpose, bool(passed)))
        return
    if not play.can_wait:
        ruling = play.decide(actor, purpose, play.roll(actor, purpose, 2) == 2)
        _conclude(play, actor, call.stake, ASSUMED, ruling)
        return
    calls = list(actor.calls)
    alike = [index for index, each in enumerate(calls) if each.stake.words == call.stake.words]
    if alike and (len(calls) >= MOST_RUNS or _goes_on(calls[alike[-1]], call)):
        calls[alike[-1]] = replace(last := calls[alike[-1]], rolls=last.rolls + 1)
        run, is_news = last.run, last.event != call.event
    else:
        calls.append(call)
        run, is_news = call.run, True
    actor.calls = tuple(calls)
    play.calls.append(DueCall(run, key))
    if is_news:
        play.tell(actor, WAITS, rule=call.stake.words)


def _goes_on(last: WaitingCall, call: WaitingCall) -> bool:
    """Whether both are of one event, such as a march, and the difficulty rises evenly from one to the other."""
    next_dc = last.dc and last.dc + last.dc_per_repeat * last.rolls
    return last.event == call.event and last.stake == call.stake and call.dc == next_dc and not last.relief


def awaited(actor: Actor, question: str | None) -> WaitingCall | None:
    """The run whose next roll is that question. With none named, it is the first."""
    return next((call for call in actor.calls if question in (None, call.id)), None)


def answer(play: Context, actor: Actor, event: Call, call: WaitingCall) -> None:
    if play.verdict(COUNTED_EARLIER).total:
        return
    for number in range(sum(each.rolls - each.called for each in actor.calls) if event.every else 1):
        play.add_work(1, TOO_MANY)
        call = actor.calls[0] if event.every else call
        place, rule = actor.calls.index(call), play.state.rules.every[call.stake.rule]
        play.at, was = number, rule.value(actor)
        _conclude(play, actor, call.stake, CALLED, play.decide(actor, "house_called", event.passed))
        added = rule.value(actor) - was
        _offset(play, actor, place, added)
        left = (_after(each, index == place, call.stake.rule, added) for index, each in enumerate(actor.calls))
        actor.calls = tuple(each for each in left if each.called < each.rolls)


def _after(call: WaitingCall, was_called: bool, rule: str, added: int) -> WaitingCall:
    """Returns the run after a roll, its own or another's, that has added this much to that rule set's track."""
    fatigue = max(0, call.fatigue + added) if call.stake.rule == rule else call.fatigue
    return replace(call, called=call.called + was_called, fatigue=fatigue)


def remark_on(state: State, actor: Actor, call: WaitingCall, passed: bool) -> Remark:
    values = {"result": house_costs.RESULTS[passed], "rule": state.rules.sentence_of(call.stake)}
    return Remark(actor.id, CALLED, values)


def _offset(play: Context, actor: Actor, place: int, added: int) -> None:
    """Takes off as much of a called roll's cost as the reliefs since it fell due would have."""
    stake, relieved = actor.calls[place].stake, 0
    for call in house_costs.uncalled(actor.calls[place:], stake.rule) if added > 0 else ():
        used = min(call.relief, added - relieved)
        house_costs.add_relief(actor, call, -used)
        relieved += used
    if relieved:
        play.tell(actor, RELIEVED, amount=relieved)
        play.state.rules.every[stake.rule].strain(play, actor, Strain(actor.id, stake.rule, -relieved, stake.lasting))


def _conclude(play: Context, actor: Actor, stake: Stake, sentence: Sentence, ruling: Ruling) -> None:
    play.tell(
        actor, sentence, ruling, result=house_costs.RESULTS[ruling.result], rule=play.state.rules.sentence_of(stake)
    )
    house_costs.after_save(play, actor, play.state.rules.every[stake.rule], stake, ruling.result)
