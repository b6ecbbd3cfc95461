"""What rule sets say of an actor that its own game makes immune to exhaustion."""

from winded_rules.notices import Sentence
from winded_rules.words import say

IS_IMMUNE = Sentence("is_immune", "Immune to exhaustion, so nothing is gained")
# In place of a meter's word on what comes next.
IMMUNE = say("immune")
