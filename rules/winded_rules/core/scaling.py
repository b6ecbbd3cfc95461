"""Changes a cost or a recovery as the house rules about statuses and circumstances say."""

from winded_rules.actor import Actor
from winded_rules.notices import Sentence
from winded_rules.play import Play

COST_SCALED = Sentence("house.cost", "House rule, {cause}: a cost of {was} becomes {amount}")
RECOVERY_SCALED = Sentence("house.recovery", "House rule, {cause}: a recovery of {was} becomes {amount}")


def scaled(play: Play, actor: Actor, change: int, rule: str | None) -> int:
    cost_modifiers = actor.cost_modifiers.of(rule)
    if change < 0 and cost_modifiers.recovery != 1:
        play.tell(
            actor,
            RECOVERY_SCALED,
            cause=cost_modifiers.recovery_by,
            was=-change,
            amount=-change * cost_modifiers.recovery,
        )
        return change * cost_modifiers.recovery
    if change <= 0 or cost_modifiers.costs == 1:
        return change
    whole, part = divmod(change * cost_modifiers.costs, 1)
    # Rounding either way would make half of one level always or never count.
    amount = int(whole) + bool(part and play.roll(actor, "house.fraction", 100) <= 100 * part)
    play.tell(actor, COST_SCALED, cause=cost_modifiers.costs_by, was=change, amount=amount)
    return amount
