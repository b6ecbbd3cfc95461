"""JSON that is nested too deeply for a browser's stack is cut off, and all else is left alone."""

import json

import pytest

from winded_bridge.browser.nesting import MAX_DEPTH, without_deep_parts


def nested(depth, inner="1"):
    return "[" * depth + inner + "]" * depth


@pytest.mark.parametrize(
    "frame", [nested(MAX_DEPTH), json.dumps([{"a": []}] * 500), json.dumps(["\\", '"' + "[{" * 500, "]" * 500])]
)
def test_a_frame_within_the_limit_is_unchanged(frame):
    assert without_deep_parts(frame) == frame


def test_each_deep_part_is_cut_off_and_what_follows_is_kept():
    frame = '{"a": %s, "b": %s, "id": "x"}'
    cut = nested(MAX_DEPTH - 1, "null")

    assert without_deep_parts(frame % (nested(50_000, '"]"'), nested(MAX_DEPTH))) == frame % (cut, cut)


def test_a_frame_that_never_closes_loses_its_deep_end():
    assert without_deep_parts("[" * 50_000) == "[" * MAX_DEPTH + "null"
