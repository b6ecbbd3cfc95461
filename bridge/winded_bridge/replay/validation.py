"""Catches mistakes in a typed session file that the rules would accept without a word, and so misread."""

import re
from collections import OrderedDict
from collections.abc import Collection
from itertools import islice
from unicodedata import normalize

from msgspec import structs

from winded_rules import Event, RefusedError, Timeline, actors_named, unknown
from winded_rules.core.state import ENDED_COMBATS
from winded_rules.errors import nearest
from winded_rules.events import (
    NO_OUTCOME,
    CombatEnd,
    Explain,
    Forget,
    Turn,
    Undo,
    UpdateActor,
)
from winded_rules.limits import REACH

# Two names that are this alike, from 0 to 1, are taken for a typing mistake. An unknown name in a fight is likelier to
# be one.
ALIKE = 0.75
ALIKE_IN_A_FIGHT = 0.65
# Longer ids are made by programs, and look alike by design.
LONGEST_TYPED = 24
MOST_COMPARED = 50

# This matches what tells `goblin 2` from `goblin 1`, and `orc_b` from `orc_a`.
_SERIAL = re.compile(r"[\W_]*\d+|[\W_][a-z]$")
_GAPS_AND_ACCENTS = re.compile(r"[\s_\-\u0300-\u036f\u200b\ufeff]")


class Validator:
    def __init__(self, timeline: Timeline) -> None:
        """Each event must be given to the `timeline` before the next is checked."""
        state = timeline.state
        self._timeline, self._by_id = timeline, timeline.by_id
        self._actors = _Names()
        self._combats = _Names()
        for actor_id, actor in state.actors.items():
            self._actors.add(actor_id, actor.name)
        for combat_id in state.combats:
            self._combats.add(combat_id)
        self._ended = OrderedDict.fromkeys(state.ended, "before this file begins")

    def check(self, event: Event, line: int, typed: bool) -> None:
        """Refuses the event, or takes note of it. What the bridge recorded is not `typed`, and means what it says."""
        if earlier := self._by_id.get(event.id):
            _require_same(event, earlier.event)
            return
        if typed:
            event.check_new()
            # A jump of the clock may be answered however long ago it was, and the rules refuse one they do not know.
            if event.overrules and type(event) is not Explain:
                self._require_id("overrules", event.overrules)
            if earlier_id := event.before or event.amends:
                self._require_id("before" if event.before else "amends", earlier_id)
        for actor_id in actors_named(event):
            if actor_id not in self._actors.known:
                self._add_actor(actor_id, event, typed)
        self._take_note(event, line, typed)

    def _take_note(self, event: Event, line: int, typed: bool) -> None:
        if type(event) is Turn:
            if event.combat not in self._combats.known:
                self._begin_combat(event, typed)
        elif type(event) is CombatEnd:
            self._check_end(event, line, typed)
        elif type(event) is UpdateActor and event.name:
            self._actors.add(event.actor, event.name)
        elif type(event) is Forget:
            self._actors.remove(event.actor)
        elif type(event) is Undo and typed:
            self._require_id("event", event.event)

    def _require_id(self, field: str, event_id: str) -> None:
        if event_id not in self._by_id:
            refusal = unknown(f"`{field}`", event_id, [key for key in self._by_id if key][::-1])
            reach = f" Only the last {REACH:,} events are within reach." if self._timeline.seq > REACH else ""
            raise RefusedError(f"{refusal}{reach}")

    def _begin_combat(self, turn: Turn, typed: bool) -> None:
        if ended := self._ended.get(turn.combat):
            if typed:
                raise RefusedError(f"The `combat` `{turn.combat}` ended {ended}. Give each fight an id of its own.")
        else:
            if typed and (twin := self._combats.twin(turn.combat) or self._combats.lookalike(turn.combat, ALIKE)):
                raise RefusedError(
                    f"`{turn.combat}` would begin a second combat. Did you mean `{twin}`? If not, choose another id."
                )
            self._combats.add(turn.combat)

    def _check_end(self, end: CombatEnd, line: int, typed: bool) -> None:
        if typed and end.combat not in self._combats.known and end.combat not in self._ended:
            raise unknown("`combat`", end.combat, self._combats.known)
        # An end that overrules another event is void when that event is undone, and the combat is then on again.
        if not end.overrules:
            self._combats.remove(end.combat)
            self._ended[end.combat] = f"on line {line}"
            if len(self._ended) > ENDED_COMBATS:
                self._ended.popitem(last=False)

    def _add_actor(self, actor_id: str, event: Event, typed: bool) -> None:
        if typed:
            self._check_newcomer(actor_id, event)
        self._actors.add(actor_id)

    def _check_newcomer(self, actor_id: str, event: Event) -> None:
        if twin := self._actors.twin(actor_id):
            raise RefusedError(f"`{actor_id}` would be a second actor. Did you mean `{twin}`?")
        if type(event) is UpdateActor:
            return
        # Actors that one event names together are clearly different, unless it is the turn of someone who is not
        # listed.
        listed = type(event) is Turn and actor_id in event.combatants
        others = actors_named(event) if listed or type(event) is not Turn else ()
        alike = ALIKE_IN_A_FIGHT if (self._combats.known or type(event) is Turn) and not listed else ALIKE
        if meant := self._actors.lookalike(actor_id, alike, others):
            raise RefusedError(
                f"Unknown actor `{actor_id}`. Did you mean `{meant}`?"
                " If this is someone new, introduce them with an `actor` event first."
            )


class _Names:
    """Holds ids with the names that they go by."""

    def __init__(self) -> None:
        self.known: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}

    def add(self, key: str, name: str = "") -> None:
        if key not in self.known:
            self._by_spelling[_folded(key)] = key
        self.known[key] = name

    def remove(self, key: str) -> None:
        self.known.pop(key, None)
        self._by_spelling.pop(_folded(key), None)

    def twin(self, key: str) -> str | None:
        """Returns the id that differs from this one only in case, spacing or accents."""
        return self._by_spelling.get(_folded(key))

    def lookalike(self, key: str, alike: float, others: Collection[str] = ()) -> str | None:
        """Returns the id, not among `others`, whose spelling or name this one seems to be."""
        if len(key) > LONGEST_TYPED or not self.known:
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
    return _GAPS_AND_ACCENTS.sub("", normalize("NFKD", text).casefold())


def _series(text: str) -> str:
    return _SERIAL.sub("", text.casefold())


def _require_same(event: Event, earlier: Event) -> None:
    """Refuses a different event under a used id, which would be taken for a repeat and lost."""
    if structs.replace(event, outcome=NO_OUTCOME) != structs.replace(earlier, outcome=NO_OUTCOME):
        raise RefusedError(f"The `id` `{event.id}` is that of an earlier, different event. Give each its own.")
