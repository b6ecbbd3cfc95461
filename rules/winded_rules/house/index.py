"""The house rules in force, arranged so that an event finds its own at a glance."""

from collections.abc import Container, Iterable, Sequence

from winded_rules.house.base import Subject
from winded_rules.house.costs import CostRule
from winded_rules.house.kinds import HoursRule, HouseRule, StageRule
from winded_rules.house.standing import CostModifiers, SheetKey, StandingRule, cost_modifiers
from winded_rules.words import effect_keys, fold, folded


def circumstances_in(house_rules: Iterable[HouseRule]) -> dict[str, str]:
    """The circumstances that they name, by their folded names."""
    return {fold(name): name for rule in house_rules for name in rule.circumstances()}


def to_try(house_rules: Iterable[HouseRule]) -> list[str]:
    """The circumstances that must be on for them to show. A rule for while one is off is tried as it stands."""
    return list(circumstances_in(rule for rule in house_rules if getattr(rule, "on", True)).values())


def calls_rolls(house_rules: Iterable[HouseRule]) -> bool:
    """Whether any of them has a roll that the GM calls."""
    return any(isinstance(rule, CostRule) and rule.save == "called" for rule in house_rules)


class HouseRuleIndex:
    """House rules about a rule set that is off are left out."""

    def __init__(self, house_rules: Sequence[HouseRule], switched_on: Iterable[str], active: Container[str]) -> None:
        in_force = [rule for rule in house_rules if rule.rule_set is None or rule.rule_set in active]
        self.circumstances = circumstances_in(house_rules)
        self.stages = [rule for rule in in_force if isinstance(rule, StageRule)]
        self.hourly = [rule for rule in in_force if isinstance(rule, HoursRule)]
        # These go by the key of their occasion.
        self.costs: dict[str, list[CostRule]] = {}
        # Each of these has its place among the house rules, which is the order in which History names them.
        self._by_sheet: dict[SheetKey, list[tuple[int, StandingRule]]] = {}
        self._for_any_sheet: list[StandingRule] = []
        on = folded(switched_on)
        for place, rule in enumerate(in_force):
            if isinstance(rule, CostRule):
                self.costs.setdefault(rule.occasion, []).append(rule)
            elif isinstance(rule, StandingRule):
                self._for_any_sheet += [rule] * rule.holds_under(on)
                for key in rule.sheet_keys():
                    self._by_sheet.setdefault(key, []).append((place, rule))
        self.by_key = {rule.key(): rule for rules in self.costs.values() for rule in rules}
        # Most actors share this one.
        self._common = cost_modifiers(self._for_any_sheet)
        self._is_selective = any(rule.only or rule.actors for rule in self._for_any_sheet)

    def holding(self, actor: Subject) -> list[StandingRule]:
        """The house rules that hold for an actor by what it wears and has."""
        if not self._by_sheet:
            return []
        keys: list[SheetKey] = [("equipped", fold(item)) for item in actor.sheet.equipped]
        keys += [("statuses", key) for status in actor.sheet.statuses for key in effect_keys(status)]
        found = dict(placed for key in keys for placed in self._by_sheet.get(key, ()))
        return [found[place] for place in sorted(found) if found[place].is_for(actor)]

    def cost_modifiers(self, actor: Subject, holding: list[StandingRule]) -> CostModifiers:
        if not holding and not self._is_selective:
            return self._common
        return cost_modifiers(holding + [rule for rule in self._for_any_sheet if rule.is_for(actor)])
