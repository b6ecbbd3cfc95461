"""The forecast as one page with no script, and what the module needs beside it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from winded_bridge.forecast import trials
from winded_bridge.forecast.moment import Moment
from winded_bridge.forecast.party import Hero, Tactic, priced_extras, read_party, tactics
from winded_bridge.forecast.trials import Fighter, Trials
from winded_bridge.odds.chance import Spread
from winded_bridge.report.templating import translatable
from winded_rules import Condition, Meter, Registry, RuleChoice, RulesInForce
from winded_rules.config.condition import Modifiers
from winded_rules.config.sentences import all_changes, whole_choice
from winded_rules.events import Action, Use
from winded_rules.house.index import calls_rolls, to_try
from winded_rules.words import distance, joined, listed, lowered, plural, say, say_if_known, status_name

# This is heroes times runs, which decides how long a forecast takes.
HERO_RUNS = 600
FEWEST_RUNS, MOST_RUNS = 50, 200


def _amount(modifier: str, size: Callable[[int], str] = str) -> Callable[[Condition], str]:
    def words(condition: Condition) -> str:
        # No host system has half points.
        amount = int(getattr(condition["modifiers"], modifier))
        return joined(["+" if amount > 0 else "\N{MINUS SIGN}", size(abs(amount))], "") if amount else ""

    return words


def _speed(condition: Condition) -> str:
    factor = condition["modifiers"].speed_factor
    if factor == 1:
        return _amount("speed", distance)(condition)
    return say("\N{MULTIPLICATION SIGN}{factor:g}", factor=factor) if factor else "0"


def _conditions(condition: Condition) -> str:
    """Lists the game system's own conditions that house rules have given."""
    levels: Counter[str] = Counter(condition.get("conditions", ()))
    return listed(joined([_status(name), str(level) if level > 1 else ""], " ") for name, level in levels.items())


def _status(status: str) -> str:
    return lowered(say("Exposed")) if status == "exposed" else status_name(status)


PENALTIES: dict[str, Callable[[Condition], str]] = {
    say("AC"): _amount("defense"),
    say("Attack"): _amount("attack"),
    say("All rolls"): _amount("rolls"),
    say("Speed"): _speed,
    say("Damage"): lambda condition: str(condition["damage"] or ""),
    say("Also"): _conditions,
}


class Trial(NamedTuple):
    key: str
    title: str
    length: str
    unit: str
    columns: list[str]


def _fight(key: str, title: str, rounds: int) -> Trial:
    return Trial(
        key,
        title,
        plural(rounds, "{count} round", "{count} rounds"),
        say("Round"),
        [*map(str, range(1, rounds + 1)), say("After")],
    )


def _trials(hours: int) -> tuple[Trial, ...]:
    march = say("Day's march") if hours == trials.MARCH_HOURS else say("Forced march")
    return (
        _fight(trials.SHORT, say("Short fight"), trials.SHORT_ROUNDS),
        _fight(trials.LONG, say("Long fight"), trials.LONG_ROUNDS),
        Trial(
            trials.MARCH,
            march,
            plural(hours, "{count} hour", "{count} hours"),
            say("Hour"),
            [str(hour + 1) for hour in range(hours)],
        ),
    )


class Course:
    """A course is one hero's way through one trial, under one choice of rules."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        typical = [moment.typical for moment in moments]
        self.dropped = [moment.dropped for moment in moments]
        self.penalties = {name: list(map(words, typical)) for name, words in PENALTIES.items()}
        self.tracks: dict[str, list[tuple[Meter, Spread]]] = {}
        for moment, condition in zip(moments, typical, strict=True):
            for meter in condition["tracks"]:
                self.tracks.setdefault(meter.rule, []).append((meter, moment.spread(meter.rule)))
        lowest = map(min, zip(*(structs.astuple(each["modifiers"]) for each in typical), strict=True))
        worst = {
            "modifiers": Modifiers(*lowest),
            "damage": max(each["damage"] for each in typical),
            "conditions": max((each.get("conditions", ()) for each in typical), key=len),
        }
        self.worst = [(name, text) for name, words in PENALTIES.items() if (text := words(worst))]
        highest = [max((meter for meter, _ in track), key=lambda meter: meter.value) for track in self.tracks.values()]
        self.stages = [meter.name for meter in highest if any(stage.value <= meter.value for stage in meter.stages)]
        self.statuses = sorted({status for each in typical for status in each["statuses"]})
        # That a hero is unconscious is told as a drop.
        self.shown_statuses = [_status(status) for status in self.statuses if status != "unconscious"]
        if not self.worst and not self.statuses:
            # The game system applies the penalty of its own condition, so only the stage's name can be shown.
            self.statuses = self.shown_statuses = [meter.name for meter in highest if meter.penalizes is True]


class Chart(NamedTuple):
    """`meter` gives the label and the stages, and `top` is the height that all heroes share."""

    meter: Meter
    top: float
    sides: list[list[tuple[Meter, Spread]]]


class Card:
    def __init__(self, hero: Hero, tactic: Tactic, extras: list[Action | Use], sides: Sequence[Trials]) -> None:
        key = hero.description.actor
        self.name = hero.description.name or key
        self.tactic = tactic
        self.extras = [extra.item for extra in extras]
        self.courses = {trial: [Course(side.moments[key][trial]) for side in sides] for trial in sides[0].moments[key]}

    def charts(self, trial: Trial) -> list[Chart]:
        """Returns a chart for each track that ever leaves 0."""
        courses, charts = self.courses[trial.key], []
        for rule in dict.fromkeys(rule for course in courses for rule in course.tracks):
            sides = [course.tracks.get(rule, []) for course in courses]
            if highest := max(max(meter.value, spread.p90) for side in sides for meter, spread in side):
                meter = next(side[0][0] for side in reversed(sides) if side)
                charts.append(Chart(meter, max([highest, *(stage.value for stage in meter.stages)]), sides))
        return charts

    def penalties(self, trial: Trial) -> dict[str, list[list[str]]]:
        """Returns the penalties that ever apply in the trial."""
        rows = {name: [course.penalties[name] for course in self.courses[trial.key]] for name in PENALTIES}
        return {name: sides for name, sides in rows.items() if any(map(any, sides))}


def forecast(
    registry: Registry,
    in_force: RuleChoice,
    edited: RuleChoice,
    heroes: Sequence[Any],
    overrides: dict[str, dict[str, Any]],
) -> dict[str, Any]:
    """Returns the page, and each hero's tactics for the GM to pick from. `heroes` are as the module sent them."""
    party = read_party(heroes)
    choices = [in_force] if edited == in_force else [in_force, _with_new_circumstances_on(edited, in_force)]
    runs = max(FEWEST_RUNS, min(MOST_RUNS, HERO_RUNS // len(party)))
    offered = [tactics(hero, trials.LONG_ROUNDS) for hero in party]
    picked = [
        next((tactic for tactic in own if tactic.name == hero.tactic), own[0])
        for hero, own in zip(party, offered, strict=True)
    ]
    extras = [priced_extras(hero, (*in_force.rows, *edited.rows)) for hero in party]
    fighters = [
        Fighter(
            structs.replace(hero.description, profile=overrides.get(hero.description.actor)),
            [[*own, tactic.deeds[0]], *([deed] for deed in tactic.deeds[1:])],
        )
        for hero, tactic, own in zip(party, picked, extras, strict=True)
    ]
    rules = [RulesInForce(registry, choice, stored=True) for choice in choices]
    hours = trials.march_hours(rules)
    sides = [Trials(registry, choice, fighters, runs, hours) for choice in choices]
    cards = [Card(*each, sides) for each in zip(party, picked, extras, strict=True)]
    page = translatable(
        "forecast.html.jinja",
        rules=[whole_choice(rules[0]), *(joined(all_changes(rules[0], other)) for other in rules[1:])],
        cards=cards,
        trials=_trials(hours),
        runs=max(side.runs for side in sides),
        circumstances=listed(map(say_if_known, choices[-1].circumstances)),
        has_unseen_rules=not all(rule.is_forecast for choice in choices for rule in choice.rows),
        calls_rolls=any(calls_rolls(choice.rows) for choice in choices),
        slots_assumed=any(hero.slots is None and hero.description.sheet for hero in party),
    )
    summaries = [
        {
            "actor": hero.description.actor,
            "name": card.name,
            "habit": card.tactic.name,
            "offered": [tactic.name for tactic in own],
            "labels": [tactic.label for tactic in own],
        }
        for hero, card, own in zip(party, cards, offered, strict=True)
    ]
    return {"page": page, "heroes": summaries}


def _with_new_circumstances_on(edited: RuleChoice, in_force: RuleChoice) -> RuleChoice:
    """Switches on each new circumstance. The GM cannot have done so yet, and has added it to try it."""
    new = to_try(rule for rule in edited.rows if rule not in in_force.rows)
    return structs.replace(edited, circumstances=tuple(dict.fromkeys((*edited.circumstances, *new))))
