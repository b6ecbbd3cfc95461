"""What the sidebar may ask of the bridge."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from winded_bridge.live import adoption, dry_runs, history, rule_editing, saving, sessions
from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.faints import Faint
from winded_bridge.live.messages import Ask, Observe
from winded_bridge.live.world import World
from winded_bridge.observing import cards, observer
from winded_bridge.observing.observations import Card
from winded_bridge.store.recordings import Recordings
from winded_rules import RefusedError, checked

_ABOUT_AN_ID: dict[str, Callable[[World, str], Any]] = {
    "stamp": lambda world, stamp: world.seq_of_stamp(stamp) is not None,
    "save": saving.offer,
    "saved": saving.note_stored,
    "keep_side": adoption.note_reported,
}
_DRY_RUNS: dict[str, Callable[[World, Ask], Any]] = {
    "profile": dry_runs.profile,
    "preview": dry_runs.preview,
    "prices": dry_runs.prices,
    "control": dry_runs.control,
    "counting": lambda world, ask: cards.still_counting(world, checked(ask.data, Card, "data")),
    "describe": lambda world, ask: observer.in_words(world, _observation(ask)),
    "day": dry_runs.day,
}


def _keep_faint(world: World, faint: Faint) -> list[Faint]:
    # The `seq` of another line names some other event.
    if faint.line == world.saves.branch.id:
        world.faints.keep(world.engine, faint)
    return world.faints.undone(world.engine)


def answer(world: World, recordings: Recordings, ask: Ask) -> Any:
    """The answer's value, or a `SlowAnswer`."""
    match ask.what:
        case "history":
            return history.page(world, recordings, ask.before)
        case "faint":
            return _keep_faint(world, checked(ask.data, Faint, "data"))
        case "profile" | "preview" | "prices" | "control" | "counting" | "describe" | "day":
            return _DRY_RUNS[ask.what](world, ask)
        case "check_rules":
            return rule_editing.check_rules(world.engine.state.rules, ask.data)
        case "read_rules":
            return SlowAnswer(
                partial(rule_editing.preview_import, world.registry, world.engine.state.rules.choice, ask.data)
            )
        case "new_session":
            return world.end_session()
        case "sessions":
            return sessions.page(world, ask.pages)
        case "session_file" | "report" | "what_if" | "party_report":
            return sessions.file(world, recordings, ask)
        case "forecast":
            return sessions.forecast(world, ask)
        case _:
            return _ABOUT_AN_ID[ask.what](world, ask.about)


def _observation(ask: Ask) -> Observe:
    try:
        return msgspec.json.decode(msgspec.json.encode(ask.data), type=Observe)
    except msgspec.ValidationError as error:
        raise RefusedError(f"`data`: {error}") from None
