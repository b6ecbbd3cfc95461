"""English text that remembers its template and values, so that each browser can say it in its user's language.

Give `say` and `plural` whole sentences as literals, since `python -m tests.catalogue` finds them in the source.
Anything else that is done to a phrase, such as putting it in an f-string, leaves plain English.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from string import Formatter
from typing import Any

import msgspec

KEY_WORDS = 5
# The browser knows these keys without a catalogue.
JOIN, LIST, STATUS, DISTANCE, PAGE = "join", "list", "status", "distance", "page"
# A language whose nouns keep their capitals translates this as `{name}`.
LOWERED = "{name:lower}"


class Phrase(str):
    __slots__ = ("key", "template", "values")

    key: str
    template: str
    values: dict[str, Any]

    def keyed(self) -> dict[str, Any]:
        """Returns the form in which it travels to a client that words things itself."""
        # A page may be megabytes long, and the client that asks for one can word it.
        keyed: dict[str, Any] = {"$": self.key, "text": "" if self.key == PAGE else plain(self)}
        return keyed | {"values": self.values} if self.values else keyed


def _phrase(text: str, key: str, values: dict[str, Any], template: str = "") -> Phrase:
    phrase = Phrase(text)
    phrase.key, phrase.values, phrase.template = key, values, template
    return phrase


@lru_cache(maxsize=4_096)
def key_of(template: str) -> str:
    """Names a template in the language files. Rewording it makes a new key, so no translation is ever out of date."""
    words = re.findall(r"[a-z0-9]+", template.lower())[:KEY_WORDS]
    return "_".join([*words, blake2b(template.encode(errors="replace"), digest_size=2).hexdigest()])


@lru_cache(maxsize=4_096)
def blanks_in(template: str) -> tuple[str, ...]:
    return tuple(name for _, name, _, _ in Formatter().parse(template) if name)


def say(template: str, /, **values: Any) -> str:
    """Fills in a `str.format` template. Each value is a number, a phrase or someone's own text.

    The browser understands the formats `+` and `%`, and writes any other number as its language does.
    """
    used = {name: _sendable(values[name]) for name in blanks_in(template)}
    return _phrase(template.format_map(used), key_of(template), used, template)


def plural(count: float, one: str, other: str, /, **values: Any) -> str:
    """Says `one` or `other`, either of which may have the blank `{count}`. A language may have more forms."""
    used = {name: _sendable(value) for name, value in values.items()} | {"count": count}
    return _phrase((one if count == 1 else other).format_map(used), plural_key(one, other), used)


def plural_key(one: str, other: str) -> str:
    return key_of(f"{other} {one}")


def template(text: str) -> str:
    """Marks a literal for the catalogue, where it is given to `say` only later."""
    return text


def say_if_known(text: str) -> str:
    """Words a stored name, which may be one of Winded's own. A browser shows any other as it was typed."""
    return text if "{" in text or not text else _phrase(text, key_of(text), {})


def lowered(name: str) -> str:
    """Returns a label as it stands in the middle of a sentence."""
    return _phrase(name.lower(), key_of(LOWERED), {"name": name})


def status_name(status: str, english: str = "") -> str:
    """Names a condition by its id. A browser shows the game system's own label for it."""
    return _phrase(english or status, STATUS, {"id": status})


def joined(parts: Iterable[str], separator: str = "; ") -> str:
    """Puts whole clauses or sentences one after another, leaving out empty ones."""
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return kept[0] if kept else ""
    return _phrase(separator.join(kept), JOIN, {"parts": kept, "separator": separator})


def listed(items: Iterable[str], conjunction: bool = False) -> str:
    """Lists them with commas, or as `a, b, and c` with the `conjunction`."""
    parts = list(items)
    if len(parts) < 2:
        return parts[0] if parts else ""
    last = (" and " if len(parts) == 2 else ", and ") if conjunction else ", "
    return _phrase(", ".join(parts[:-1]) + last + parts[-1], LIST, {"parts": parts, "conjunction": conjunction})


def distance(feet: float) -> str:
    """Writes a distance in feet, which a browser shows in its table's own unit."""
    return _phrase(f"{feet:g} ft", DISTANCE, {"feet": feet})


def page(english: str, markup: str, sentences: list[str]) -> str:
    """Returns a page of HTML. Its `markup` has `<0>` where the first of the `sentences` goes, and so on."""
    # They are encoded here, in the job's process, as thousands of small objects would stay in the bridge's memory.
    values = {"markup": msgspec.Raw(encode(markup)), "sentences": msgspec.Raw(encode_keyed(sentences))}
    return _phrase(english, PAGE, values)


def _sendable(value: Any) -> Any:
    """Anything else words itself, and its `__str__` may return a phrase."""
    return value if isinstance(value, (str, int, float)) else str(value)


def plain(text: str) -> str:
    """Returns a phrase's English as an ordinary string."""
    return str.__str__(text)


def from_keyed(keyed: Any) -> Any:
    """Reads back what `encode_keyed` wrote of a phrase. Plain text stays as it is."""
    return _phrase(keyed["text"], keyed["$"], keyed.get("values", {})) if isinstance(keyed, dict) else keyed


encode = msgspec.json.Encoder(enc_hook=plain).encode
encode_keyed = msgspec.json.Encoder(enc_hook=Phrase.keyed).encode


def to_builtins(value: Any) -> Any:
    return msgspec.to_builtins(value, enc_hook=plain)
