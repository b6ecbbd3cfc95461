"""A world's whole state, which knows no history.

States share their actors until one of them changes one: `edit` copies first, and all else is replaced whole.
That is what makes a fork and a savepoint cheap.
"""

from collections.abc import Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from winded_rules.actor import Actor, ActorRecord
from winded_rules.config.extras import Used
from winded_rules.config.in_force import RuleChoice, RulesInForce
from winded_rules.config.registry import Registry
from winded_rules.core.dice import Dice
from winded_rules.core.migration import migrate
from winded_rules.errors import RefusedError, unknown
from winded_rules.limits import LIVE, Limits
from winded_rules.records.combat import Combat
from winded_rules.records.time import WorldClock
from winded_rules.ruleset import OUT
from winded_rules.words import say

# How many finished combats are remembered, so that a late `turn` cannot start one again.
ENDED_COMBATS = 1_000


class StateRecord(Struct, forbid_unknown_fields=True):
    """What is stored of a state. Journals and session files hold it, so its shape is a promise."""

    combats: dict[str, Combat] = {}
    ended: tuple[str, ...] = ()
    actors: dict[str, ActorRecord] = {}
    clock: WorldClock = WorldClock()
    used: Used = None


class Savepoint(Struct, gc=False):
    """The state at one moment. It holds only the actors that are edited before the next one, and None for a new one."""

    rules: RulesInForce
    combats: dict[str, Combat]
    ended: dict[str, None]
    clock: WorldClock
    used: Used
    originals: dict[str, Actor | None]


class State:
    def __init__(
        self,
        registry: Registry,
        seed: int,
        house: RuleChoice,
        record: StateRecord | None = None,
        *,
        stored: bool = False,
        limits: Limits = LIVE,
    ) -> None:
        """What Winded itself has `stored` may hold rule sets that are no longer registered; what is typed may not."""
        record = record or StateRecord(used=())
        self.seed = seed
        self.limits = limits
        self.dice = Dice(seed)
        # This is false where nobody can answer, as in a forecast. Winded then rolls at once, and deaths stand.
        self.waits = True
        self.rules = RulesInForce(registry, house, stored)
        self.combats = dict(record.combats)
        # The oldest comes first. It is replaced whole, as savepoints share it.
        self.ended = dict.fromkeys(record.ended)
        self.clock = record.clock
        self.used = record.used
        self.actors = {key: self.rules.actor(key, actor, stored) for key, actor in record.actors.items()}
        migrate(self.rules, self.actors, self.clock.pace)
        for actor in self.actors.values():
            if actor.combat is not None and actor.combat not in self.combats:
                raise unknown("`combat`", actor.combat, self.combats)
        # How many actors the session began with. No limit counts them, as an older world may have any number.
        self.inherited = len(self.actors)
        # The actors that nothing else shares, and that may therefore change in place.
        self._own: dict[str, Actor] = {}
        self._originals: dict[str, Actor | None] = {}
        # Where each actor that is edited is noted. Every step puts a new one here.
        self.edited: dict[str, Actor] = {}

    def edit(self, actor_id: str) -> Actor:
        """Returns the actor, to be changed. One that is new has the default profile."""
        actor = self._own.get(actor_id)
        if actor is None:
            original = self.actors.get(actor_id)
            if original is None and len(self.actors) >= self.limits.actors + self.inherited:
                raise RefusedError(
                    say(
                        "A session may add {actors:,} actors. Delete some that are done with.",
                        actors=self.limits.actors,
                    )
                )
            self._originals.setdefault(actor_id, original)
            actor = original.copy() if original else self.newcomer(actor_id)
            self.actors[actor_id] = self._own[actor_id] = actor
        self.edited[actor_id] = actor
        return actor

    def edit_all(self, actor_ids: Sequence[str]) -> list[Actor]:
        """Returns each of these actors once, to be changed."""
        return [self.edit(actor_id) for actor_id in dict.fromkeys(actor_ids)]

    def remove(self, actor_id: str) -> None:
        if actor_id in self.actors:
            self.edit(actor_id)
            del self.actors[actor_id], self._own[actor_id]

    def newcomer(self, actor_id: str) -> Actor:
        return replace(self.rules.blank.copy(), id=actor_id, name=actor_id, lived=self.clock.elapsed)

    def is_out(self, actor: Actor) -> bool:
        """Whether any rule set in force has the actor unconscious or dead."""
        for rule in () if actor.exempt else self.rules.active:
            statuses = rule.effect(actor).statuses
            if statuses and not OUT.isdisjoint(statuses):
                return True
        return False

    def record(self) -> StateRecord:
        actors = {key: actor.record() for key, actor in self.actors.items()}
        return StateRecord(self.combats, tuple(self.ended), actors, self.clock, self.used)

    def fork(self) -> "State":
        """Returns a twin for a dry run. Nothing done to either reaches the other."""
        twin = copy(self)
        twin.actors, twin.combats = self.actors.copy(), self.combats.copy()
        self._own, twin._own, twin._originals, twin.edited = {}, {}, {}, {}
        return twin

    def savepoint(self) -> Savepoint:
        self._own, self._originals = {}, {}
        return Savepoint(self.rules, self.combats.copy(), self.ended, self.clock, self.used, self._originals)

    def rewound(self, savepoints: Sequence[Savepoint]) -> "State":
        """Returns a fork as of the first of `savepoints`. They must be all that have been made since, oldest first."""
        twin = self.fork()
        for savepoint in reversed(savepoints):
            for actor_id, original in savepoint.originals.items():
                if original is None:
                    twin.actors.pop(actor_id, None)
                else:
                    twin.actors[actor_id] = original
        first = savepoints[0]
        twin.rules, twin.combats, twin.ended, twin.clock = first.rules, first.combats.copy(), first.ended, first.clock
        twin.used = first.used
        return twin

    def become(self, fork: "State") -> None:
        """Takes the place of a fork, which must not be used again."""
        vars(self).update(vars(fork))
