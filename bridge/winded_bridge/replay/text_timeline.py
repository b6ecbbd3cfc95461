"""The timeline in the terminal: every event as it was played, undos included."""

from typing import TextIO

from winded_bridge.replay import wording
from winded_bridge.replay.changes import Change, EventChanges, Place
from winded_bridge.replay.runner import Replay, ReplayedEvent
from winded_bridge.terminal import plain
from winded_rules import Event
from winded_rules.events import ActorEvent, Clock, CombatEnd, Spend, TakeTime, Turn, UpdateActor


class TextTimeline:
    def __init__(self, replay: Replay, out: TextIO) -> None:
        self._replay = replay
        self._tracker = replay.original.tracker
        self._out = out
        self._heading = ""
        file, what_if = replay.file, replay.what_if
        self._write(", ".join(filter(None, (file.header.world or file.name, wording.date(file.header)))))
        self._write(f"Rules at the start: {wording.rules_in_force(replay.original.state.rules)}")
        if what_if:
            self._write(f"What if: {wording.what_if(what_if, replay.runs[-1].state.rules)}")

    def add(self, replayed: ReplayedEvent) -> None:
        effects = replayed.changes_by_run[0]
        if effects is None:
            return
        touched = dict.fromkeys(key for each in replayed.changes_by_run if each for key in each.changes)
        lines = [
            line for key in touched if self._shows(key) for line in self._actor_lines(key, replayed.changes_by_run)
        ]
        if not lines and not self._is_news(replayed.event, effects):
            return
        if (heading := _heading(effects.place)) != self._heading:
            self._heading = heading
            self._write("", heading)
        self._write(f"  {effects.title}", *lines)

    def _shows(self, actor_id: str) -> bool:
        actor = self._tracker.state.actors.get(actor_id)
        return self._replay.shows(actor_id, actor.name if actor else actor_id, self._tracker.name(actor_id))

    def _is_news(self, event: Event, effects: EventChanges) -> bool:
        """Returns whether an event that changed nobody is worth a line."""
        if isinstance(event, Turn):
            return event.back or bool(effects.outcome.reran)
        if isinstance(event, ActorEvent):
            return not isinstance(event, UpdateActor) and self._shows(event.actor)
        if isinstance(event, Spend | TakeTime | Clock | CombatEnd):
            return any(map(self._shows, effects.edited))
        return True

    def _actor_lines(self, actor_id: str, changes_by_run: list[EventChanges | None]) -> list[str]:
        name = self._tracker.name(actor_id)
        original, *others = [_account(each.changes.get(actor_id) if each else None) for each in changes_by_run]
        lines = _indented(name, original) if original else []
        for other in others:
            if other != original:
                lines += _indented(f"{name}, what if", other or ["no change"])
        return lines

    def _write(self, *lines: str) -> None:
        self._out.write("\n".join(map(plain, lines)) + "\n")


def _heading(place: Place | None) -> str:
    if place is None:
        return "Outside combat"
    return f"Combat {place.combat}, " + (f"round {place.round}" if place.round else "before the first round")


def _account(change: Change | None) -> list[str]:
    """Returns lines that say how the tracks moved, and then why."""
    if change is None:
        return []
    before = {meter.rule: meter.shown() for meter in change.was["tracks"]}
    moves = [
        f"{meter.rule} {before[meter.rule]} → {meter.shown()}"
        for meter in change.now["tracks"]
        if before.get(meter.rule, meter.shown()) != meter.shown()
    ]
    reasons = [notice.text for notice in change.notices]
    if moves and len(reasons) == 1:
        return [f"{', '.join(moves)}  ({reasons[0]})"]
    return [", ".join(moves), *reasons] if moves else reasons


def _indented(name: str, account: list[str]) -> list[str]:
    return [f"      {name}: {account[0]}", *(f"          {line}" for line in account[1:])]
