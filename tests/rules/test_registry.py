"""A rule set that would overwrite something, or never be called, is refused when it is registered."""

import pytest
from msgspec import defstruct

from tests.rules.table import REGISTRY, Table
from tests.toy import Jitters
from winded_rules import RefusedError, Registry
from winded_rules.config.registry import CONDITION_KEYS, HANDED_EVENTS
from winded_rules.events import ActorEvent, tag

BUILT_IN = list(REGISTRY.kinds.values())[:3]


def with_a_fourth(**declared):
    return Registry([*BUILT_IN, type("Mine", (Jitters,), declared)])


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ({"key": "level"}, "Mine's key `level` is taken by Levels"),
        ({"key": "damage"}, "key `damage` is taken by the core"),
        ({"name": "points"}, "name `points` is taken by Points"),
        ({"events": (defstruct("Swing", [], bases=(ActorEvent,), tag="attack"),)}, "event `attack` is taken"),
        ({"profile_type": defstruct("Profile", [("armor", int, 0)])}, "profile field `armor` is taken by Points"),
        ({"marks_type": defstruct("Marks", [("fatigue", int, 0)])}, "mark `fatigue` is taken by Points"),
        ({"name": "Jitters"}, "name `Jitters` must be in lower case"),
        ({"on_atack": print}, "in Mine: `on_atack`. Did you mean `on_attack`"),
        ({"on_turn": print}, "Unknown event handler in Mine: `on_turn`"),
        ({"turn_eneded": print}, "Did you mean `turn_ended`"),
    ],
)
def test_a_clash_or_a_misnamed_method_is_refused(declared, cause):
    with pytest.raises(RefusedError, match=cause):
        with_a_fourth(**declared)


def test_each_handler_that_is_allowed_is_called_and_a_helper_may_be_public():
    heard = []
    handlers = {f"on_{tag(kind)}": lambda *given: heard.append(type(given[-1])) for kind in HANDED_EVENTS}
    table = Table("jitters", registry=with_a_fourth(brew=print, **handlers))
    table.fight("hero")
    for kind in HANDED_EVENTS:
        table.send(tag(kind), actor="hero", **{"cast": {"level": 1}, "use": {"item": "Dash"}}.get(tag(kind), {}))
    assert tuple(heard) == HANDED_EVENTS
    assert set(table["hero"]) - {kind.key for kind in table.registry.kinds.values()} <= set(CONDITION_KEYS)
