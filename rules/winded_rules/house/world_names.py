"""Holds a house rule's names against those that a Foundry world really has, and adds their identifiers."""

from collections import Counter
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from winded_rules.errors import RefusedError, nearest
from winded_rules.house.base import Named
from winded_rules.house.kinds import HouseRule
from winded_rules.words import effect_keys, fold, say, template

# For each list: how to say that a name is not in it, and what to do about that.
MISSING = {
    "items": (
        template("This world has no item, feat or spell called `{name}`. {hint}"),
        say("Give it to an actor first."),
    ),
    "equipment": (template("This world has no equipment called `{name}`. {hint}"), say("Give it to an actor first.")),
    "statuses": (
        template("This world has no status or effect called `{name}`. {hint}"),
        say("Put it on an actor first."),
    ),
    "conditions": (template("Winded can apply no condition called `{name}`. {hint}"), say("Choose one from the list.")),
}


class WorldNames(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    items: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    # These are the conditions that Winded can apply in this game system.
    conditions: tuple[str, ...] = ()
    # For each list above, the game system's identifier of each name that has one.
    identifiers: dict[str, dict[str, str]] = {}
    # The name of each actor, by its id.
    actors: dict[str, str] = {}

    @cached_property
    def spellings(self) -> dict[str, dict[str, str]]:
        """Each list by its folded names. It is kept, as a hundred house rules may meet thousands of names."""
        return {among: {fold(name): name for name in reversed(getattr(self, among))} for among in MISSING}

    @cached_property
    def status_keys(self) -> set[str]:
        return {key for name in self.statuses for key in effect_keys(name)}

    @cached_property
    def actor_ids(self) -> dict[str, str]:
        return {fold(name): key for key, name in reversed(self.actors.items())}

    @cached_property
    def own_identifiers(self) -> dict[str, dict[str, str]]:
        """Those that only one name has. A copy of a Longsword that is made into a Flametongue keeps `longsword`."""
        uses = {among: Counter(by_name.values()) for among, by_name in self.identifiers.items()}
        return {
            among: {name: key for name, key in by_name.items() if uses[among][key] == 1}
            for among, by_name in self.identifiers.items()
        }


def as_the_world_has_it(rule: HouseRule, names: WorldNames) -> HouseRule:
    """The house rule with the world's spellings and identifiers. Refuses one that names what is not there."""
    changes = _fitted_name(rule, rule.named, names) if rule.named else {}
    return structs.replace(rule, **changes, **_fitted_actors(rule, names))


def _fitted_name(rule: HouseRule, named: Named, names: WorldNames) -> dict[str, Any]:
    typed, given = getattr(rule, named.field), getattr(rule, "identifier", None)
    known, wanted = names.spellings[named.among], fold(typed)
    if wanted in known:
        identifier = names.own_identifiers.get(named.among, {}).get(known[wanted], given)
        # A name matches the identifier that is spelled like it, so that one need not be kept.
        kept = {"identifier": identifier} if identifier and fold(identifier) != wanted else {}
        return {named.field: known[wanted]} | (kept if hasattr(rule, "identifier") else {})
    by_identifier = {fold(key) for key in names.identifiers.get(named.among, {}).values()}
    also_known = by_identifier | (names.status_keys if named.among == "statuses" else set())
    if wanted in also_known or (given and fold(given) in also_known | known.keys()):
        return {}
    missing, remedy = MISSING[named.among]
    near = [key for key in known if wanted in key] or nearest(wanted, known)
    hint = say("Did you mean `{name}`?", name=known[min(near, key=len)]) if near else remedy
    raise RefusedError(say(missing, name=typed, hint=hint))


def _fitted_actors(rule: HouseRule, names: WorldNames) -> dict[str, Any]:
    """Finds each actor by its id, or else by its name, as a typed file has no ids and another world's are not these."""
    keys = []
    for name, key in zip(rule.actors, rule.actor_ids or rule.actors, strict=True):
        found = key if key in names.actors else names.actor_ids.get(fold(name))
        if found is None:
            raise RefusedError(say("This world has no actor called `{name}`.", name=name))
        keys.append(found)
    return {"actors": tuple(names.actors[key] for key in keys), "actor_ids": tuple(keys)}
