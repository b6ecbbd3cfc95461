"""Time outside combat, cut into stretches at the rule sets' boundaries so that it splits freely."""

from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.events import Activity, Massage, Spend
from winded_rules.fields import HOUR
from winded_rules.notices import Sentence
from winded_rules.referee import Referee
from winded_rules.ruleset import Stretch

# Hours alone do not bound the work: a brief rest, or a house rule, can cut each into hundreds of stretches.
TOO_MANY_ROLLS = "These `hours` take too many rolls for these `actors`. Spend the time in parts."

NO_MASSAGE = Sentence("no_massage", "Is unconscious, down or exempt, and so gives no massage", "warning")


def spend(play: Referee, event: Spend) -> None:
    if len(event.actors) * event.hours > (most := play.state.limits.extent):
        raise RefusedError(f"`actors` times `hours` may be at most {most:,}. Spend the time in parts.")
    for actor_id in dict.fromkeys(event.actors):
        _pass_time(play, play.state.edit(actor_id), event.activity, round(event.hours * HOUR))


def massage(play: Referee, event: Massage) -> None:
    if event.actor == event.target:
        raise RefusedError("`target` must be someone other than the one who gives the massage.")
    giver, patient = play.state.edit(event.actor), play.state.edit(event.target)
    unable = giver.exempt or giver.down or play.is_out(giver)
    if unable:
        play.tell(giver, NO_MASSAGE)
    _pass_time(play, giver, "strenuous", HOUR, None if unable else patient)
    _pass_time(play, patient, "rest", HOUR)


def _pass_time(play: Referee, actor: Actor, activity: Activity, total: int, patient: Actor | None = None) -> None:
    if actor.exempt:
        actor.clock += total
        return
    rules = play.state.rules.active
    left = total
    while left:
        play.add_work(1, TOO_MANY_ROLLS)
        stretch = Stretch("sleep" if actor.down or play.is_out(actor) else activity, left, total, False, patient)
        for rule in rules:
            seconds = rule.boundary(actor, stretch)
            stretch.seconds = seconds if seconds < stretch.seconds else stretch.seconds
        left -= stretch.seconds
        stretch.last = not left
        actor.clock += stretch.seconds
        play.moment, play.at = actor.clock, total - left
        stretch = _as_it_turned_out(play, actor, stretch)
        for rule in rules:
            rule.elapse(play, actor, stretch)


def _as_it_turned_out(play: Referee, actor: Actor, stretch: Stretch) -> Stretch:
    """A rule set may find that the actor could not keep going. The stretch is then rest for all of them."""
    rules = play.state.rules.active
    for judge in rules:
        if rested := judge.forced_rest(play, actor, stretch):
            regained = rested - stretch.seconds
            for rule in rules:
                rule.take_back(actor, stretch.activity, regained)
            return Stretch("rest", stretch.seconds, stretch.total, stretch.last, forced=True, regained=regained)
    return stretch
