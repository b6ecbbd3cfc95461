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
    """Says where the combat stood when a card was written. A player could have forged it."""

    # This is None outside a fight.
    combat: Id | None = None
    round: Count = 0
    actor: ActorId | None = None
    turn: Count | None = None
    # This is the last round in which the card's author saw a turn come out of order.
    free: Count = 0


class Deed(Strict, frozen=True):
    """A deed is one thing that a card says was done."""

    # The events have no ids. Each is checked by itself, so that one bad event does not cost the others.
    events: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MAX_ACTORS)]
    time: ChatTime
    # This is a `CombatPosition`, unless the card has none or a player has forged it.
    at: Any = None
    # This is the card that first showed the deed, if it was moved to this one or rolled anew here.
    origin: CardId | None = None
    # It was done while Winded was paused or off, so it does not begin to count.
    unwatched: bool = False
    # It was seen as it was done, so it is new whatever its time says. A server's clock may have been put back.
    live: bool = False


class Card(Strict, frozen=True):
    id: CardId
    # This is when the card was written, or None if it has been deleted.
    time: ChatTime | None = None
    # This is who acts on the card, if anyone does.
    actor: ActorId | None = None
    deeds: Annotated[tuple[Deed, ...], Meta(max_length=20)] = ()
    # These are the other cards that it has taken deeds from, even deeds that it shows no more.
    origins: Annotated[tuple[CardId, ...], Meta(max_length=20)] = ()
    # This is when its deeds last changed, if they have since it was written.
    changed: ChatTime | None = None
    refunded: bool = False
    by_gm: bool = False
    # The GM has said what it counts as, and waits to hear whether it does.
    taught: bool = False


class Movement(Strict, frozen=True):
    """Says whether a token has moved in a round. A move that was undone does not count."""

    combat: Id
    round: Count
    actor: ActorId
    moved: bool


class Tracker(Strict, frozen=True):
    combat: Id
    round: Count = 0
    turn: Count | None = None
    actor: ActorId | None = None
    # This lists whose each turn is. An actor may have several.
    order: Annotated[tuple[ActorId | None, ...], Meta(max_length=MAX_ACTORS)] = ()
    # This lists the actors in the order, and then those who fight with no place in it.
    combatants: ActorIds = ()
    # This says when each actor was put into the encounter.
    joined: Annotated[dict[ActorId, ChatTime], Meta(max_length=MAX_ACTORS)] = {}
    free: Count = 0
    # This is 1 or -1 if one of Foundry's buttons has moved the tracker, 0 if it was set by hand, and None if only its
    # list has changed.
    direction: int | None = None
    deleted: bool = False


class Gap(Strict, frozen=True):
    """A gap holds all that has changed while no tab was watching."""

    # This lists every combat that exists now.
    trackers: tuple[Tracker, ...] = ()
    cards: Annotated[tuple[Card, ...], Meta(max_length=MAX_CARDS)] = ()
    # Each is a `Movement`, unless a player has forged it.
    moves: tuple[Any, ...] = ()
    # If more cards of the same gap are to come, this lists their combats. An empty id stands for any combat.
    more: tuple[str, ...] | None = None
    # Winded was paused or off, so the turns in between are not played.
    unwatched: bool = False


def if_valid(note: Any, shape: type[T]) -> T | None:
    """Reads a note that a player could have written. Returns None if it is malformed."""
    try:
        return convert(note, shape)
    except ValidationError:
        return None
