"""A state as the journal keeps it: in pieces, so that an event rewrites only those that it changed."""

import sqlite3
from collections.abc import Iterable

import msgspec
from msgspec.json import decode, encode

from winded_bridge.store.world_rows import Pieces
from winded_rules import ActorRecord, Combat, RefusedError, Registry, RuleChoice, State, StateRecord, WorldClock
from winded_rules.core.migration import is_old

HOUSE, COMBATS, ENDED, CLOCK = ("house", ""), ("combats", ""), ("ended", ""), ("clock", "")
_DEFAULTS: Pieces = {COMBATS: b"{}", ENDED: b"[]", CLOCK: b"{}"}


class StoredState:
    """What the journal holds of one world's state. A piece that no event has written yet has its default."""

    def __init__(self, registry: Registry, pieces: Pieces) -> None:
        self._registry = registry
        self._pieces = _DEFAULTS | pieces
        # Actors that have changed with no event, and are written with the next.
        self.unwritten: list[str] = []
        # The live values that were last found to be stored, so that most events need encode none of them.
        self._house: RuleChoice | None = None
        self._combats: dict[str, Combat] | None = None
        self._ended: dict[str, None] | None = None
        self._clock: WorldClock | None = None

    @property
    def rules_chosen(self) -> bool:
        return HOUSE in self._pieces

    def assemble(self, seed: int) -> State:
        pieces = self._pieces
        try:
            combats = decode(pieces.get(COMBATS) or b"", type=dict[str, Combat])
            actors = {
                key: decode(value or b"", type=ActorRecord) for (kind, key), value in pieces.items() if kind == "actor"
            }
            self._release_from_lost_combats(actors, combats)
            self.unwritten += [key for key, actor in actors.items() if is_old(actor)]
            ended = decode(pieces.get(ENDED) or b"", type=tuple[str, ...])
            record = StateRecord(combats, ended, actors, decode(pieces.get(CLOCK) or b"", type=WorldClock))
            return State(
                self._registry,
                seed,
                decode(pieces.get(HOUSE) or encode(RuleChoice.default(self._registry)), type=RuleChoice),
                record,
                stored=True,
            )
        except (RefusedError, msgspec.DecodeError, UnicodeError) as error:
            raise sqlite3.DatabaseError(f"its stored state is damaged ({error})") from None

    def _release_from_lost_combats(self, actors: dict[str, ActorRecord], combats: dict[str, Combat]) -> None:
        """Winded 0.1.0 did not store a combat that an undo had opened again. It stays ended, and fatigue is kept."""
        self.unwritten = [key for key, actor in actors.items() if actor.combat and actor.combat not in combats]
        for key in self.unwritten:
            actors[key].combat = None

    def catch_up(self, state: State, edited: Iterable[str], rules_chosen: bool) -> Pieces:
        """The pieces to write so that the journal holds `state`.

        It goes by the state and never by the event, since a rerun can change any piece.
        """
        actors = state.actors
        if self.unwritten:
            edited, self.unwritten = [*edited, *self.unwritten], []
        pieces: Pieces = {("actor", key): encode(actors[key].record()) if key in actors else None for key in edited}
        if state.combats != self._combats:
            self._combats = dict(state.combats)
            pieces[COMBATS] = encode(state.combats)
        if state.ended is not self._ended:
            self._ended = state.ended
            pieces[ENDED] = encode(tuple(state.ended))
        if state.clock is not self._clock:
            self._clock = state.clock
            pieces[CLOCK] = encode(state.clock)
        if rules_chosen or (state.rules.choice is not self._house and self.rules_chosen):
            self._house = state.rules.choice
            pieces[HOUSE] = encode(state.rules.choice)
        changed = {key: value for key, value in pieces.items() if self._pieces.get(key) != value}
        for key, value in changed.items():
            if value is None:
                del self._pieces[key]
            else:
                self._pieces[key] = value
        return changed
