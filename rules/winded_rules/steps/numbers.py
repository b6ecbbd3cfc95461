"""Keeps Winded's changes to the numbers on a sheet apart from the game system's own."""

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.config.condition import given_conditions
from winded_rules.core import house_effects
from winded_rules.core.context import Context
from winded_rules.core.state import State
from winded_rules.events import SLEEP, TakeTime
from winded_rules.limits import WORK_PER_ACTOR
from winded_rules.notices import Sentence
from winded_rules.records.numbers import NO_CHANGE, NumberChange

NOT_WRITTEN = Sentence("not_written", "{label} stays at {value} on the sheet, as Winded was not set to On", "change")


def hand_back(play: Context, event: TakeTime) -> None:
    """Takes back the relief that the game system's rest has given, so that the rules alone decide what it removes."""
    rules, is_long = play.state.rules, event.activity in SLEEP
    for actor in play.state.edit_all(event.actors):
        # The sign that relief has in `removed`, for each number whose rest the rules decide.
        signs = {
            rule.number: -1 if rule.counts_down else 1
            for rule in rules.active
            if rule.replaces_rest or house_effects.decides_rest(rules, actor, rule.name, is_long)
        }
        for name, removed in event.removed.items():
            if removed * signs.get(name, 0) > 0 and not actor.exempt:
                change = actor.changes.get(name, NO_CHANGE)
                actor.record_change(name, replace(change, total=change.total + removed))


def without_rest(state: State, event: TakeTime) -> Context:
    """Runs a rest that has been undone. What it took off the sheet still comes back, as it counts for nothing."""
    play = Context(state, (), None, None)
    state.edited = play.edited
    if not event.harmless:
        hand_back(play, event)
    play.work += WORK_PER_ACTOR * len(play.edited)
    return play


def spare(play: Context, actor: Actor, before: dict[str, NumberChange]) -> None:
    """Takes back an event's changes to the sheet. Written later, they would double what the GM had entered by hand."""
    for rule in play.state.rules.active:
        if rule.number is not None and rule.number in actor.sheet.numbers:
            change, reached = actor.changes.get(rule.number, NO_CHANGE), rule.value(actor)
            actor.record_change(rule.number, replace(change, total=before.get(rule.number, NO_CHANGE).total))
            if rule.value(actor) != reached:
                play.tell(actor, NOT_WRITTEN, label=rule.label, value=rule.meter(actor).shown())


def stop_at_maximum(play: Context, actor: Actor) -> None:
    """Keeps an undo from overfilling a number that another hand has restored since."""
    for name, shown in actor.sheet.numbers.items():
        if (now := actor.signed_number(name)) > shown.value:
            # Where no rule set is on to ask the GM about a death, a level stops short of the fatal one.
            tops = (rule.meter(actor).max for rule in play.state.rules.active if rule.number == name)
            top = max(tops, default=shown.most or now)
            actor.change_number(name, min(0, max(shown.value, top) - now))


def match_levels(play: Context, actor: Actor) -> None:
    """Raises a condition with levels as stages are reached, and lowers it as they are left.

    A level that has gone meanwhile, as with a long rest, was Winded's. It is neither taken again nor put back.
    """
    for name, number in actor.sheet.numbers.items():
        if number.most is None:
            continue
        asked, before = given_conditions(play.state.rules, actor).count(name), actor.changes.get(name, NO_CHANGE)
        if asked == before.asked:
            continue
        now, ours = actor.number(name), actor.levels_given(name)
        # dnd5e 6 would keep an immune creature's level without showing it, so it could never be taken back.
        room = 0 if actor.immune else max(0, number.most - now)
        given = ours + min(asked - before.asked, room) if asked > before.asked else min(ours, asked)
        actor.change_number(name, given - ours)
        after = actor.changes.get(name, NO_CHANGE)
        actor.record_change(name, replace(after, asked=asked, given=given, floor=now - ours if asked else 0))
