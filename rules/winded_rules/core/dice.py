"""Keyed dice: a roll depends on who rolls, why and when, never on how many rolls came before it."""

from collections.abc import Hashable, Iterator
from hashlib import blake2b

from msgspec.json import encode


def keyed_face(sides: int, *key: object) -> int:
    """The face that a die shows for this key, the same on every machine and in every run."""
    return int.from_bytes(blake2b(encode(key), digest_size=8).digest()) % sides + 1


class Dice:
    # A preview loads its dice, to find the best and the worst that can happen.
    is_loaded = False

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def roll(self, sides: int, key: tuple[Hashable, ...], typed: Iterator[int]) -> int:
        """The next of the event's own faces that fits the die, or else the keyed one."""
        for face in typed:
            if 1 <= face <= sides:
                return face
        return keyed_face(sides, self.seed, *key)
