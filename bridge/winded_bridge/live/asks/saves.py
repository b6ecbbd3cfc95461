"""The asks about the world's save. In the first three `about` is a stamp, and in the others a branch's id."""

from winded_bridge.live import adoption, saving
from winded_bridge.live.asks.ask import Ask
from winded_bridge.live.world import World
from winded_bridge.store.recordings import Recordings
from winded_rules.fields import Id


class AskStamp(Ask, frozen=True, tag="stamp"):
    about: Id

    def answer(self, world: World, recordings: Recordings) -> bool:
        return world.seq_of_stamp(self.about) is not None


class AskSave(Ask, frozen=True, tag="save"):
    about: Id = ""

    def answer(self, world: World, recordings: Recordings) -> saving.OfferedSave | None:
        return saving.offer(world, unless_at=self.about)


class ConfirmSave(Ask, frozen=True, tag="saved"):
    about: Id

    def answer(self, world: World, recordings: Recordings) -> None:
        saving.note_stored(world, self.about)


class KeepSide(Ask, frozen=True, tag="keep_side"):
    about: Id

    def answer(self, world: World, recordings: Recordings) -> None:
        adoption.note_reported(world, self.about)


class TakeOtherSide(Ask, frozen=True, tag="other_side"):
    """The room answers this one, as every tab must get a new `welcome`."""

    about: Id


ASKS: tuple[type[Ask], ...] = (AskStamp, AskSave, ConfirmSave, KeepSide, TakeOtherSide)
