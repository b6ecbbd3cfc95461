"""Every message between the module and the bridge, told apart by `type`. See `docs/reference/protocol.md`.

The events are the rules' own Structs. A test holds `foundry-module/scripts/wire.d.ts` to all that is here.
"""

import json
from collections.abc import Callable
from enum import IntEnum
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from winded_bridge.live.faints import Faint
from winded_bridge.observing.observations import Card, ChatTime, Gap, Movement, Tracker
from winded_bridge.store.known_saves import Adoption
from winded_rules import Combat, Condition, Event, Notice, OpenQuestion, RefusedError, Registry, checked, words
from winded_rules.fields import Id, Text
from winded_rules.house.kinds import HouseRules

PROTOCOL = 1
MAX_FRAME_BYTES = 2**20

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class CloseCode(IntEnum):
    BUG = 1011
    TRY_AGAIN = 1013
    BAD_HELLO = 4000
    WRONG_KEY = 4001
    WRONG_PROTOCOL = 4002
    TOO_MANY = 4003
    STORAGE_FAILED = 4004
    DAMAGED_SAVE = 4005
    NEWER_SAVE = 4006


class Message(Struct, tag_field="type", tag=str.lower, omit_defaults=True):
    pass


class Hello(Message):
    protocol: int
    token: str
    world: Id
    client: Id
    title: Text | None = None
    # This is empty if the world has no save yet. A client that leaves it out goes by the journal.
    save: str | None = None
    # This says whether the browser has seen this world further on than it is now.
    restored: bool = False
    # The save covers the cards up to this chat time.
    read: ChatTime | None = None
    # The client words sentences itself, and so is sent their keys and values.
    keyed: bool = False


class Observe(Message, forbid_unknown_fields=True):
    """Carries one thing that the module has seen, or one event."""

    id: Id
    # This is the latest change in chat that the tab had seen by then.
    seen: ChatTime | None = None
    harmless: bool = False
    card: Card | None = None
    tracker: Tracker | None = None
    move: Movement | None = None
    gap: Gap | None = None
    event: Raw = Raw()
    # These are the fields of that event as the GM saw them before editing them.
    was: dict[str, Any] | None = None


class AskHeader(Message, tag="ask"):
    """Holds the fields that all asks share. `asks.read_ask` reads the others, which depend on `what`."""

    id: Id
    what: Id


class Missed(Struct):
    """Holds a result that the last driver may not have announced."""

    id: str
    seq: int
    stamp: str
    outcome: dict[str, Any]


class Welcome(Message):
    protocol: int
    # This tells the module that the bridge is not an old one, which would refuse every `observe`.
    observes: bool
    driver: bool
    # Another client has driven up to this Unix time, so what this one queued earlier is out of date.
    others_drove_until: float
    max_frame: int
    seq: int
    # This names one entry of one journal: its `seq`, a dash and a random string.
    stamp: str | None
    line: str
    adoption: Adoption | None
    actors: dict[str, Condition]
    combats: dict[str, Combat]
    rules: tuple[str, ...]
    options: dict[str, dict[str, Any]]
    preset: str
    rows: HouseRules
    circumstances: tuple[str, ...]
    # This says whether the world has ever had an `options` event.
    chosen: bool
    schemas: dict[str, Any]
    questions: list[OpenQuestion] = []
    missed: list[Missed] = []
    undone_faints: list[Faint] = []


class Result(Message):
    id: str
    seq: int
    actors: dict[str, Condition]
    notices: list[Notice]
    # A repeat has these three unset.
    stamp: str | UnsetType = UNSET
    undoable: bool | UnsetType = UNSET
    text: str | UnsetType = UNSET
    gone: list[str] = []
    voided: dict[str, bool] = {}
    # This counts the earlier events that were worked out again, whose new reasons History has.
    reran: int = 0
    questions: list[OpenQuestion] | None = None
    # After a `forget`, this has the deleted actor's name by id.
    names: dict[str, str] = {}
    set_clock: tuple[float, float] | None = None
    travel: str | None = None
    repeat: bool = False
    undone_faints: list[Faint] = []
    # These are set only if the event chose or changed the rules in force.
    rules: tuple[str, ...] | UnsetType = UNSET
    options: dict[str, dict[str, Any]] | UnsetType = UNSET
    preset: str | UnsetType = UNSET
    rows: HouseRules | UnsetType = UNSET
    circumstances: tuple[str, ...] | UnsetType = UNSET
    chosen: bool | UnsetType = UNSET
    schemas: dict[str, Any] | UnsetType = UNSET


class Answer(Message):
    id: str
    value: Any


class Error(Message):
    id: str | None
    message: str
    # This says the same for a GM, with labels in place of fields.
    text: str


ToBridge = Hello | AskHeader | Observe | Event
FromBridge = Welcome | Result | Answer | Error


class Greeting(Struct):
    """Holds the part of `hello` that every protocol version shares."""

    type: Literal["hello"]
    token: str = ""
    protocol: Any = None


class BadFrameError(RefusedError):
    def __init__(self, reason: str, frame_id: str | None) -> None:
        super().__init__(reason)
        self.frame_id = frame_id


class Decoder:
    """Reads a frame as one member of the union, which the registered rule sets' events complete."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        decoder = msgspec.json.Decoder(Hello | AskHeader | Observe | registry.event_type)
        self._decode: Callable[[bytes], ToBridge] = decoder.decode

    def decode(self, frame: bytes) -> ToBridge:
        """Raises `BadFrameError`, which names the field."""
        try:
            return self._decode(frame)
        except UNREADABLE as error:
            kind, frame_id = _type_and_id(frame)
            raise BadFrameError(self._fault(frame, kind) or str(error), frame_id) from None

    def _fault(self, frame: bytes, kind: object) -> str | None:
        try:
            if kind in ("hello", "ask"):
                checked(msgspec.json.decode(frame), Hello if kind == "hello" else AskHeader)
            elif kind != "observe":
                self._registry.decode(frame)
        except RefusedError as refusal:
            return refusal.reason
        except UNREADABLE as error:
            return f"Not valid JSON: {error}."
        return None


def encode(message: FromBridge, keyed: bool = False) -> bytes:
    if type(message) is Error:
        # An error repeats what it was sent, which may be half an emoji; only `json` will write that.
        return json.dumps(msgspec.to_builtins(message, enc_hook=words.Phrase.keyed if keyed else words.plain)).encode()
    return words.encode_keyed(message) if keyed else words.encode(message)


def _type_and_id(frame: bytes) -> tuple[object, str | None]:
    # `json` reads what msgspec refuses and a browser can send. The error then has its id.
    try:
        fields = json.loads(frame.decode(errors="replace"), parse_int=float)
    except (ValueError, RecursionError):
        return None, None
    if not isinstance(fields, dict):
        return None, None
    return fields.get("type"), fields["id"] if isinstance(fields.get("id"), str) else None
