"""Catches the slips in a typed session file that the rules would take without a word, and so misread."""

import re
from collections import OrderedDict
from collections.abc import Collection
from itertools import filterfalse, islice
from typing import Any
from unicodedata import normalize

from msgspec import structs

from winded_rules import Event, RefusedError, StateRecord, actors_named, unknown
from winded_rules.events import NO_OUTCOME, CombatEnd, Describe, Explain, Forget, Turn, Undo
from winded_rules.limits import REACH
from winded_rules.spelling import nearest
from winded_rules.state import ENDED_COMBATS

# How alike two names are, from 0 to 1, when one is taken for a slip. A stranger in a fight is likelier to be one.
ALIKE = 0.75
ALIKE_IN_A_FIGHT = 0.65
# Longer ids are made by programs, and look alike by design.
LONGEST_TYPED = 24
MOST_COMPARED = 50

# What tells `goblin 2` from `goblin 1`, and `orc_b` from `orc_a`.
_SERIAL = re.compile(r"[\W_]*\d+|[\W_][a-z]$")


class Slips:
    def __init__(self, state: StateRecord) -> None:
        self._actors = _Names()
        self._combats = _Names()
        for actor_id, actor in state.actors.items():
            self._actors.add(actor_id, actor.name)
        for combat_id in state.combats:
            self._combats.add(combat_id)
        self._ended = OrderedDict.fromkeys(state.ended, "before this file begins")
        self._by_id: OrderedDict[str, tuple[int, Event]] = OrderedDict()

    def check(self, event: Event, line: int, typed: bool) -> None:
        """Refuses the event, or takes note of it. What the bridge recorded is not `typed`, and means what it says."""
        if event.id and (earlier := self._by_id.get(event.id)):
            return _require_same(event, *earlier)
        if typed:
            event.check_new()
        if typed and type(event) is Undo:
            self._require_id("event", event.event)
        # A jump of the clock may be answered however long ago it was, and the rules refuse one that they do not know.
        if typed and event.overrules and type(event) is not Explain:
            self._require_id("overrules", event.overrules)
        if type(event) is Turn:
            self._check_turn(event, typed)
        elif type(event) is CombatEnd:
            self._check_end(event, line, typed)
        self._check_actors(event, typed)
        if event.id:
            _remember(self._by_id, event.id, (line, event), REACH)
        return None

    def _require_id(self, field: str, event_id: str) -> None:
        if event_id not in self._by_id:
            refusal = unknown(f"`{field}`", event_id, reversed(self._by_id))
            reach = f" Only the last {REACH:,} events are within reach." if len(self._by_id) == REACH else ""
            raise RefusedError(f"{refusal}{reach}")

    def _check_turn(self, turn: Turn, typed: bool) -> None:
        if ended := self._ended.get(turn.combat):
            if typed:
                raise RefusedError(f"The `combat` `{turn.combat}` ended {ended}. Give each fight an id of its own.")
        elif turn.combat not in self._combats.known:
            if typed and (twin := self._combats.twin(turn.combat) or self._combats.lookalike(turn.combat, ALIKE)):
                raise RefusedError(
                    f"`{turn.combat}` would begin a second combat. Did you mean `{twin}`? If not, choose another id."
                )
            self._combats.add(turn.combat)

    def _check_end(self, end: CombatEnd, line: int, typed: bool) -> None:
        if typed and end.combat not in self._combats.known and end.combat not in self._ended:
            raise unknown("`combat`", end.combat, self._combats.known)
        # One that overrules another event goes when that is undone, and the combat is then on again.
        if not end.overrules:
            self._combats.remove(end.combat)
            _remember(self._ended, end.combat, f"on line {line}", ENDED_COMBATS)

    def _check_actors(self, event: Event, typed: bool) -> None:
        actors, named = self._actors, actors_named(event)
        for actor_id in filterfalse(actors.known.__contains__, named):
            if typed:
                self._check_newcomer(actor_id, event, named)
            actors.add(actor_id)
        if type(event) is Describe and event.name:
            actors.add(event.actor, event.name)
        elif type(event) is Forget:
            actors.remove(event.actor)

    def _check_newcomer(self, actor_id: str, event: Event, named: list[str]) -> None:
        if twin := self._actors.twin(actor_id):
            raise RefusedError(f"`{actor_id}` would be a second actor. Did you mean `{twin}`?")
        if type(event) is Describe:
            return
        # Those whom one event names together are plainly not the same, unless it is the turn of someone unlisted.
        listed = type(event) is Turn and actor_id in event.combatants
        others = named if listed or type(event) is not Turn else ()
        alike = ALIKE_IN_A_FIGHT if self._combats.known and not listed else ALIKE
        if meant := self._actors.lookalike(actor_id, alike, others):
            raise RefusedError(
                f"Unknown actor `{actor_id}`. Did you mean `{meant}`?"
                " If this is someone new, introduce them with an `actor` event first."
            )


class _Names:
    """Ids, with the names that they go by."""

    def __init__(self) -> None:
        self.known: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}

    def add(self, key: str, name: str = "") -> None:
        self.known[key] = name
        self._by_spelling[_folded(key)] = key

    def remove(self, key: str) -> None:
        self.known.pop(key, None)
        self._by_spelling.pop(_folded(key), None)

    def twin(self, key: str) -> str | None:
        """The id that differs from this one only in case, spacing or accents."""
        return self._by_spelling.get(_folded(key))

    def lookalike(self, key: str, alike: float, others: Collection[str] = ()) -> str | None:
        """The id, not among `others`, whose spelling or name this one seems to be."""
        if len(key) > LONGEST_TYPED:
            return None
        spelling, series = _folded(key), _series(key)
        candidates = {
            _folded(text): known
            for known, name in islice(reversed(self.known.items()), MOST_COMPARED)
            if known not in others
            for text in (name, known)
            if text and (_series(text) != series or _folded(text) == spelling)
        }
        return next((candidates[near] for near in nearest(spelling, candidates, alike)), None)


def _folded(text: str) -> str:
    return re.sub(r"[\s_\-\u0300-\u036f\u200b\ufeff]", "", normalize("NFKD", text).casefold())


def _series(text: str) -> str:
    return _SERIAL.sub("", text.casefold())


def _require_same(event: Event, line: int, earlier: Event) -> None:
    """A repeat changes nothing, so anything else under its id would be lost."""
    if structs.replace(event, outcome=NO_OUTCOME) != structs.replace(earlier, outcome=NO_OUTCOME):
        raise RefusedError(f"The `id` `{event.id}` is that of another event, on line {line}. Give each its own.")


def _remember(latest: OrderedDict[str, Any], key: str, value: object, most: int) -> None:
    latest[key] = value
    if len(latest) > most:
        latest.popitem(last=False)
