"""Names the house rule behind a number, wherever that number is shown."""

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.config.in_force import RulesInForce
from winded_rules.core.scaling import COST_SCALED, RECOVERY_SCALED
from winded_rules.house.field_labels import shown
from winded_rules.notices import Kind, Remark, Sentence
from winded_rules.words import joined, say

EQUIPPED = Sentence("house.equipped", "House rule: {rule}")


def equipment_rules(rules: RulesInForce, actor: Actor, fields: tuple[str, ...]) -> list[str]:
    """The sentences of the house rules that change these fields of the actor's profile just now."""
    changes = actor.cost_modifiers.field_changes
    return [change.cause.sentence(rules.terms) for change in changes if change.field in fields]


def profile_notes(rules: RulesInForce, actor: Actor) -> dict[str, str]:
    """For each profile field that house rules change: those rules, and the number that counts."""
    changed = {change.field for change in actor.cost_modifiers.field_changes}
    return {
        field: say(
            "House rule: {rules}. It now counts as {value}.",
            rules=joined(equipment_rules(rules, actor, (field,))),
            value=shown(getattr(profile, field)),
        )
        for profile in actor.profiles.values()
        for field in profile.__struct_fields__
        if field in changed
    }


def tell_alike(last: Remark, actor: Actor, kind: Kind) -> None:
    """If `last` says how a house rule scaled what is told next, it is announced to the same people as that."""
    if last.actor == actor.id and last.sentence in (COST_SCALED, RECOVERY_SCALED):
        last.sentence = replace(last.sentence, kind=kind)
