"""The messages between the module and the bridge, other than events. `docs/protocol.md` describes them."""

import json
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.json import encode

from winded_bridge.live.world import World
from winded_bridge.store.world_rows import EventRow
from winded_rules.events import Event, SetOptions
from winded_rules.fields import Id, Text
from winded_rules.schemas import schemas

PROTOCOL = 1
MAX_FRAME_BYTES = 2**20

# Close codes, which the module tells apart.
BAD_HELLO, WRONG_KEY, WRONG_PROTOCOL, TOO_MANY, STORAGE_FAILED = 4000, 4001, 4002, 4003, 4004


class Greeting(Struct):
    """The part of `hello` that every protocol version shares."""

    type: Literal["hello"]
    token: str = ""
    protocol: Any = None


class Hello(Struct):
    world: Id
    client: Id
    title: Text | None = None


class Envelope(Struct):
    """What can be saved from a frame that is no event."""

    type: Any = None
    id: str | None = None


def envelope(frame: bytes) -> Envelope:
    # `json` reads what msgspec refuses and a browser can send, such as half an emoji. The error then has its id.
    try:
        fields = json.loads(frame.decode(errors="replace"), parse_int=float)
    except (ValueError, RecursionError):
        return Envelope()
    if not isinstance(fields, dict):
        return Envelope()
    return Envelope(fields.get("type"), fields["id"] if isinstance(fields.get("id"), str) else None)


def error(frame_id: str | None, message: str) -> bytes:
    return json.dumps({"type": "error", "id": frame_id, "message": message}).encode()


def answer(question_id: str, value: Any) -> bytes:
    return encode({"type": "answer", "id": question_id, "value": value})


def welcome(world: World, driving: bool, others_drove_until: float) -> bytes:
    keeper = world.keeper
    return encode(
        {
            "type": "welcome",
            "protocol": PROTOCOL,
            "driver": driving,
            "others_drove_until": others_drove_until,
            "max_frame": MAX_FRAME_BYTES,
            "seq": keeper.timeline.window.seq,
            "stamp": world.stamp,
            "actors": keeper.conditions,
            "combats": keeper.state.combats,
            **_house(world),
        }
    )


def result(world: World, event: Event, row: EventRow) -> bytes:
    head = {"type": "result", "id": row.id, "seq": row.seq, "stamp": row.stamp, "undoable": event.undoable}
    if type(event) is SetOptions:
        head |= _house(world)
    # The outcome is already JSON, for the journal; its fields follow the head's in one object.
    return encode(head)[:-1] + b"," + row.outcome[1:]


def repeat(world: World, event_id: str) -> bytes:
    seq = world.rows.seq_of(event_id)
    return encode({"type": "result", "id": event_id, "seq": seq, "repeat": True, "actors": {}, "notices": []})


def _house(world: World) -> dict[str, Any]:
    rules = world.keeper.state.rules
    return {**msgspec.structs.asdict(rules.house), "chosen": world.rules_chosen, "schemas": schemas(rules)}
