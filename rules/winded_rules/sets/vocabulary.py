"""The schools and creature types that game systems report, so that what a GM types for one is understood."""

from winded_rules.errors import RefusedError, nearest
from winded_rules.words import fold, say

SCHOOLS = {
    "abj": "abjuration", "con": "conjuration", "div": "divination", "enc": "enchantment",
    "evo": "evocation", "ill": "illusion", "nec": "necromancy", "trs": "transmutation",
}  # fmt: skip
PATHS = (*SCHOOLS.values(), "arcane", "divine", "occult", "primal")
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip


def path_key(path: str) -> str:
    return SCHOOLS.get(fold(path), fold(path))


def refuse_near_miss(field: str, typed: str, key: str, known: tuple[str, ...]) -> None:
    """A name that is nothing like a known one is the world's own, and passes."""
    if key in known:
        return
    if not key or any(char.isdigit() for char in key) or sum(fold(word) in known for word in typed.split()) > 1:
        raise RefusedError(
            say(
                "`{field}` cannot hold `{typed}`. Give each name by itself, with commas between.",
                field=field,
                typed=typed,
            )
        )
    near = nearest(key, known, 0.8) or [n for n in known if len(key) > 2 and n.startswith(key)]
    if near:
        raise RefusedError(
            say(
                "`{field}` has `{typed}`, which would match nothing. Did you mean `{near}`?",
                field=field,
                typed=typed,
                near=near[0],
            )
        )
