"""The known name that is nearest to a mistyped one."""

from collections.abc import Iterable


def nearest(typed: str, known: Iterable[str], alike: float = 0.6) -> list[str]:
    """One name, or none if none is that `alike`."""
    # Imported late, so that an idle bridge does not carry it.
    from difflib import get_close_matches

    return get_close_matches(typed, known, 1, alike)
