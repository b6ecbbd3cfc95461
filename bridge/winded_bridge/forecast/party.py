"""What the module says of a hero, and how the hero is therefore taken to fight."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, field
from msgspec.structs import replace

from winded_rules import RefusedError, checked
from winded_rules.events import Action, Attack, Cast, UpdateActor, Use
from winded_rules.fields import Bonus, Count, Strict, Text
from winded_rules.house.kinds import HouseRule, UseRule
from winded_rules.words import fold, listed, lowered, name_keys, plural, say

MAX_HEROES = 30
SPELLS = "Spells"
# Any other tactic is named after its weapon.
LABELS = {SPELLS: say("Spells"), "Melee": say("Melee"), "Ranged": say("Ranged")}
# A hero is taken to have this many if the game system does not tell its slots.
ASSUMED_SLOTS_A_LEVEL = 2

Deed = Attack | Cast | Action | Use
Level = Annotated[int, Meta(ge=0, le=100)]


class Item(Strict, frozen=True):
    """An item is a weapon in hand, a spell or anything else that can be used, with the event that using it sends."""

    name: Text
    event: Deed
    to_hit: Bonus = 0


class Hero(Strict, frozen=True):
    description: UpdateActor
    items: Annotated[tuple[Item, ...], Meta(max_length=2_000)] = field(default=(), name="means")
    # These are the slots when rested, as pairs of a level and a count. They are None if the system does not tell.
    slots: Annotated[tuple[tuple[Level, Count], ...], Meta(max_length=200)] | None = None
    # This is the name of the tactic that the GM has picked.
    tactic: Text = field(default="", name="habit")


def read_party(heroes: Sequence[Any]) -> list[Hero]:
    """Checks the heroes, and returns each of them once."""
    if not 0 < len(heroes) <= MAX_HEROES:
        raise RefusedError(
            say(
                "A forecast takes a party of 1 to {most}, and this one has {size:,}.", most=MAX_HEROES, size=len(heroes)
            )
        )
    party = (checked(hero, Hero, "party") for hero in heroes)
    return list({hero.description.actor: hero for hero in party}.values())


class Tactic(NamedTuple):
    """A tactic is one way to fight: a deed for each round, and the same in words."""

    name: str
    deeds: list[Deed]
    words: str
    # These are the same words in the middle of a sentence.
    later_words: str = ""

    @property
    def label(self) -> str:
        return LABELS.get(self.name, self.name)


def tactics(hero: Hero, rounds: int) -> list[Tactic]:
    """Returns the hero's tactics, the likeliest first.

    That is spells for one who has cantrips and slots, or else the weapon that hits best.
    """
    actor = hero.description.actor
    weapons = [item for item in hero.items if isinstance(item.event, Attack)]
    # If two weapons hit equally well, the melee one comes first, as it is the more tiring.
    weapons.sort(key=lambda item: (-item.to_hit, _is_ranged(item)))
    plain = [Item("Melee", Attack(actor)), Item("Ranged", Attack(actor, ranged=True))]
    armed = [_weapon_tactic(actor, item, rounds) for item in (*weapons, *plain)]
    spells = [replace(item.event, actor=actor) for item in hero.items if isinstance(item.event, Cast)]
    slots = _slots(hero, rounds)
    if spells or slots:
        casts_first = not weapons or (slots and any(spell.level == 0 for spell in spells))
        armed.insert(0 if casts_first else len(weapons), _spell_tactic(actor, spells, slots, armed[0]))
    by_name: dict[str, Tactic] = {}
    for tactic in armed:
        by_name.setdefault(tactic.name, tactic)
    return list(by_name.values())


def priced_extras(hero: Hero, house_rules: Iterable[HouseRule]) -> list[Action | Use]:
    """Returns the uses of the hero's items, other than weapons and spells, to which a house rule gives a price."""
    priced = {key for rule in house_rules if isinstance(rule, UseRule) for key in name_keys(rule.item, rule.identifier)}
    by_name = {fold(item.name): item.event for item in hero.items if isinstance(item.event, Action | Use)}
    extras = (event for name, event in by_name.items() if priced & name_keys(name, event.identifier))
    return [replace(event, actor=hero.description.actor) for event in extras]


def _is_ranged(item: Item) -> bool:
    return isinstance(item.event, Attack) and item.event.ranged


def _weapon_tactic(actor: str, item: Item, rounds: int) -> Tactic:
    attack = say("One ranged attack a round") if _is_ranged(item) else say("One melee attack a round")
    words, later_words = (
        each if item.name in LABELS else say("{attack}, with {weapon}", attack=each, weapon=item.name)
        for each in (attack, lowered(attack))
    )
    return Tactic(item.name, [replace(item.event, actor=actor)] * rounds, words, later_words)


def _slots(hero: Hero, rounds: int) -> list[int]:
    """Returns the levels of the best slots, highest first."""
    slots, sheet = hero.slots, hero.description.sheet
    if slots is None:
        highest = (sheet.spell_level if sheet else 0) or 0
        slots = tuple((level, ASSUMED_SLOTS_A_LEVEL) for level in range(1, highest + 1))
    levels = chain.from_iterable(repeat(level, min(count, rounds)) for level, count in slots if level)
    return sorted(levels, reverse=True)[:rounds]


def _spell_tactic(actor: str, spells: list[Cast], slots: list[int], fallback: Tactic) -> Tactic:
    """Spends each slot on the highest spell that fits it."""
    deeds: list[Deed] = []
    for slot in slots:
        fitting = (spell for spell in spells if 0 < spell.level <= slot)
        spell = max(fitting, key=lambda each: each.level, default=Cast(actor, slot))
        deeds.append(replace(spell, level=slot))
    cantrip = next((spell for spell in spells if spell.level == 0), None)
    deeds += [cantrip or deed for deed in fallback.deeds[len(deeds) :]]
    levels = listed(map(str, slots))
    cast = plural(len(slots), "{count} spell, of level {levels}", "{count} spells, of level {levels}", levels=levels)
    if not slots:
        return Tactic(SPELLS, deeds, say("Cantrips") if cantrip else fallback.words)
    if len(slots) == len(deeds):
        return Tactic(SPELLS, deeds, cast)
    afterwards = lowered(say("Cantrips")) if cantrip else fallback.later_words
    return Tactic(SPELLS, deeds, say("{spells}; then {afterwards}", spells=cast, afterwards=afterwards))
