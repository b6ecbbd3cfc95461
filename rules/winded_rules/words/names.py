"""Names as people type them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import category, normalize


@lru_cache(maxsize=512)
def fold(name: str) -> str:
    """Makes a name comparable, as its case, spacing and punctuation do not matter."""
    return "".join(char for char in normalize("NFKC", name).casefold() if category(char)[0] in "LMN")


def effect_keys(name: str) -> set[str]:
    """`Effect: Rage` also answers to `Rage`, and `Frightened 2` to `Frightened`."""
    return {fold(name), fold(re.sub(r"^[^:]*:| \d+$", "", name))}


def folded(names: Iterable[str]) -> set[str]:
    return set(map(fold, names))


def name_keys(name: str | None, identifier: str | None) -> set[str]:
    """An item or a status is known by its name, and by its game system's identifier."""
    return folded(filter(None, (name, identifier)))
