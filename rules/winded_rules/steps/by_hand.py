"""A track changed by hand: strained, set or reset."""

from msgspec.structs import replace

from winded_rules.core.context import Context
from winded_rules.errors import unknown
from winded_rules.events import Reset, Set, Strain
from winded_rules.notices import Sentence

IS_EXEMPT = Sentence("is_exempt", "Exempt from fatigue, so nothing changes", "warning")
NOT_AS_SET = Sentence("not_as_set", "{label} cannot be set to {asked}: the nearest is {value}", "warning")
AFRESH = Sentence("afresh", "Reset by the GM: all that was counting towards fatigue starts afresh")
RULE_IS_OFF = Sentence("rule_is_off", "The rule set “{rule}” is off, so nothing changes", "warning")


def adjust(play: Context, event: Strain | Set) -> None:
    rules = play.state.rules
    # A what-if may run a recording without a track that its GM had.
    if event.rule not in rules.every and not (event.outcome and rules.registry.kind(event.rule)):
        raise unknown("`rule`", event.rule, rules.every)
    rule, actor = rules.every.get(event.rule), play.state.edit(event.actor)
    if rule is None or rule not in rules.active:
        play.tell(actor, RULE_IS_OFF, rule=rule.label if rule else event.rule)
    elif actor.exempt:
        play.tell(actor, IS_EXEMPT)
    elif isinstance(event, Strain):
        rule.strain(play, actor, event)
    else:
        top = rule.meter(actor).max
        rule.set(play, actor, replace(event, value=max(0, top - event.value), left=False) if event.left else event)
        value = top - rule.value(actor) if event.left else rule.value(actor)
        if value != event.value:
            play.tell(actor, NOT_AS_SET, label=rule.label, asked=event.value, value=value)


def reset(play: Context, event: Reset) -> None:
    actor = play.state.edit(event.actor)
    play.tell(actor, IS_EXEMPT if actor.exempt else AFRESH)
    for rule in () if actor.exempt else play.state.rules.active:
        play.settle(actor, rule.name)
        if rule.value(actor):
            rule.set(play, actor, Set(actor.id, rule.name, 0))
        rule.start_afresh(actor)
