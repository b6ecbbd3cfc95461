"""Tells a second click on a sheet's long rest from the rest of a new day.

The world clock cannot tell them apart, as many tables never move it, or let only their rests and marches move it.
They mean a new day by each long rest, so only the real time between two clicks counts.
"""

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.core.context import Context
from winded_rules.fields import MINUTE
from winded_rules.notices import Sentence
from winded_rules.records.rest import LONGEST_WAKING, Resting
from winded_rules.time.account import OpenAccount

# Two rests on a sheet within this much real time are one, if nothing comes between them.
DOUBLE_CLICK = 2 * MINUTE
PURPOSE = "long_rest"

REPEATED = Sentence("rest.repeated", "This long rest repeats the one just taken, and gives nothing")
COUNTS = Sentence("rest.counts", "The long rest counts")


def forget_click(actor: Actor) -> None:
    """The rules or the circumstances have changed, as on reaching a safe haven, so the next rest is meant anew."""
    if actor.resting and actor.resting.clicked is not None:
        actor.resting = replace(actor.resting, clicked=None)


def is_dropped(play: Context, actor: Actor, resting: Resting, began: int, clicked: float | None) -> bool:
    """Whether the long rest that `began` then is a second click. It says so, unless the GM has let the rest count."""
    if clicked is None or resting.clicked is None or abs(clicked - resting.clicked) > DOUBLE_CLICK:
        return False
    if not resting.in_bed or began - resting.woke + _uncounted_since(play, actor, resting.woke) > LONGEST_WAKING:
        return False
    ruling = play.decide(actor, PURPOSE, False)
    play.tell(actor, COUNTS if ruling.result else REPEATED, ruling)
    return not ruling.result


def _uncounted_since(play: Context, actor: Actor, moment: int) -> int:
    """Returns the world time that has passed since then without counting for the actor, such as an ignored jump."""
    lived = uncounted = 0
    for span in reversed(OpenAccount(play.state, actor, play.state.clock.reading).spans):
        if span.activity == "uncounted":
            uncounted += span.seconds
        elif (lived := lived + span.seconds) > actor.clock - moment:
            break
    return uncounted
