"""What a house rule may know of the rule sets, which are built in a later layer."""

from typing import Any

from msgspec import Struct

from winded_rules.words import lowered


class TrackTerms(Struct, frozen=True):
    label: str
    is_on: bool = False
    has_lasting: bool = False
    # Whether people see a pool that empties as the fatigue rises.
    counts_down: bool = False
    top: int = 0
    # Whether an actor's sheet may give it another top than that.
    top_varies: bool = False
    # The names of the stages, by their values.
    stages: dict[int, str] = {}

    @property
    def unit(self) -> str:
        # An abbreviation such as FP keeps its capitals.
        return self.label if self.label.isupper() else lowered(self.label)


class FieldTerms(Struct, frozen=True):
    """A number in a profile, which equipment can change."""

    title: str
    is_on: bool = False


class Terms(Struct, frozen=True):
    tracks: dict[str, TrackTerms]
    fields: dict[str, FieldTerms]
    # This keeps each house rule's sentence, which is needed every time that the rule is set off.
    sentences: dict[Any, str] = {}

    def track(self, name: str) -> TrackTerms:
        """A stored house rule may name a rule set that no longer exists, and must still have a sentence."""
        return self.tracks.get(name) or TrackTerms(name)

    def field(self, name: str) -> FieldTerms:
        return self.fields.get(name) or FieldTerms(name)
