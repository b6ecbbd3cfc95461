"""What the sidebar may ask of the bridge."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from winded_bridge.live import adoption, dry_runs, evenings, history, missed, saving
from winded_bridge.live.messages import Ask
from winded_bridge.live.world import World
from winded_bridge.unregistered import known_overrides

_ABOUT_A_STAMP_OR_LINE: dict[str, Callable[[World, str], Any]] = {
    "stamp": lambda world, stamp: world.seq_of_stamp(stamp) is not None,
    "missed": missed.since,
    "save": saving.offer,
    "saved": saving.note_stored,
    "keep_side": adoption.mark_told,
}


def answer(world: World, folder: Path, question: Ask) -> Any:
    """The answer's value, or a `SlowAnswer`."""
    match question.what:
        case "history":
            return history.page(world, folder, question.before)
        case "profile":
            state = world.keeper.state
            actor = state.actors.get(question.about) or state.newcomer(question.about)
            overrides = known_overrides(world.registry, actor.overrides)
            return {"derived": state.rules.derived(actor.sheet), "overrides": overrides}
        case "preview":
            return dry_runs.preview(world.keeper.scoreboard, question)
        case "prices":
            return dry_runs.prices(world.keeper.scoreboard, question)
        case "control":
            return dry_runs.control(world.keeper.scoreboard, question)
        case "new_session":
            return world.end_session()
        case "sessions":
            return evenings.page(world, question.before)
        case "session_file" | "report" | "what_if" | "party_report":
            return evenings.file(world, folder, question)
        case "forecast":
            return evenings.forecast(world, question)
        case _:
            return _ABOUT_A_STAMP_OR_LINE[question.what](world, question.about)
