"""What a tab may ask of the bridge. Each ask is a Struct that declares its fields and finds its answer."""

import msgspec

from winded_bridge.live.asks import dry_runs, past, rules, saves, sessions, travel
from winded_bridge.live.asks.ask import Ask
from winded_bridge.live.messages import UNREADABLE, AskHeader
from winded_rules import RefusedError, checked, unknown

ASKS: dict[str, type[Ask]] = {
    str(kind.__struct_config__.tag): kind
    for module in (dry_runs, past, rules, saves, sessions, travel)
    for kind in module.ASKS
}


def read_ask(header: AskHeader, frame: bytes) -> Ask:
    """Refuses a field that is wrong, missing, or not one that this kind of ask takes."""
    if header.what not in ASKS:
        raise unknown("`what`", header.what, ASKS)
    try:
        fields = msgspec.json.decode(frame)
    except UNREADABLE as error:
        raise RefusedError(f"Not valid JSON: {error}.") from None
    del fields["type"], fields["id"]
    return checked(fields, ASKS[header.what])
