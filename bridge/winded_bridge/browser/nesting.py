"""Keeps deeply nested JSON from the core.

Elsewhere such a frame raises `RecursionError`. In a browser it ends Python, and would again each time it was resent.
"""

import re

# No message has a meaning at this depth, so the core refuses or ignores what is left just as it would the whole.
MAX_DEPTH = 100

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?P<opens>[\[{])|(?P<closes>[\]}])')


def without_deep_parts(frame: str) -> str:
    """Puts `null` in place of each list or object that lies deeper than `MAX_DEPTH`."""
    if frame.count("[") + frame.count("{") <= MAX_DEPTH:
        return frame
    kept: list[str] = []
    depth = start = 0
    for token in _STRING_OR_BRACKET.finditer(frame):
        if token["opens"]:
            if depth == MAX_DEPTH:
                kept += frame[start : token.start()], "null"
            depth += 1
        elif token["closes"]:
            depth -= 1
            if depth == MAX_DEPTH:
                start = token.end()
    return "".join(kept) + (frame[start:] if depth <= MAX_DEPTH else "")
