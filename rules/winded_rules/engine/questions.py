"""All the questions that a state holds."""

from winded_rules.actor import Actor
from winded_rules.core.state import State
from winded_rules.events import Fate, Roll
from winded_rules.records.questions import Choice, OpenQuestion, Prompt
from winded_rules.records.waiting import Death, WaitingRoll
from winded_rules.time.questions import jump_questions
from winded_rules.words import term


def open_questions(state: State) -> list[OpenQuestion]:
    """The most pressing first."""
    actors = sorted(
        (actor for actor in state.actors.values() if actor.death or actor.waiting_roll), key=lambda each: each.id
    )
    return [
        *(_about_death(actor, actor.death) for actor in actors if actor.death),
        *jump_questions(state.clock),
        *(_about_roll(actor, actor.waiting_roll) for actor in actors if actor.waiting_roll),
    ]


def _about_death(actor: Actor, death: Death) -> OpenQuestion:
    choices = (
        Choice("Apply", "Dies, and the table is told", Fate(actor.id, True, death.id)),
        Choice("Spare", "Lives, and recovers as usual", Fate(actor.id, False, death.id)),
    )
    text = f"{actor.name} would die of fatigue, and was stopped one step short. The players have not been told."
    return OpenQuestion(death.id, text, choices, "death", actor.id)


def _about_roll(actor: Actor, roll: WaitingRoll) -> OpenQuestion:
    formula = f"{len(roll.dice)}d{roll.sides}{term(roll.shift)}{term(roll.bonus)}{term(roll.penalty)}"
    choice = Choice("Roll for them", "With Winded's die", Roll(actor.id, roll.id))
    prompt = Prompt(formula, roll.host)
    return OpenQuestion(roll.id, f"{actor.name}: {roll.text}", (choice,), "roll", actor.id, prompt)
