"""What the module can report. Each says how something stands now, so hearing it twice changes nothing.

A *chat time* is a reading of Foundry's server clock, in milliseconds. It is the one clock that all browsers share.
"""

from typing import Annotated, Any, TypeVar

from msgspec import Meta, ValidationError, convert

from winded_rules.fields import MAX_ACTORS, ActorId, ActorIds, Count, Id, Strict

T = TypeVar("T")

MAX_CARDS = 200
ChatTime = Annotated[float, Meta(ge=0, le=1e15)]
CardId = Annotated[str, Meta(pattern=r"^\w{1,64}$")]


class CombatPosition(Strict, frozen=True):
    """Where the fight around a card stood when it was written. A player could have forged it."""

    # None outside a fight.
    combat: Id | None = None
    round: Count = 0
    actor: ActorId | None = None
    turn: Count | None = None
    # The last round in which the card's author saw a turn come out of order.
    free: Count = 0


class Deed(Strict, frozen=True):
    """One thing that a card says was done."""

    # They have no ids, and each is checked by itself, so that one odd roll costs no other.
    events: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MAX_ACTORS)]
    time: ChatTime
    # Whereabouts, if the card has kept any that can be read.
    at: Any = None
    # The card on which it first stood, if it was moved to this one or rolled anew here.
    origin: CardId | None = None
    # It was done while Winded was paused or off, so it does not begin to count.
    unwatched: bool = False
    # It was seen as it was done, so it is new whatever its time says. A server's clock may have been put back.
    live: bool = False


class Card(Strict, frozen=True):
    id: CardId
    # When it was written. None if it has been deleted.
    time: ChatTime | None = None
    # Who acts on it, if anyone does.
    actor: ActorId | None = None
    deeds: Annotated[tuple[Deed, ...], Meta(max_length=20)] = ()
    # The other cards that it has taken deeds from, even those that it shows no more.
    origins: Annotated[tuple[CardId, ...], Meta(max_length=20)] = ()
    # When what it shows last changed, if it has since it was written.
    changed: ChatTime | None = None
    refunded: bool = False
    by_gm: bool = False
    # The GM has said what it counts as, and waits to hear whether it does.
    taught: bool = False


class Movement(Strict, frozen=True):
    """Whether a token has moved in a round. A move that was undone is none."""

    combat: Id
    round: Count
    actor: ActorId
    moved: bool


class Tracker(Strict, frozen=True):
    combat: Id
    round: Count = 0
    turn: Count | None = None
    actor: ActorId | None = None
    # Who has each of its turns. An actor may have several.
    order: Annotated[tuple[ActorId | None, ...], Meta(max_length=MAX_ACTORS)] = ()
    # Those in the order, and then those who fight with no place in it.
    combatants: ActorIds = ()
    # When each was put into the encounter.
    joined: Annotated[dict[ActorId, ChatTime], Meta(max_length=MAX_ACTORS)] = {}
    free: Count = 0
    # Which of Foundry's buttons has moved it, or 0 if it was set by hand. None if only its list has changed.
    direction: int | None = None
    deleted: bool = False


class Gap(Strict, frozen=True):
    """All that has changed while no tab was watching."""

    # Every combat that there is now.
    trackers: tuple[Tracker, ...] = ()
    cards: Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)] = ()
    # Each is a `Movement`, unless a player has forged it.
    moves: tuple[Any, ...] = ()
    # If further cards of the same gap are to come, the combats that they are of. An empty id stands for any.
    more: tuple[str, ...] | None = None
    # Winded was paused or off, so the turns in between are not played.
    unwatched: bool = False


def if_valid(note: Any, shape: type[T]) -> T | None:
    """Reads what a player could have written. A forged note is no note, and costs nothing else."""
    try:
        return convert(note, shape)
    except ValidationError:
        return None
