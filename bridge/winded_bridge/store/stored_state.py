"""A state as the journal keeps it: in pieces, so that an event rewrites only those that it changed."""

import sqlite3
from collections.abc import Iterable

import msgspec
from msgspec.json import encode

from winded_bridge.store.world_rows import Pieces
from winded_rules.actor import ActorRecord
from winded_rules.errors import RefusedError
from winded_rules.rulebook import House, Rulebook
from winded_rules.state import Combat, State, StateRecord

HOUSE, COMBATS, ENDED = ("house", ""), ("combats", ""), ("ended", "")


def actor_pieces(state: State, actor_ids: Iterable[str]) -> Pieces:
    actors = state.actors
    return {("actor", key): encode(actors[key].record()) if key in actors else None for key in actor_ids}


def assemble(book: Rulebook, seed: int, pieces: Pieces) -> State:
    """A piece that no event has written yet has its default."""
    decode = msgspec.json.decode
    try:
        record = StateRecord(
            decode(pieces.get(COMBATS) or b"{}", type=dict[str, Combat]),
            decode(pieces.get(ENDED) or b"[]", type=tuple[str, ...]),
            {key: decode(value or b"", type=ActorRecord) for (kind, key), value in pieces.items() if kind == "actor"},
        )
        return State(book, seed, decode(pieces.get(HOUSE) or encode(book.default_house), type=House), record)
    except (RefusedError, msgspec.DecodeError, UnicodeError) as error:
        raise sqlite3.DatabaseError(f"its stored state is damaged ({error})") from None
