"""The base of all asks."""

from typing import Any

from winded_bridge.live.world import World
from winded_bridge.store.recordings import Recordings
from winded_rules.fields import Strict


class Ask(Strict, frozen=True, tag_field="what"):
    """An ask is no event: it is not journaled, and not resent. See `docs/reference/protocol.md`."""

    def answer(self, world: World, recordings: Recordings) -> Any:
        """Returns the answer's value, or a `SlowAnswer`. Raises `RefusedError`."""
        raise NotImplementedError
