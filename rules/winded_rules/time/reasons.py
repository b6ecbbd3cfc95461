"""Tells History why time that has passed changed nothing."""

from collections.abc import Sequence

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.events import EXERTION, Activity
from winded_rules.notices import Sentence
from winded_rules.time.account import fatigue_of
from winded_rules.words import joined, say

UNANSWERED = Sentence("time.unanswered", "No change: the jump needs an answer", "note")
IGNORED = Sentence("time.ignored", "No change: the GM chose to ignore these hours", "note")
EXEMPT = Sentence("time.exempt", "No change: exempt from fatigue", "note")
COUNTED = Sentence("time.counted", "No change: these hours have counted already", "note")
UNCHANGED = Sentence("time.unchanged", "No change: {why}", "note")


def tell_if_unchanged(play: Context, actors: Sequence[Actor], activity: Activity) -> None:
    """Every change has a reason, so those who were given none have not changed."""
    told = {remark.actor for remark in play.remarks}
    for actor in actors:
        # Beside those who have changed, one with no fatigue needs no line.
        if actor.id in told or (told and not fatigue_of(play.state, actor)):
            continue
        if actor.exempt:
            play.tell(actor, EXEMPT)
        elif not play.passed.get(actor.id):
            play.tell(actor, COUNTED)
        else:
            play.tell(actor, UNCHANGED, why=_why(play, actor, activity))


def _why(play: Context, actor: Actor, activity: Activity) -> str:
    rules = play.state.rules.active
    spent_as: Activity = "sleep" if actor.down or play.is_out(actor) else activity
    if clauses := [clause for rule in rules if (clause := rule.why_unchanged(actor, spent_as))]:
        return joined(clauses)
    if any(rule.value(actor) for rule in rules):
        if actor.combat:
            return say("in a combat, recovery goes by its rounds")
        return say("this time did not lower the fatigue")
    return say("a march costs nothing under these rules") if spent_as in EXERTION else say("no fatigue to recover from")
