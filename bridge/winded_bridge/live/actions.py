"""The core returns these actions to whoever holds the sockets, to be carried out in order."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from winded_bridge.live.messages import AskHeader, CloseCode

# A peer is any hashable value that stands for one connection. The core only hands it back.
Peer: TypeAlias = Any


class Send(Struct):
    to: Sequence[Peer]
    frame: bytes


class Close(Struct):
    peer: Peer
    code: CloseCode
    reason: str


class Drop(Struct):
    """Cut the connection without sending a close frame."""

    peer: Peer


class SlowAnswer(Struct):
    """`work` runs in another process, so it and its result must pickle. `value` makes the answer of that result."""

    work: Callable[[], Any]
    value: Callable[[Any], Any] = lambda worked_out: worked_out


class Job(Struct):
    """Run `answer.work` where it holds up no frame, then call `Bridge.finish`."""

    peer: Peer
    ask: AskHeader
    answer: SlowAnswer


Action = Send | Close | Drop | Job
