"""Small pieces of sentences, and names as people type them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import category, normalize

from winded_rules.fields import HOUR, MINUTE


def term(amount: float, label: str = "") -> str:
    """One term of a sum, such as ` + 3 armor`; nothing for zero."""
    return f" {'-' if amount < 0 else '+'} {abs(amount):g} {label}".rstrip() if amount else ""


def counted(amount: float, unit: str) -> str:
    return f"{amount:g} {unit}{'' if amount == 1 else 's'}"


def duration(seconds: float) -> str:
    """Such as `1 h 30 min`. Seconds are named only in less than a minute."""
    if seconds < MINUTE:
        return f"{seconds:.0f} s" if seconds else "0 h"
    hours, minutes = divmod(round(seconds / MINUTE), HOUR // MINUTE)
    return " ".join([f"{hours:,} h"] * bool(hours) + [f"{minutes} min"] * bool(minutes))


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
