"""Sentences that can be translated, their pieces, and names as people type them."""

from winded_rules.words.names import effect_keys, fold, folded, name_keys
from winded_rules.words.phrases import (
    Phrase,
    encode,
    encode_keyed,
    from_keyed,
    joined,
    listed,
    lowered,
    plain,
    plural,
    say,
    status_name,
    template,
    to_builtins,
)
from winded_rules.words.pieces import counted, duration, term

__all__ = [
    "Phrase", "counted", "duration", "effect_keys", "encode", "encode_keyed", "fold", "folded", "from_keyed", "joined",
    "listed", "lowered", "name_keys", "plain", "plural", "say", "status_name", "template", "term", "to_builtins",
]  # fmt: skip
