"""The price of a deed, in a line: "Fireball: +13, to 43: AC -4, Attack -2", and a warning if it does harm."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import Any

from msgspec import Struct

from winded_rules.config.condition import Condition, Modifiers
from winded_rules.core.state import State
from winded_rules.engine.outcomes import OutcomeBuilder
from winded_rules.errors import RefusedError
from winded_rules.events import Attack, Cast
from winded_rules.fields import Id, Strict, Text
from winded_rules.players.controls import deed_of
from winded_rules.players.preview import DryRun, dry_run, standing
from winded_rules.steps.deaths import WOULD_DIE

MINUS = "\N{MINUS SIGN}"
# In the words of the chips under a meter.
_PENALTIES = {"defense": "AC {}", "attack": "Attack {}", "rolls": "All rolls {}", "speed": "Speed {} ft"}
# Worst first.
_DROPS = {"dead": "die", "unconscious": "fall unconscious", "incapacitated": "be incapacitated"}


class Listing(Strict, frozen=True):
    """One way to use an item. Those of one item come together, the cheapest slot first."""

    item: Id
    name: Text
    event: dict[str, Any]


class Price(Struct, omit_defaults=True):
    text: str
    warning: str = ""
    item: str = ""
    # A cast has a level, and is an upcast if that is above the spell's own.
    level: int | None = None
    upcast: bool = False


def price_list(
    outcomes: OutcomeBuilder, actor_id: str, uses: Sequence[Listing], known: Container[str] | None
) -> list[Price]:
    """Warnings name only the `known`, if given. What is no weapon or spell is listed only if it costs."""
    prices: list[Price] = []
    allowance = outcomes.state.limits.event_work
    for use in uses:
        event = deed_of(actor_id, use.event)
        run = dry_run(outcomes, event)
        allowance -= run.work
        if allowance < 0:
            raise RefusedError("These `uses` touch too many actors to be priced all at once.")
        if not isinstance(event, Attack | Cast) and not run.preview.actors and not run.preview.may:
            continue
        level = event.level if isinstance(event, Cast) else None
        upcast = level is not None and bool(prices) and prices[-1].item == use.item
        actor = run.state.actors[actor_id]
        outlooks = [] if actor.exempt else [rule.outlook(actor) for rule in run.state.rules.active]
        cost = "; ".join(filter(None, [cost_of(outcomes, actor_id, run), *outlooks]))
        cost = cost or ("no cost" if actor.combat or actor.exempt else "no cost outside a fight")
        text = f"{use.name}{f' at level {level}' if upcast else ''}: {cost}"
        prices.append(Price(text, warning_of(outcomes, run, known), use.item, level, upcast))
    return prices


def cost_of(outcomes: OutcomeBuilder, actor_id: str, run: DryRun) -> str:
    was = standing(outcomes, actor_id)
    now = run.preview.actors.get(actor_id, was)
    worst = run.preview.may.get(actor_id, now)
    parts = []
    for before, lucky, unlucky in zip(was["tracks"], now["tracks"], worst["tracks"], strict=True):
        label = f"{before.label} " if len(was["tracks"]) > 1 else ""
        if lucky.value != unlucky.value:
            low, high = sorted((lucky.shown(), unlucky.shown()))
            parts.append(f"{label}may end at {low} to {high}")
        elif lucky.value != before.value:
            parts.append(f"{label}{_signed(lucky.shown() - before.shown())}, to {lucky.shown()}")
    cost = "; ".join(parts)
    is_certain = now["modifiers"] == worst["modifiers"]
    if is_certain and (penalties := ", ".join([*_penalties(was["modifiers"], now["modifiers"]), *_gained(was, now)])):
        return f"{cost}: {penalties}" if cost else penalties
    return cost


def _gained(was: Condition, now: Condition) -> list[str]:
    """The statuses, and house rules' conditions, that no warning tells of."""
    had, has = (Counter([*side["statuses"], *side.get("conditions", ())]) for side in (was, now))
    return [name.capitalize() for name in has - had if name not in _DROPS]


def warning_of(outcomes: OutcomeBuilder, run: DryRun, known: Container[str] | None) -> str:
    preview = run.preview if known is None else run.preview.among(known)
    sentences = []
    for actor_id in preview.actors | preview.may:
        was = standing(outcomes, actor_id)
        now = preview.actors.get(actor_id, was)
        will, may = _harms(was, now), _harms(now, preview.may.get(actor_id, now), now["damage"] > was["damage"])
        if _is_stopped_short(outcomes.state, run.state, actor_id):
            is_certain = any(each.actor == actor_id and each.key == WOULD_DIE.key for each in run.preview.notices)
            (will if is_certain else may).append("die unless the GM spares them")
        clauses = [f"{verb} {' and '.join(harms)}" for verb, harms in (("will", will), ("may", may)) if harms]
        if clauses:
            sentences.append(f"{outcomes.name(actor_id)} {', and '.join(clauses)}.")
    return " ".join(sentences)


def _is_stopped_short(before: State, after: State, actor_id: str) -> bool:
    """It holds even if a death was waiting already, as a missing warning would tell the player of that one."""
    was, now = (state.actors[actor_id].death if actor_id in state.actors else None for state in (before, after))
    return now is not None and now is not was


def _harms(was: Condition, now: Condition, hurt_already: bool = False) -> list[str]:
    harms = [words for status, words in _DROPS.items() if status in now["statuses"] and status not in was["statuses"]]
    damage = now["damage"] - was["damage"]
    return harms[:1] + [f"take {damage}{' more' if hurt_already else ''} damage"] * (damage > 0)


def _penalties(was: Modifiers, now: Modifiers) -> list[str]:
    """Those that change, as they will then stand."""
    changed = [name for name in _PENALTIES if getattr(now, name) != getattr(was, name)]
    slowed = now.speed_factor != was.speed_factor
    # A factor may take the place of the feet, and then says all.
    amounts = {name: getattr(now, name) for name in changed if name != "speed" or now.speed or not slowed}
    words = [_PENALTIES[name].format(_signed(amount)) for name, amount in amounts.items()]
    if slowed:
        words.append(f"Speed \N{MULTIPLICATION SIGN} {now.speed_factor:g}" if now.speed_factor else "Cannot move")
    return words


def _signed(amount: float) -> str:
    return f"{amount:+g}".replace("-", MINUS)
