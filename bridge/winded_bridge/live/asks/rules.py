"""The asks about rules that a GM is editing or importing."""

from functools import partial
from typing import Any

from winded_bridge.live import rule_editing
from winded_bridge.live.actions import SlowAnswer
from winded_bridge.live.asks.ask import Ask
from winded_bridge.live.world import World
from winded_bridge.store.recordings import Recordings
from winded_rules import RuleChoice


class CheckRules(Ask, frozen=True, tag="check_rules"):
    data: dict[str, Any]

    def answer(self, world: World, recordings: Recordings) -> RuleChoice:
        return rule_editing.check_rules(world.engine.state.rules, self.data)


class ReadRules(Ask, frozen=True, tag="read_rules"):
    data: dict[str, Any]

    def answer(self, world: World, recordings: Recordings) -> SlowAnswer:
        in_force = world.engine.state.rules.choice
        return SlowAnswer(partial(rule_editing.preview_import, world.registry, in_force, self.data))


ASKS: tuple[type[Ask], ...] = (CheckRules, ReadRules)
