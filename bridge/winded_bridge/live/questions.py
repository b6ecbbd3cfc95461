"""What the sidebar may ask of the bridge."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from winded_bridge.live import adoption, dry_runs, history, missed, saving
from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.messages import Ask
from winded_bridge.live.world import World
from winded_bridge.store import play
from winded_bridge.unregistered import known_overrides
from winded_rules import RefusedError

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
        case "session_file" | "report":
            session = play.latest_played(world.rows)
            if session is None:
                raise RefusedError("Nothing has been recorded in this world yet.")
            return SlowAnswer(partial(_download, folder, session.number, question.what))
        case _:
            return _ABOUT_A_STAMP_OR_LINE[question.what](world, question.about)


def _download(folder: Path, session: int, kind: Literal["session_file", "report"]) -> dict[str, str]:
    # Imported late, so that an idle bridge does not carry the report's libraries.
    from winded_bridge.live.downloads import download

    return download(folder, session, kind)
