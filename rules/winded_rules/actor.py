"""One actor's part of the state."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from winded_rules.house.standing import NO_COST_MODIFIERS, CostModifiers
from winded_rules.records.house import Tally, WaitingCall
from winded_rules.records.numbers import NO_CHANGE, NumberChange
from winded_rules.records.rest import Resting
from winded_rules.records.time import Account, Night, OldAccount
from winded_rules.records.waiting import Death, WaitingRoll
from winded_rules.sheet import Sheet

NO_SHEET = Sheet()


class ActorRecord(Struct, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """What is stored of an actor. Journals and session files hold it, so its shape is a promise."""

    name: str
    sheet: Sheet = NO_SHEET
    overrides: dict[str, Any] = {}
    combat: str | None = None
    clock: int = 0
    damage: int = 0
    tracks: dict[str, Any] = {}
    account: Account | None = field(default=None, name="hours")
    # How far into the party's elapsed time this actor's own has come.
    lived: int = 0
    # The roll that waits for its player, and whether the march that the clock is counting has asked for one.
    waiting_roll: WaitingRoll | None = field(default=None, name="save")
    marching: bool = False
    # The death that waits for the GM's word, and whether one has had it.
    death: Death | None = None
    died: bool = False
    night: Night | None = None
    # How far the time that keys its dice is ahead of its clock, as later dice stay put when hours are taken back.
    dice_lead: int = 0
    # How many sessions have begun since an event last touched it, counted only while it waits for time to pass.
    absent: int = 0
    # What Winded has done to each number on the sheet. It is replaced whole.
    changes: dict[str, NumberChange] = {}
    # What it has counted towards house rules, by their keys, and its rolls that wait for the GM's call.
    tallies: dict[str, Tally] = {}
    calls: tuple[WaitingCall, ...] = ()
    # How far it is into its rests, kept only while a rule asks.
    resting: Resting | None = None
    # Winded 0.2.0 stored these two. They are cleared as the state is read.
    old_account: OldAccount | None = field(default=None, name="account")
    old_asleep: int = field(default=0, name="asleep")


class Actor(ActorRecord, kw_only=True):
    """The record, with what follows from its sheet and overrides. Both dictionaries go by rule set."""

    id: str
    profiles: dict[str, Any] = {}
    exempt: bool = False
    down: bool = False
    immune: bool = False
    cost_modifiers: CostModifiers = NO_COST_MODIFIERS
    # The work of bringing it to life, beyond that of an ordinary actor.
    bulk: int = 0
    # The stored tracks of rule sets that no longer exist, kept untouched for their return.
    dormant: dict[str, Any] | None = None

    def record(self) -> ActorRecord:
        tracks = self.tracks | self.dormant if self.dormant else self.tracks
        return ActorRecord(
            self.name,
            self.sheet,
            self.overrides,
            self.combat,
            self.clock,
            self.damage,
            tracks,
            self.account,
            self.lived,
            self.waiting_roll,
            self.marching,
            self.death,
            self.died,
            self.night,
            self.dice_lead,
            self.absent,
            self.changes,
            self.tallies,
            self.calls,
            self.resting,
        )

    def number(self, name: str, default: int = 0) -> int:
        """A number on the sheet, with any of Winded's changes that the sheet does not show yet.

        It starts from `default` if the sheet lacks it, as it does in a session file.
        """
        return max(0, self.signed_number(name, default))

    def signed_number(self, name: str, default: int = 0) -> int:
        """The same, but below 0 where the game has put it there, which Winded never does."""
        shown = self.sheet.numbers.get(name)
        return max(min(0, shown.value if shown else 0), self._unbounded(name, default))

    def _unbounded(self, name: str, default: int) -> int:
        shown = self.sheet.numbers.get(name)
        return (shown.value - shown.applied if shown else default) + self.changes.get(name, NO_CHANGE).total

    def change_number(self, name: str, amount: int, default: int = 0) -> None:
        """Adds to a number on the sheet. The module writes it from the running total in the actor's condition."""
        if amount:
            change = self.changes.get(name, NO_CHANGE)
            # An undo may have left the sum below 0, which would swallow part of this change.
            amount += self.signed_number(name, default) - self._unbounded(name, default)
            self.record_change(name, replace(change, total=change.total + amount))

    def record_change(self, name: str, change: NumberChange) -> None:
        self.changes = {key: each for key, each in (self.changes | {name: change}).items() if each != NO_CHANGE}

    def levels_given(self, name: str) -> int:
        """How many of this condition's levels are there only because a stage or a house rule applies it."""
        change = self.changes.get(name, NO_CHANGE)
        return max(0, min(change.given, self.number(name) - change.floor))

    def copy(self) -> "Actor":
        """Tracks are all that changes in place; everything else is replaced whole."""
        tracks = self.tracks.copy()
        for rule in tracks:
            tracks[rule] = replace(tracks[rule])
        return replace(self, tracks=tracks)
