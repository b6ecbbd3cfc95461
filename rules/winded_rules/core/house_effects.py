"""What the rows do as play goes on. Each cost is a ruling, which the GM may waive."""

from collections.abc import Iterable

from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.config.in_force import RuleChoice
from winded_rules.config.sentences import sentence
from winded_rules.core.context import Context
from winded_rules.errors import unknown
from winded_rules.events import Action, Attack, Cast, Circumstance, Event, Strain, Use
from winded_rules.house.kinds import CircumstanceRule, Happening, UseRule, Wearing, WhenRule
from winded_rules.notices import Sentence
from winded_rules.records.time import NightCost
from winded_rules.sheet import Sheet
from winded_rules.words import fold

APPLIES = Sentence("house.applies", "House rule: {rule}")
WAIVED = Sentence("house.waived", "House rule waived: {rule}")
HOLDS = Sentence("house.holds", "House rule now holds: {rule}")
LAPSES = Sentence("house.lapses", "House rule no longer holds: {rule}")

ARMOR: dict[Wearing, tuple[str, ...]] = {
    "anything": ("none", "light", "medium", "heavy"),
    "heavy": ("heavy",),
    "medium_or_heavy": ("medium", "heavy"),
    "any_armor": ("light", "medium", "heavy"),
    "no_armor": ("none",),
}


def after_deed(play: Context, actor: Actor, event: Event) -> None:
    index = play.state.rules.house_rules
    if index.uses and (item := _item_used(event)):
        _apply(play, actor, "use", index.uses.get(fold(item), ()))
    if index.whens and type(event) is Attack and event.target and event.hit:
        _happens(play, event.target, "is_hit")
        if event.critical:
            _happens(play, event.target, "takes_critical_hit")


def _item_used(event: Event) -> str | None:
    match event:
        case Cast():
            return event.name
        # A spell was used when it was cast, however many attacks it makes.
        case Attack(spell=False) | Action() | Use():
            return event.item
    return None


def after_sheet(play: Context, actor: Actor, was: Sheet) -> None:
    rules = play.state.rules
    before, now = rules.house_rules.holding(was), rules.house_rules.holding(actor.sheet)
    for rows, others, words in ((before, now, LAPSES), (now, before, HOLDS)):
        for row in rows:
            if row not in others and not actor.exempt:
                play.tell(actor, words, rule=sentence(rules, row))
    if actor.sheet.down and not was.down:
        _happens(play, actor.id, "drops_to_0_hp")


def after_night(play: Context, actor: Actor) -> list[NightCost]:
    """Returns what the night has cost."""
    return _happens(play, actor.id, "sleeps")


def _happens(play: Context, actor_id: str, happening: Happening) -> list[NightCost]:
    armor = play.state.actors[actor_id].sheet.armor
    rows = [row for row in play.state.rules.house_rules.whens.get(happening, ()) if armor in ARMOR[row.wearing]]
    return _apply(play, play.state.edit(actor_id), happening, rows) if rows else []


def _apply(play: Context, actor: Actor, occasion: str, rows: Iterable[UseRule | WhenRule]) -> list[NightCost]:
    rules, costs = play.state.rules, []
    for index, row in enumerate(() if actor.exempt else rows):
        ruling = play.decide(actor, f"house_{occasion}_{index}")
        play.tell(actor, APPLIES if ruling.result else WAIVED, ruling, rule=sentence(rules, row))
        if ruling.result and (amount := play.scaled(actor, row.amount)):
            rule = rules.every[row.rule]
            was = rule.value(actor)
            rule.strain(play, actor, Strain(actor.id, row.rule, amount, row.lasting))
            added = rule.value(actor) - was
            # What immunity has kept off must not fall due later in the night.
            if amount > 0 and (added or not actor.immune):
                costs.append(NightCost(row.rule, amount, added, row.lasting))
    return costs


def switched(house: RuleChoice, event: Circumstance) -> RuleChoice:
    known = {fold(row.circumstance): row.circumstance for row in house.rows if isinstance(row, CircumstanceRule)}
    key = fold(event.name)
    if key not in known:
        raise unknown("circumstance", event.name, known.values())
    others = tuple(name for name in house.circumstances if fold(name) != key)
    return replace(house, circumstances=(*others, known[key]) if event.on else others)
