"""An outcome as the journal holds it: in English, with the keys and values of its sentences beside that."""

from typing import Any

from msgspec import Raw, Struct, field
from msgspec.json import decode
from msgspec.structs import replace

from winded_rules import Outcome
from winded_rules.words import encode, encode_keyed, from_keyed


class _Keyed(Struct):
    key: str = field(name="$")
    text: str
    values: Raw = Raw()


def pack(outcome: Outcome) -> bytes:
    sentences = [outcome.text, *(notice.text for notice in outcome.notices)]
    return encode(replace(outcome, words=Raw(encode_keyed(sentences))))


def unpack(stored: bytes) -> dict[str, Any]:
    """Returns the outcome's fields. One from before sentences had keys keeps its English."""
    # A long march has thousands of sentences, whose values are passed on unread.
    outcome: dict[str, Any] = decode(stored, type=dict[str, Raw])
    outcome["text"], outcome["notices"] = decode(outcome["text"]), decode(outcome["notices"], type=list[dict[str, Raw]])
    sentences = decode(outcome.pop("words", b"[]"), type=list[_Keyed | str])
    for told, each in zip([outcome, *outcome["notices"]], sentences, strict=False):
        if isinstance(each, _Keyed):
            told["text"] = from_keyed({"$": each.key, "text": each.text, "values": each.values})
    return outcome
