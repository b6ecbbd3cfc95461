"""Lets a what-if share the original's typed `dice`, which go by position and so would fall on other rolls."""

from collections.abc import Hashable, Iterator
from operator import length_hint

from winded_rules import Dice

# This is far more typed dice than an undo window holds in any real file, and still takes little memory.
MAX_REMEMBERED = 50_000


class NotingDice(Dice):
    """The original run rolls with these as ever, and they note which roll each typed face went to."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.faces: dict[Hashable, int] = {}
        # These are the event's typed faces that the latest roll left unused.
        self.unused: Iterator[int] = iter(())

    def roll(self, sides: int, key: tuple[Hashable, ...], typed: Iterator[int]) -> int:
        self.unused = typed
        self.faces.pop(key, None)
        had_faces = length_hint(typed)
        face = super().roll(sides, key, typed)
        if had_faces:
            self.faces[key] = face
            if len(self.faces) > MAX_REMEMBERED:
                del self.faces[next(iter(self.faces))]
        return face


class BorrowingDice(Dice):
    """The what-if rolls with these. Give its events only the faces that the original left unused."""

    def __init__(self, original: NotingDice) -> None:
        super().__init__(original.seed)
        self._faces = original.faces

    def roll(self, sides: int, key: tuple[Hashable, ...], typed: Iterator[int]) -> int:
        return self._faces.get(key) or super().roll(sides, key, typed)
