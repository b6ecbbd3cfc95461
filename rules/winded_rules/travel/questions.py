"""The halt of a day of travel, as the tab asks about it."""

from winded_rules.core.state import State
from winded_rules.events import GoOn, TravelChoice
from winded_rules.records.questions import Choice, OpenQuestion
from winded_rules.records.travel import Halt, TravelDay
from winded_rules.travel import schedule
from winded_rules.travel.road import halted_day
from winded_rules.words import duration, joined, listed, say

CHOICES: dict[TravelChoice, tuple[str, str]] = {
    "go": (say("Go on"), say("With the same day")),
    "camp": (say("Camp here"), say("The march ends, and the night follows")),
    "wait": (say("Wait"), say("All rest an hour, or until all can walk")),
    "leave": (say("Leave them behind"), say("They rest, and the others go on")),
    "hour": (say("Push on an hour"), say("Then ask again")),
    "end": (say("Push on to the end"), say("No more halts for fatigue")),
    "roll": (say("Roll for the rest"), say("This hour's rolls, with Winded's dice")),
    "roll_all": (say("Roll for the whole day"), say("Nobody is asked again today")),
    "stop": (say("End the day"), say("No more time passes")),
}


def travel_questions(state: State) -> list[OpenQuestion]:
    day = halted_day(state)
    if not day or not (halt := day.halt):
        return []
    choices = tuple(Choice(*CHOICES[choice], GoOn(choice, halt.id)) for choice in _offered(day, halt))
    return [OpenQuestion(halt.id, joined(_sentences(state, day, halt), " "), choices, "travel")]


def where(day: TravelDay) -> str:
    """Says how far a halted day has come."""
    if day.camp and day.camp.passed < day.camp.evening:
        return say("Halted in camp, {time} before the night.", time=duration(day.camp.evening - day.camp.passed))
    if day.camp:
        return say("Halted {slept} into the night.", slept=duration(day.camp.passed - day.camp.evening))
    return say(
        "Halted after {marched} of {length} on the road.",
        marched=duration(day.marched),
        length=duration(schedule.march_length(day.plan)),
    )


def may_push_on(day: TravelDay) -> bool:
    is_asked = day.halt is not None and day.halt.reason in ("trouble", "hour")
    return is_asked and not day.camp and day.marched < schedule.march_length(day.plan)


def _offered(day: TravelDay, halt: Halt) -> list[TravelChoice]:
    if halt.reason == "rolls":
        return ["roll", "roll_all"]
    if not may_push_on(day):
        is_marching = not day.camp and day.marched < schedule.march_length(day.plan)
        return ["go", "camp", "stop"] if is_marching else ["go", "stop"]
    troubled = set(halt.unable or halt.slowed)
    others_go_on = troubled and not troubled.issuperset(set(day.plan.actors) - set(day.left_behind))
    return ["camp", "wait", "leave", "hour", "end", "stop"] if others_go_on else ["camp", "wait", "hour", "end", "stop"]


def _sentences(state: State, day: TravelDay, halt: Halt) -> list[str]:
    sentences = [where(day)]
    if day.camp and (watcher := state.actors.get(schedule.on_watch(day.camp) or "")):
        sentences.append(say("{name} is on watch.", name=watcher.name))
    if halt.reason == "encounter":
        sentences.append(say("Play the encounter, and then go on."))
    elif halt.reason == "clock":
        sentences.append(say("The clock was turned back to here."))
    travelers = [state.actors[key] for key in dict.fromkeys(day.plan.actors) if key in state.actors]
    if names := [each.name for each in travelers if each.waiting_roll and each.waiting_roll.id in halt.rolls]:
        sentences.append(say("The day goes on by itself when these have rolled: {names}.", names=listed(names)))
    for actor in travelers:
        if actor.id in halt.unable:
            sentences.append(say("{name} cannot go on.", name=actor.name))
        elif actor.id in halt.slowed and (
            stages := [r.meter(actor).name for r in state.rules.active if r.value(actor)]
        ):
            sentences.append(say("{name} is now {stages}.", name=actor.name, stages=listed(stages)))
    return sentences
