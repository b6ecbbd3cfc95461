"""Makes the saves that a Foundry world carries, and learns which of them it has stored."""

import time

import msgspec
from msgspec import Raw, Struct

from winded_bridge.live.world import World
from winded_bridge.store.known_saves import StoredSave
from winded_bridge.store.play import is_play
from winded_bridge.store.save import MAX_SAVE_CHARACTERS, Save
from winded_bridge.store.world_rows import EventRow
from winded_rules import RefusedError, worth_keeping
from winded_rules.words import say

IDS_CARRIED = 100
# Events that are not worth a save get one all the same, once there are this many.
MAX_UNSAVED = 100


class OfferedSave(Struct):
    stamp: str
    save: str


class _Kind(Struct):
    type: str


class _Changes(Struct):
    actors: dict[str, Raw]


def make_save(world: World) -> Save:
    state, branch = world.engine.state, world.saves.branch
    latest = world.rows.latest_ids(branch.first_seq + 1, IDS_CARRIED)
    # The adopted ids have no order, so all of them are carried until there are enough new ones.
    counted = latest if len(latest) == IDS_CARRIED else [*latest, *sorted(branch.counted)][: 3 * IDS_CARRIED]
    return Save(
        world=world.rows.world_id(),
        stamp=world.stamp,
        driver=world.rows.driver()[0],
        at=time.time(),
        seed=state.seed,
        choice=state.rules.choice if world.rules_chosen else None,
        state=worth_keeping(state),
        counted=tuple(counted),
        after_play=world.has_had_play,
        follows=branch.follows if branch.follows and not _has_been_played(world) else None,
    )


def _has_been_played(world: World) -> bool:
    """Returns whether the branch has had play, other than the quiet turns that any journal finds in the tracker."""
    first = world.saves.branch.first_seq + 1
    if world.seq - first > MAX_UNSAVED:
        return True
    return any(is_play(row.event, dict) and not _is_quiet(row) for row in world.rows.events(first))


def offer(world: World, unless_at: str) -> OfferedSave | None:
    """Returns a save for the world to store, or None if nothing is worth saving since the stamp `unless_at`."""
    if world.stamp is None or _is_quiet_since(world, unless_at):
        return None
    save = make_save(world).pack()
    if len(save) > MAX_SAVE_CHARACTERS:
        raise RefusedError(
            say(
                "The campaign is too large to be saved in the world (over {most:,} characters)."
                " Delete actors and combats that are done with.",
                most=MAX_SAVE_CHARACTERS,
            )
        )
    return OfferedSave(world.stamp, save)


def note_stored(world: World, stamp: str | None) -> None:
    seq, stored = world.seq_of_stamp(stamp), world.saves.stored
    if seq and (stored is None or (seq >= stored.seq and stamp != stored.stamp)):
        with world.rows.db:
            world.saves.set_stored(StoredSave(stamp, seq))


def _is_quiet_since(world: World, stamp: str) -> bool:
    seq = world.seq_of_stamp(stamp)
    if not seq or world.seq - seq > MAX_UNSAVED:
        return False
    return all(map(_is_quiet, world.rows.events(seq + 1)))


def _is_quiet(row: EventRow) -> bool:
    """Returns whether the event needs no save.

    Another computer learns of missed turns from the tracker, and a move counts only with its turn.
    """
    kind = msgspec.json.decode(row.event, type=_Kind).type
    return kind in ("turn", "move") and not msgspec.json.decode(row.outcome, type=_Changes).actors
