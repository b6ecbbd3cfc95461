"""The asks about what has been recorded."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.json import encode

from winded_bridge.live import history
from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.asks.ask import Ask
from winded_bridge.live.faints import Faint
from winded_bridge.live.messages import Observe
from winded_bridge.live.world import World
from winded_bridge.observing import cards, observer
from winded_bridge.observing.observations import Card
from winded_bridge.store.journal import WORLD_STRIDE
from winded_bridge.store.recordings import Recordings
from winded_rules import RefusedError


class AskHistory(Ask, frozen=True, tag="history"):
    before: Annotated[int, Meta(ge=1, le=WORLD_STRIDE)] = WORLD_STRIDE

    def answer(self, world: World, recordings: Recordings) -> history.Page | SlowAnswer:
        return history.page(world, recordings, self.before)


class AskCounting(Ask, frozen=True, tag="counting"):
    data: Card

    def answer(self, world: World, recordings: Recordings) -> list[str]:
        return cards.still_counting(world, self.data)


class AskDescription(Ask, frozen=True, tag="describe"):
    # This is an `observe` message. It holds its event as raw JSON, so it can only be decoded from text.
    data: dict[str, Any]

    def answer(self, world: World, recordings: Recordings) -> list[str]:
        try:
            observation = msgspec.json.decode(encode(self.data), type=Observe)
        except msgspec.ValidationError as error:
            raise RefusedError(f"`data`: {error}") from None
        return observer.in_words(world, observation)


class KeepFaint(Ask, frozen=True, tag="faint"):
    data: Faint

    def answer(self, world: World, recordings: Recordings) -> list[Faint]:
        # A `seq` from another branch names some other event.
        if self.data.line == world.saves.branch.id:
            world.faints.keep(world.engine, self.data)
        return world.faints.undone(world.engine)


ASKS: tuple[type[Ask], ...] = (AskHistory, AskCounting, AskDescription, KeepFaint)
