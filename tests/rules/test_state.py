"""A stored state, which a GM may have edited in a session file."""

import msgspec
import pytest

from tests.rules.table import REGISTRY
from winded_rules import RuleChoice, Timeline
from winded_rules.core.state import State, StateRecord
from winded_rules.errors import RefusedError


def load(**actor):
    record = msgspec.convert({"actors": {"hero": {"name": "Ada", **actor}}}, StateRecord)
    return State(REGISTRY, 1, RuleChoice.default(REGISTRY), record)


def test_a_track_that_is_missing_starts_fresh():
    state = load(tracks={"points": {"points": 57}})
    assert [rule.value(state.actors["hero"]) for rule in state.rules.every.values()] == [57, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("actor", "message"),
    [
        ({"tracks": {"points": {"points": -1}}}, "`tracks.points.points` must be a whole number from 0 to 1,000."),
        ({"tracks": {"levels": {"combat": -9}}}, "`tracks.levels.combat` must be a whole number from 0 to 6."),
        ({"tracks": {"tiredness": {"level": 9}}}, "`tracks.tiredness.level` must be a whole number from 0 to 8."),
        (
            {"tracks": {"tiredness": {"light": 3600}}},
            "`tracks.tiredness.light` must be a whole number from 0 to 3,599.",
        ),
        ({"overrides": {"load": 1}}, "`overrides.load` must be one of heavy, light, medium, none."),
        ({"combat": "lost"}, "Unknown `combat` `lost`. Known: none."),
    ],
)
def test_a_state_that_no_play_could_reach_is_refused(actor, message):
    with pytest.raises(RefusedError) as refused:
        load(**actor)
    assert str(refused.value) == message


def test_what_was_stored_under_a_rule_set_that_is_gone_is_kept_untouched():
    actor = {"name": "Ada", "tracks": {"jitters": {"jitters": 4}}, "overrides": {"tolerance": 1}}
    record = msgspec.convert({"actors": {"hero": actor}}, StateRecord)
    state = State(REGISTRY, 1, RuleChoice(("points", "jitters"), {"jitters": {"shaky_at": 2}}), record, stored=True)
    Timeline(state).apply(REGISTRY.decode('{"type": "strain", "actor": "hero", "rule": "points", "amount": 5}'))
    kept = msgspec.to_builtins(state.record())["actors"]["hero"]
    assert (kept["tracks"]["jitters"], kept["tracks"]["points"], kept["overrides"]) == (
        {"jitters": 4}, {"points": 5}, {"tolerance": 1},
    )  # fmt: skip
