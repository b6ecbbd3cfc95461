"""A state as the journal keeps it: in pieces, so that an event rewrites only those that it changed."""

import sqlite3
from collections.abc import Iterable

import msgspec
from msgspec.json import decode

from winded_bridge.store.world_rows import Pieces
from winded_rules import ActorRecord, Combat, RefusedError, Registry, RuleChoice, State, StateRecord, WorldClock
from winded_rules.config.extras import Used
from winded_rules.words import encode

RULE_CHOICE, COMBATS, ENDED, CLOCK = ("house", ""), ("combats", ""), ("ended", ""), ("clock", "")
USED = ("extras", "")
_DEFAULTS: Pieces = {COMBATS: b"{}", ENDED: b"[]", CLOCK: b"{}"}


class StoredState:
    """This mirrors what the journal holds of one world's state. A piece that was never written has its default."""

    def __init__(self, registry: Registry, pieces: Pieces) -> None:
        self._registry = registry
        self._pieces = _DEFAULTS | pieces

    @property
    def rules_chosen(self) -> bool:
        return RULE_CHOICE in self._pieces

    def assemble(self, seed: int) -> State:
        pieces = self._pieces
        try:
            combats = decode(pieces.get(COMBATS) or b"", type=dict[str, Combat])
            actors = {
                key: decode(value or b"", type=ActorRecord) for (kind, key), value in pieces.items() if kind == "actor"
            }
            # Winded 0.1.0 did not store a combat that an undo had opened again. It stays ended, and fatigue is kept.
            for actor in actors.values():
                if actor.combat not in combats:
                    actor.combat = None
            ended = decode(pieces.get(ENDED) or b"", type=tuple[str, ...])
            # Only an earlier release has chosen rules and not noted which extras are used.
            used = decode(pieces.get(USED) or (b"null" if self.rules_chosen else b"[]"), type=Used)
            record = StateRecord(combats, ended, actors, decode(pieces.get(CLOCK) or b"", type=WorldClock), used)
            return State(
                self._registry,
                seed,
                decode(pieces.get(RULE_CHOICE) or encode(RuleChoice.default(self._registry)), type=RuleChoice),
                record,
                stored=True,
            )
        except (RefusedError, msgspec.DecodeError, UnicodeError) as error:
            raise sqlite3.DatabaseError(f"its stored state is damaged ({error})") from None

    def catch_up(self, state: State, edited: Iterable[str] | None, rules_chosen: bool) -> Pieces:
        """Returns the pieces to write so that the journal holds `state`.

        Only the `edited` actors are compared, so that an event costs no more in a large world. None compares them all.
        """
        actors = state.actors
        if edited is None:
            edited = [*actors, *(key for kind, key in self._pieces if kind == "actor")]
        pieces: Pieces = {("actor", key): encode(actors[key].record()) if key in actors else None for key in edited}
        pieces |= {COMBATS: encode(state.combats), ENDED: encode(tuple(state.ended)), CLOCK: encode(state.clock)}
        if rules_chosen or self.rules_chosen:
            pieces[RULE_CHOICE] = encode(state.rules.choice)
        if RULE_CHOICE in pieces or state.used != () or USED in self._pieces:
            pieces[USED] = encode(state.used)
        changed = {key: value for key, value in pieces.items() if self._pieces.get(key) != value}
        for key, value in changed.items():
            if value is None:
                del self._pieces[key]
            else:
                self._pieces[key] = value
        return changed
