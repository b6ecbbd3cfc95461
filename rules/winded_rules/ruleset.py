"""What a rule set declares, and the moments at which the core calls it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType, field

from winded_rules.actor import Actor
from winded_rules.d20 import SaveDice
from winded_rules.events import EXERTION, Activity, Event, Set, Strain, TakeTime, tag
from winded_rules.notices import Ruling
from winded_rules.play import Play
from winded_rules.records.waiting import WaitingRoll
from winded_rules.sheet import Sheet
from winded_rules.words import say, template

OptionsT = TypeVar("OptionsT", bound=Struct)
# The statuses under which an actor can do nothing.
OUT = frozenset(("unconscious", "dead"))


class Effect(Struct, frozen=True):
    """What a track does to its actor. `speed` is in feet."""

    attack: float = 0
    defense: float = 0
    rolls: float = 0
    speed: float = 0
    speed_factor: float = 1
    statuses: tuple[str, ...] = ()
    # The game system's own conditions, once for each level.
    conditions: tuple[str, ...] = ()


NO_EFFECT = Effect()


class Stage(Struct, frozen=True):
    """A named threshold on a track."""

    value: int
    name: str


class Membership(Struct, frozen=True):
    """The actor is in that `field` of the group that a control made with these `values`, so its form opens on that."""

    control: str
    field: str
    values: tuple[tuple[str, str], ...]


class Meter(Struct, frozen=True, gc=False):
    """A track as people see it. `notes` holds what no host system can enforce."""

    rule: str
    label: str
    value: int
    max: int
    stages: tuple[Stage, ...] = field(name="marks")
    name: str
    next: str = ""
    notes: tuple[str, ...] = ()
    # Set by the core, when the track has an effect.
    penalizes: bool | UnsetType = UNSET
    memberships: tuple[Membership, ...] | UnsetType = UNSET
    # A track that counts down shows this, which is `max` less `value`.
    left: int | UnsetType = UNSET

    @property
    def counts_down(self) -> bool:
        return self.left is not UNSET

    @property
    def share(self) -> float:
        """How much of the track the fatigue fills, so that tracks of different lengths can be compared."""
        return self.value / max(1, self.max)

    def shown(self, value: int | None = None) -> int:
        """The number that people see for this much fatigue, or else for the meter's own."""
        value = self.value if value is None else value
        return self.max - value if self.counts_down else value


class Preset(Struct, frozen=True):
    """`summary` says in a sentence what will happen at the table. It may be a function of the options."""

    summary: str | Callable[[Any], str]
    options: dict[str, Any] = {}


class StartingPoint(Struct, frozen=True):
    """A member of a family that a GM can begin from. Its house rules lack `rule`, as it has no name yet."""

    label: str
    about: str
    options: dict[str, Any]
    house_rules: tuple[dict[str, Any], ...] = ()
    # Further options for a game system, by its id.
    by_system: dict[str, dict[str, Any]] = {}
    # Whether it needs a number on the sheet.
    is_on_sheet: bool = False


class Control(Struct, frozen=True):
    """A form for something that Foundry cannot see. It asks for `ask` and always sends `values`."""

    label: str
    event: type[Event]
    ask: tuple[str, ...] = ()
    values: dict[str, Any] = {}
    choices: dict[str, tuple[str, ...]] = {}

    @property
    def key(self) -> str:
        """Rule sets that offer the same control share it, whatever each calls it."""
        about = self.values.get("rule") or self.values.get("activity")
        return f"{tag(self.event)}.{about}" if about else tag(self.event)


# This is the help text of the option that shows or hides an extra.
SHOWN_IF_EMPTY = template("Empty shows this under As published, or once it has been used.")


class Extra(Struct, frozen=True):
    """A part of a rule set that few tables use, and that is hidden from the others."""

    # This names the option that shows or hides it.
    switch: str
    # These are its types of event and its activities, and then its fields in profiles and on items.
    deeds: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()


def spending(label: str, *activities: Activity, hours: float = 1) -> Control:
    """The control for passing time in one of `activities`."""
    ask = ("activity", "hours") if len(activities) > 1 else ("hours",)
    return Control(label, TakeTime, ask, {"activity": activities[0], "hours": hours}, {"activity": activities})


MARCH_REST_AND_SLEEP = (
    spending(say("March"), *EXERTION, hours=4),
    spending(say("Rest"), "rest"),
    spending(say("Sleep"), "sleep", "restless_sleep", hours=8),
)


class Stretch(Struct, gc=False):
    """A slice of one actor's time, inside which no rule set has a boundary."""

    activity: Activity
    seconds: int
    # The length of the whole event, and whether this slice ends it.
    total: int
    last: bool
    # Who is being massaged, if that is the work.
    patient: Actor | None = None
    # Whether this is rest that a rule set imposed, and the earlier seconds that were taken back to count as it too.
    forced: bool = False
    regained: int = 0
    # What these seconds have been counted as already, before they turned out to be this: `idle` or `rest`.
    was: Activity | None = None
    # False if the actor has lived these seconds before, or if they belong before a rest that has counted.
    is_new: bool = True
    # Whether the actor spends them away from the party, where it is taken to be sheltered and fed.
    is_away: bool = False
    # Whether they are the waking hours of a whole day of rest, which may have begun at any time of day.
    is_day_off: bool = False
    # Whether they are spent out of the weather, as in the camp of a day of travel.
    is_sheltered: bool = False


class Rest(Struct, frozen=True):
    """A rest that has just been finished."""

    long: bool
    # Whether it ends a day. Where a long rest takes days, a night's sleep is only a short one.
    night: bool
    # Whether it is the game system's own rest, and not one that hours have made.
    on_sheet: bool = False
    is_away: bool = False


class RuleSet(ABC, Generic[OptionsT]):
    """A rule set under one choice of options.

    Besides the methods here, a method `on_<type>` receives that type of event: as `(play, actor, event)` if the
    event has an `actor`, else as `(play, event)`. Only `reset` is called for an exempt actor or a set that is off.
    """

    name: str
    label: str
    # What it is for, in a few words that follow its label.
    purpose: str = ""
    # The wish on the first-run card that it answers. For `game`, it runs the own rules of these game systems.
    wish: Literal["game", "fights", "travel"] | None = None
    game_systems: tuple[str, ...] = ()
    # The top-level key of an actor's condition that holds `value`.
    key: str
    # A family has one member for each name in a world's options that begins with its own name and an underscore.
    is_family: ClassVar[bool] = False
    starting_points: ClassVar[tuple[StartingPoint, ...]] = ()
    # The number on the sheet that the track is, if it is one. Read and change it through the actor.
    number: str | None = None
    # Whether this set decides what a rest takes off that number, in place of the game system.
    replaces_rest: bool = False
    counts_down: bool = False
    presets: ClassVar[dict[str, Preset]]
    options_type: ClassVar[type[Struct]]
    profile_type: ClassVar[type[Struct]]
    # Its fields must hold immutable values, as the undo window copies tracks shallowly.
    track_type: ClassVar[type[Struct]]
    # What a GM may set on a spell or a weapon.
    marks_type: ClassVar[type[Struct] | None] = None
    events: ClassVar[tuple[type[Event], ...]] = ()
    controls: ClassVar[tuple[Control, ...]] = ()
    # What players may do for their own characters, unless the GM closes it. They fill in only what it asks for.
    player_controls: ClassVar[tuple[Control, ...]] = ()
    extras: ClassVar[tuple[Extra, ...]] = ()
    # If it names any options here, its form folds the others away.
    main_options: ClassVar[tuple[str, ...]] = ()
    # History shows the notices with these keys as one line of recovery, however many actors have them.
    routine: ClassVar[tuple[str, ...]] = ()
    # What one click on plus or minus is worth, and whether `lasting` means anything.
    nudge: ClassVar[int] = 1
    has_lasting: ClassVar[bool] = False
    # What an hour's ride at a walk counts as, and how many seconds of a night's eight hours may be spent on watch.
    easy_ride: ClassVar[Literal["idle", "light"]] = "idle"
    watch_in_rest: ClassVar[int] = 0
    # The purposes of its rulings in which no die has a part. The GM's word on them holds when dice are rolled afresh.
    diceless: ClassVar[tuple[str, ...]] = ()
    # History names an overruled roll or ruling by the beginning of its purpose.
    rulings: ClassVar[dict[str, str]] = {}

    def __init__(self, options: OptionsT) -> None:
        self.options = options
        # Those of its `circumstances` that are on. The core makes the rule set anew whenever one is switched.
        self.switched_on: tuple[str, ...] = ()

    @abstractmethod
    def derive(self, sheet: Sheet) -> Struct:
        """The profile that follows from a sheet, before the GM's overrides."""

    @abstractmethod
    def value(self, actor: Actor) -> int: ...

    @abstractmethod
    def effect(self, actor: Actor) -> Effect: ...

    @abstractmethod
    def meter(self, actor: Actor) -> Meter: ...

    @abstractmethod
    def strain(self, play: Play, actor: Actor, event: Strain) -> None: ...

    @abstractmethod
    def set(self, play: Play, actor: Actor, event: Set) -> None: ...

    def whole_value(self, actor: Actor) -> int:
        """Returns `value`, or the true figure where a number on the sheet has gone past an end of the track."""
        return self.value(actor)

    def circumstances(self) -> tuple[str, ...]:
        """The names of the circumstances that this set reads. The GM switches them like those of house rules."""
        return ()

    def adjust_save(self, actor: Actor, dice: SaveDice, from_sheet: bool) -> tuple[SaveDice, float]:
        """What a track that is a number on the sheet does to a CON save: the dice to roll, and a further bonus.

        A save that comes `from_sheet` has in it already whatever the sheet shows of the number.
        """
        return dice, 0

    def sheet_numbers(self) -> tuple[str, ...]:
        """The numbers that the module is to read from each sheet."""
        return (self.number,) if self.number else ()

    def remembers(self, actor: Actor) -> bool:
        """Whether the track holds anything that must outlast the session, even for an actor outside the party."""
        # A number on the sheet is remembered by the sheet.
        return not self.number and bool(self.value(actor))

    def resolved(self, play: Play, actor: Actor, waiting: WaitingRoll, ruling: Ruling) -> None:
        """A roll that this set left to the player with `Play.ask` has its result."""

    def free_travel_hours(self) -> int:
        """Returns the hours of a day's march that can never tire. The forecast's march goes on past them."""
        return 0

    def outlook(self, actor: Actor) -> str:
        """For a price list: what the actor's deeds so far will cost later, if anything."""
        return ""

    def check_options(self) -> None:
        """Refuses options that are each in bounds, yet make no sense. What is stored is not checked."""

    def check_overrides(self, overrides: dict[str, Any]) -> None:
        """The same, for what a GM sets in a profile."""

    def start_afresh(self, actor: Actor) -> None:
        """The GM has reset the actor, whose track is at 0."""
        actor.tracks[self.name] = self.track_type()

    def joined_combat(self, actor: Actor) -> None:
        """The actor now belongs to a new combat, perhaps without having left the last."""

    def turn_ended(self, play: Play, actor: Actor, round_: int) -> None:
        """The actor's own turn has ended."""

    def round_ended(self, play: Play, actor: Actor, round_: int) -> None:
        """A round of the actor's combat has ended."""

    def combat_ended(self, play: Play, actor: Actor) -> None:
        """The actor's combat is over for it. `reset` follows."""

    def reset(self, play: Play, actor: Actor) -> None:
        """Clears what lasts only for a combat."""

    def boundary(self, actor: Actor, stretch: Stretch) -> int:
        """How many of the stretch's seconds, at least 1, may pass before this set has something to do."""
        return stretch.seconds

    def can_walk(self, actor: Actor) -> bool:
        """Whether the track leaves the actor any speed. A day of travel halts for one who has none."""
        return self.effect(actor).speed_factor > 0

    def forced_rest(self, play: Play, actor: Actor, stretch: Stretch) -> int:
        """How many seconds of this activity, ending with this stretch, turn out to have been rest."""
        return 0

    def take_back(self, actor: Actor, activity: Activity, seconds: int) -> None:
        """These seconds, already passed as `activity`, are about to come again as rest."""

    def why_unchanged(self, actor: Actor, activity: Activity) -> str:
        """For History: why time just spent on this has left the track as it was, as a clause. Empty if it is plain."""
        return ""

    def elapse(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        """The stretch has passed: the actor's clock stands at its end."""

    def rested(self, play: Play, actor: Actor, rest: Rest) -> None:
        """The actor has finished a short or a long rest. It is told once, however its hours were reported."""

    def rest_lost_to_fight(self, actor: Actor) -> int:
        """How many seconds each fight in the night adds to a long rest."""
        return 0
