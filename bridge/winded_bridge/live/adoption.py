"""The world says where the campaign stands. This compares its save with the journal, and adopts it if they differ."""

import logging
import secrets
from typing import NamedTuple

from msgspec import structs, to_builtins

from winded_bridge.live import saving
from winded_bridge.live.world import World
from winded_bridge.store.known_saves import Adoption, Branch, StoredSave
from winded_bridge.store.save import Save, unpack
from winded_rules import ActorRecord, RefusedError, StateRecord, begin_session, worth_keeping
from winded_rules.events import Adopt, AdoptionCause

log = logging.getLogger(__name__)


class Disagreement(NamedTuple):
    save: Save
    cause: AdoptionCause


def compare(world: World, save: Save | None, restored: bool) -> Disagreement | None:
    """Returns None if the journal agrees with the world, or is ahead only by what the world has not saved yet.

    `save` is None if the world has none. `restored` says that the browser has seen this world further on than it is.
    """
    stored = world.saves.stored
    if save is None:
        origin = world.saves.kept_save("origin")
        # The world has had a save, so this is a backup from before its first.
        return _unless_reached(world, unpack(origin)) if origin and (stored or restored) else None
    seq = world.seq_of_stamp(save.stamp)
    is_latest_stored = stored is not None and save.stamp == stored.stamp
    if is_latest_stored or (seq and seq >= (stored.seq if stored else 0)):
        return _unless_reached(world, save) if restored else None
    if seq:
        return Disagreement(save, "restored")
    return Disagreement(save, "elsewhere" if save.world == world.rows.world_id() else "copied")


def _unless_reached(world: World, save: Save) -> Disagreement | None:
    stored = world.saves.stored
    just_adopted = stored == StoredSave(save.stamp, world.seq)
    return None if just_adopted or save.stamp == world.stamp else Disagreement(save, "restored")


def continue_from(world: World, save: Save | None) -> None:
    """Notes that the driver's world agrees with the journal, so that play goes on from there."""
    if save:
        saving.note_stored(world, save.stamp)
    elif world.saves.kept_save("origin") is None:
        with world.rows.db:
            world.saves.keep_save("origin", saving.make_save(world).pack())
    if not world.saves.branch.id:
        with world.rows.db:
            world.saves.set_branch(Branch(secrets.token_hex(6)))


def has_only_been_opened(world: World, save: Save) -> bool:
    """Returns whether the other journal took up a save of this one, and stands just where this one does.

    There is then nothing to adopt, and the session keeps its undo.
    """
    if not world.seq_of_stamp(save.follows):
        return False
    own = unpack(saving.make_save(world).pack())
    state = own.to_state(world.registry)
    begin_session(state, own.after_play)
    opened = worth_keeping(state)
    is_same = (own.choice, to_builtins(opened)) == (save.choice, to_builtins(save.state))
    # The rest between sessions may have changed numbers on sheets, and this session would then owe it again.
    return is_same and _changes_to_sheets(opened) == _changes_to_sheets(worth_keeping(world.engine.state))


def _changes_to_sheets(state: StateRecord) -> dict[str, object]:
    return {key: actor.changes for key, actor in state.actors.items() if actor.changes}


def accept_as_own(world: World, save: Save) -> None:
    """Goes on from the journal, as if it had made the save."""
    with world.rows.db:
        world.saves.set_stored(StoredSave(save.stamp, world.seq))


def adopt(world: World, disagreement: Disagreement) -> None:
    """Records the adoption, which begins a session. What the bridge had is set aside for the GM to choose."""
    save, cause = disagreement
    state, saves = save.to_state(world.registry), world.saves
    # The bridge that made the save would do this as its next session began.
    begin_session(state, save.after_play)
    event = Adopt(cause, id=f"adopt:{secrets.token_hex(6)}")
    seq, before = world.seq + 1, saving.make_save(world)
    with world.rows.db:
        saves.keep_save("set_aside", before.pack())
        notice, follows = Adoption(cause, before.stamp is not None), save.follows or save.stamp
        saves.set_branch(Branch(event.id or "", seq, frozenset(save.counted), notice, follows=follows))
        if cause != "chosen":
            saves.set_stored(StoredSave(save.stamp, seq))
        world.begin_from(state, save.choice is not None, event)
    world.load()
    log.info("took up a save", extra={"world": world.rows.title_and_seed()[0], "cause": cause})


def take_other_side(world: World, branch_id: str) -> None:
    """Goes back to the campaign that was set aside when that branch began, and sets the present one aside."""
    set_aside = world.saves.kept_save("set_aside")
    if branch_id != world.saves.branch.id or set_aside is None:
        raise RefusedError("That choice has been made already.")
    other, now = unpack(set_aside), saving.make_save(world)
    # Hit points stay as they are, so the totals that they follow do too.
    actors = {key: structs.replace(actor, damage=0) for key, actor in other.state.actors.items()}
    for key, actor in world.engine.state.actors.items():
        if actor.damage:
            known = actors.get(key) or ActorRecord(actor.name, actor.sheet, lived=other.state.clock.elapsed)
            actors[key] = structs.replace(known, damage=actor.damage)
    # The world clock stays too, and no time passes on the way to it.
    clock = structs.replace(other.state.clock, reading=now.state.clock.reading, counted=now.state.clock.counted)
    state = structs.replace(other.state, actors=actors, clock=clock)
    adopt(world, Disagreement(structs.replace(other, state=state, counted=now.counted), "chosen"))


def note_reported(world: World, branch_id: str) -> None:
    if branch_id == world.saves.branch.id:
        with world.rows.db:
            world.saves.set_branch(structs.replace(world.saves.branch, unreported=None))
