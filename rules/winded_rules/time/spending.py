"""Time that events name by its length, and not by the world clock."""

from winded_rules.errors import RefusedError
from winded_rules.events import Massage, Spend, TakeTime
from winded_rules.fields import HOUR
from winded_rules.notices import Sentence
from winded_rules.referee import Referee
from winded_rules.time import account, outsiders, world_clock
from winded_rules.time.stretches import pass_time, require_extent

NO_MASSAGE = Sentence("no_massage", "Is unconscious, down or exempt, and so gives no massage", "warning")


def spend(play: Referee, event: Spend) -> None:
    """It counts in full, whatever the clock does."""
    require_extent(play, len(event.actors), event.hours)
    for actor in play.state.edit_all(event.actors):
        pass_time(play, actor, event.activity, round(event.hours * HOUR))


def take_time(play: Referee, event: TakeTime) -> None:
    state, seconds = play.state, round(event.hours * HOUR)
    if not event.actors:
        raise RefusedError("`actors` is empty, so there is nobody to spend the time.")
    require_extent(play, len(event.actors) + len(event.companions), event.hours)
    world_clock.before_rest(play, event, seconds)
    actors, companions = state.edit_all(event.actors), state.edit_all(event.companions)
    for actor in actors:
        account.take(play, actor, event.activity, seconds)
    for companion in companions:
        account.alongside(play, companion, actors[0], event.activity)
    if event.party:
        outsiders.recover(play)


def massage(play: Referee, event: Massage) -> None:
    if event.actor == event.target:
        raise RefusedError("`target` must be someone other than the one who gives the massage.")
    giver, patient = play.state.edit(event.actor), play.state.edit(event.target)
    unable = giver.exempt or giver.down or play.is_out(giver)
    if unable:
        play.tell(giver, NO_MASSAGE)
    pass_time(play, giver, "strenuous", HOUR, None if unable else patient)
    pass_time(play, patient, "rest", HOUR)
    account.put_ahead(giver, "strenuous", HOUR)
    account.put_ahead(patient, "rest", HOUR)
