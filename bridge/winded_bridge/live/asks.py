"""What the sidebar may ask of the bridge."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from winded_bridge.live import adoption, dry_runs, evenings, history, missed, rule_editing, saving
from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.messages import Ask
from winded_bridge.live.world import World

_ABOUT_AN_ID: dict[str, Callable[[World, str], Any]] = {
    "stamp": lambda world, stamp: world.seq_of_stamp(stamp) is not None,
    "settled": World.is_card_settled,
    "missed": missed.since,
    "save": saving.offer,
    "saved": saving.note_stored,
    "keep_side": adoption.note_told,
}
_DRY_RUNS = {
    "profile": dry_runs.profile,
    "preview": dry_runs.preview,
    "prices": dry_runs.prices,
    "control": dry_runs.control,
    "day": dry_runs.day,
}


def answer(world: World, folder: Path, ask: Ask) -> Any:
    """The answer's value, or a `SlowAnswer`."""
    match ask.what:
        case "history":
            return history.page(world, folder, ask.before)
        case "statuses":
            return world.keeper.statuses_since(ask.about, ask.since)
        case "profile" | "preview" | "prices" | "control" | "day":
            return _DRY_RUNS[ask.what](world, ask)
        case "check_rules":
            return rule_editing.check_rules(world.keeper.state.rules, ask.data)
        case "read_rules":
            return SlowAnswer(partial(rule_editing.preview_import, world.keeper.state.rules.house, ask.data))
        case "new_session":
            return world.end_session()
        case "sessions":
            return evenings.page(world, ask.pages)
        case "session_file" | "report" | "what_if" | "party_report":
            return evenings.file(world, folder, ask)
        case "forecast":
            return evenings.forecast(world, ask)
        case _:
            return _ABOUT_AN_ID[ask.what](world, ask.about)
