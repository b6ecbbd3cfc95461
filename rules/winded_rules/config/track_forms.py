"""What the module needs for the window in which a GM makes a track of their own."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, convert

from winded_rules.config.registry import MAX_OWN_TRACKS, Registry
from winded_rules.house.kinds import HouseRules
from winded_rules.house.terms import Terms, TrackTerms
from winded_rules.ruleset import RuleSet, StartingPoint


def family_schemas(registry: Registry, form: Callable[[list[type[Struct]]], dict[str, Any]]) -> list[dict[str, Any]]:
    """A member's name is its family's `prefix`, and then up to 60 small letters, digits or underscores."""
    return [
        {
            "prefix": f"{name}_",
            "most": MAX_OWN_TRACKS,
            "options": form([kind.options_type]),
            "starts": [_start(kind, start) for start in kind.starting_points],
        }
        for name, kind in registry.families.items()
    ]


def _start(kind: type[RuleSet[Any]], start: StartingPoint) -> dict[str, Any]:
    track = kind(convert(start.options, kind.options_type))
    terms = Terms({kind.name: TrackTerms(track.label, is_on=True, counts_down=track.counts_down)}, {})
    house_rules = convert([fields | {"rule": kind.name} for fields in start.house_rules], HouseRules)
    return {
        "label": start.label,
        "about": start.about,
        "options": start.options,
        "by_system": start.by_system,
        "is_on_sheet": start.is_on_sheet,
        "rows": start.house_rules,
        "texts": [rule.sentence(terms) for rule in house_rules],
    }
