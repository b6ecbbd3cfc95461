"""Foundry's portable Windows build keeps its data beside its `App` folder, and leaves no word of that elsewhere."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

# The first version that has a portable build, and the first that Winded runs on.
FIRST_GENERATION = 13


class _World(msgspec.Struct, rename="camel"):
    core_version: str | float = ""


def usual_places(home: Path, current: Path) -> list[Path]:
    """Where people unpack a download."""
    own = [base / name for base in (home, home / "OneDrive") for name in ("", "Desktop", "Downloads", "Documents")]
    return [current, *current.parents, *own, Path(home.anchor), Path(home.anchor, "Games")]


def builds_in(places: Iterable[Path]) -> list[Path]:
    """The builds in or just under those places that have been started, and so have data."""
    folders = [
        folder
        for place in places
        for pattern in ("App", "*[Ff]oundry*/App", "*[Ff]oundry*/*/App")
        for app in place.glob(pattern)
        if (app / "resources" / "app").is_dir() and ((folder := app.parent) / "Data").is_dir()
    ]
    return list(dict.fromkeys(folders))


def is_left_behind(data: Path) -> bool:
    """Whether it has worlds, and only an older Foundry has opened them."""
    generations = []
    for manifest in data.glob("worlds/*/world.json"):
        with suppress(OSError, ValueError, msgspec.DecodeError):
            version = msgspec.json.decode(manifest.read_bytes(), type=_World).core_version
            generations.append(int(str(version).partition(".")[0]))
    return max(generations, default=FIRST_GENERATION) < FIRST_GENERATION
