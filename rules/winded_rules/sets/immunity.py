"""What rule sets say of an actor that its own game makes immune to exhaustion."""

from winded_rules.actor import Actor
from winded_rules.events import Strain
from winded_rules.notices import Sentence
from winded_rules.play import Play
from winded_rules.words import say

IS_IMMUNE = Sentence("is_immune", "Immune to exhaustion, so nothing is gained")
# In place of a meter's word on what comes next.
IMMUNE = say("immune")


def begin_strain(play: Play, actor: Actor, event: Strain) -> bool:
    """Returns whether the strain goes ahead. A relief first settles the roll that waits, and immunity stops a cost."""
    if event.amount < 0:
        play.settle(actor, event.rule)
    elif actor.immune:
        play.tell(actor, IS_IMMUNE)
        return False
    return True
