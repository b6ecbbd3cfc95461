"""All the questions that a state holds."""

from winded_rules.actor import Actor
from winded_rules.core.state import State
from winded_rules.events import Call, Fate, Roll
from winded_rules.records.questions import Choice, OpenQuestion, Prompt
from winded_rules.records.waiting import Death, WaitingRoll
from winded_rules.time.questions import jump_questions
from winded_rules.travel.questions import travel_questions
from winded_rules.words import joined, plural, say, term


def open_questions(state: State) -> list[OpenQuestion]:
    """The most pressing first."""
    actors = sorted(
        (actor for actor in state.actors.values() if actor.death or actor.waiting_roll or actor.calls),
        key=lambda each: each.id,
    )
    return [
        *(_about_death(actor, actor.death) for actor in actors if actor.death),
        *travel_questions(state),
        *jump_questions(state.clock),
        *(_about_call(state, actor) for actor in actors if actor.calls),
        *(_about_roll(actor, actor.waiting_roll) for actor in actors if actor.waiting_roll),
    ]


def _about_death(actor: Actor, death: Death) -> OpenQuestion:
    choices = (
        Choice(say("Apply"), say("Dies, and the table is told"), Fate(actor.id, True, death.id)),
        Choice(say("Spare"), say("Lives, and recovers as usual"), Fate(actor.id, False, death.id)),
    )
    text = say(
        "{actor} would die of fatigue, and was stopped one step short. The players have not been told.",
        actor=actor.name,
    )
    return OpenQuestion(death.id, text, choices, "death", actor.id)


def _about_call(state: State, actor: Actor) -> OpenQuestion:
    """Only the actor's oldest roll is asked, as its result may change the next one's difficulty."""
    call, more = actor.calls[0], sum(each.rolls - each.called for each in actor.calls) - 1
    dc, nothing = call.next_dc, say("Nothing changes")
    hints = (say("Gets the relief"), nothing) if call.stake.relieves else (nothing, say("Takes the cost"))
    choices = [
        Choice(say("Passed"), hints[0], Call(actor.id, True, call.id)),
        Choice(say("Failed"), hints[1], Call(actor.id, False, call.id)),
    ]
    rule = state.rules.sentence_of(call.stake)
    if dc:
        text = say("{actor} must roll against {dc}. House rule: {rule}.", actor=actor.name, dc=dc, rule=rule)
    else:
        text = say("{actor} must roll. House rule: {rule}.", actor=actor.name, rule=rule)
    if more:
        text = joined([text, plural(more, "{count} more roll will follow.", "{count} more rolls will follow.")], " ")
        choices.append(
            Choice(
                say("All passed"),
                say("All {number} of them", number=more + 1),
                Call(actor.id, True, call.id, every=True),
            )
        )
    return OpenQuestion(call.id, text, tuple(choices), "call", actor.id)


def _about_roll(actor: Actor, roll: WaitingRoll) -> OpenQuestion:
    keeps_lower = roll.disadvantage and roll.thrown and roll.thrown.dropped is not None
    dice = "2d20kl" if keeps_lower else f"{len(roll.dice)}d{roll.sides}"
    formula = f"{dice}{term(roll.shift)}{term(roll.bonus)}{term(roll.penalty)}"
    choice = Choice(say("Roll for them"), say("With Winded's die"), Roll(actor.id, roll.id))
    prompt = Prompt(formula, roll.host, roll.disadvantage)
    return OpenQuestion(roll.id, joined([actor.name, roll.asks()], ": "), (choice,), "roll", actor.id, prompt)
