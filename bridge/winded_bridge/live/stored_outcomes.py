"""An outcome as the journal holds it: in English, with the keys and values of its sentences beside that."""

from typing import Any

import msgspec
from msgspec.structs import replace

from winded_rules import Outcome
from winded_rules.words import encode, encode_keyed, from_keyed


def pack(outcome: Outcome) -> bytes:
    sentences = [outcome.text, *(notice.text for notice in outcome.notices)]
    return encode(replace(outcome, words=msgspec.Raw(encode_keyed(sentences))))


def unpack(stored: bytes) -> dict[str, Any]:
    """Returns the outcome's fields. One from before sentences had keys keeps its English."""
    outcome = msgspec.json.decode(stored, type=dict[str, Any])
    for told, keyed in zip([outcome, *outcome["notices"]], outcome.pop("words", ()), strict=False):
        told["text"] = from_keyed(keyed)
    return outcome
