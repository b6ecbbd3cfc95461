"""The price of a deed, in a line: "Fireball: +13, to 43: AC -4, Attack -2", and a warning if it does harm."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import Any

from msgspec import Struct

from winded_rules.actor import Actor
from winded_rules.config.condition import Condition, Modifiers
from winded_rules.core.state import State
from winded_rules.engine.outcomes import OutcomeBuilder
from winded_rules.errors import RefusedError
from winded_rules.events import Attack, Cast
from winded_rules.fields import Id, Strict, Text
from winded_rules.players.controls import deed_of
from winded_rules.players.preview import DryRun, dry_run, standing
from winded_rules.ruleset import Meter
from winded_rules.steps.deaths import WOULD_DIE
from winded_rules.words import distance, joined, listed, say, status_name

# The worst comes first.
_DROPS = {"dead": say("die"), "unconscious": say("fall unconscious"), "incapacitated": say("be incapacitated")}
# These bear on the roll that is about to be made, and so are named even if the deed leaves them as they are.
_ON_THE_ROLL = ("attack", "rolls")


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
        is_roll = isinstance(event, Attack | Cast)
        cost = joined([cost_of(outcomes, actor_id, run, is_roll), *outlooks]) or _no_cost(actor)
        name = say("{item} at level {level}", item=use.name, level=level) if upcast else use.name
        text = joined([name, cost], ": ")
        prices.append(Price(text, warning_of(outcomes, run, known), use.item, level, upcast))
    return prices


def _no_cost(actor: Actor) -> str:
    return say("no cost") if actor.combat or actor.exempt else say("no cost outside a fight")


def cost_of(outcomes: OutcomeBuilder, actor_id: str, run: DryRun, is_roll: bool = False) -> str:
    was = standing(outcomes, actor_id)
    now = run.preview.actors.get(actor_id, was)
    worst = run.preview.may.get(actor_id, now)
    parts = []
    for before, lucky, unlucky in zip(was["tracks"], now["tracks"], worst["tracks"], strict=True):
        move = _move(before, lucky, unlucky, worst["damage"] > was["damage"])
        parts.append(joined([before.label, move], " ") if move and len(was["tracks"]) > 1 else move)
    cost = joined(parts)
    # A penalty that a die may change is named as it stands now.
    after = now if now["modifiers"] == worst["modifiers"] else was
    penalties = listed([*_penalties(was["modifiers"], after["modifiers"], is_roll), *_gained(was, after)])
    if penalties and not cost and after["modifiers"] == was["modifiers"] and not _gained(was, after):
        return joined([_no_cost(run.state.actors[actor_id]), penalties])
    return joined([cost, penalties], ": ")


def _move(before: Meter, lucky: Meter, unlucky: Meter, hurts: bool) -> str:
    if lucky.value != unlucky.value:
        low, high = sorted((lucky.shown(), unlucky.shown()))
        return say("may end at {low} to {high}", low=low, high=high)
    if lucky.value != before.value:
        return say("{change}, to {value}", change=_signed(lucky.shown() - before.shown()), value=lucky.shown())
    return say("past the top of the track") if hurts and before.value == before.max else ""


def _gained(was: Condition, now: Condition) -> list[str]:
    """Lists the statuses, and house rules' conditions, that no warning tells of."""
    had, has = (Counter([*side["statuses"], *side.get("conditions", ())]) for side in (was, now))
    return [
        say("Exposed") if name == "exposed" else status_name(name, name.capitalize())
        for name in has - had
        if name not in _DROPS
    ]


def warning_of(outcomes: OutcomeBuilder, run: DryRun, known: Container[str] | None) -> str:
    preview = run.preview if known is None else run.preview.among(known)
    sentences = []
    for actor_id in preview.actors | preview.may:
        was = standing(outcomes, actor_id)
        now = preview.actors.get(actor_id, was)
        will, may = _harms(was, now), _harms(now, preview.may.get(actor_id, now), now["damage"] > was["damage"])
        if _is_stopped_short(outcomes.state, run.state, actor_id):
            is_certain = any(each.actor == actor_id and each.key == WOULD_DIE.key for each in run.preview.notices)
            (will if is_certain else may).append(say("die unless the GM spares them"))
        values = {"actor": outcomes.name(actor_id), "will": listed(will, True), "may": listed(may, True)}
        if will and may:
            sentences.append(say("{actor} will {will}, and may {may}.", **values))
        elif will or may:
            sentences.append(say("{actor} will {will}.", **values) if will else say("{actor} may {may}.", **values))
    return joined(sentences, " ")


def _is_stopped_short(before: State, after: State, actor_id: str) -> bool:
    """It holds even if a death was waiting already, as a missing warning would tell the player of that one."""
    was, now = (state.actors[actor_id].death if actor_id in state.actors else None for state in (before, after))
    return now is not None and now is not was


def _harms(was: Condition, now: Condition, hurt_already: bool = False) -> list[str]:
    harms = [words for status, words in _DROPS.items() if status in now["statuses"] and status not in was["statuses"]]
    damage = now["damage"] - was["damage"]
    hurt = (
        say("take {damage} more damage", damage=damage) if hurt_already else say("take {damage} damage", damage=damage)
    )
    return harms[:1] + [hurt] * (damage > 0)


def _penalties(was: Modifiers, now: Modifiers, is_roll: bool) -> list[str]:
    """Lists those that change, as they will then stand, in the words of the chips under a meter."""
    words = {
        "defense": say("AC {amount}", amount=_signed(now.defense)),
        "attack": say("Attack {amount}", amount=_signed(now.attack)),
        "rolls": say("All rolls {amount}", amount=_signed(now.rolls)),
        "speed": say("Speed {sign}{distance}", sign=_signed(now.speed)[0], distance=distance(abs(now.speed))),
    }
    slowed = now.speed_factor != was.speed_factor
    named = [
        text
        for name, text in words.items()
        if getattr(now, name) != getattr(was, name) or (is_roll and name in _ON_THE_ROLL and int(getattr(now, name)))
        # A factor may take the place of the feet, and then says all.
        if name != "speed" or now.speed or not slowed
    ]
    if slowed:
        factor = say("Speed \N{MULTIPLICATION SIGN} {factor:g}", factor=now.speed_factor)
        named.append(factor if now.speed_factor else say("Cannot move"))
    return named


def _signed(amount: float) -> str:
    return f"{amount:+g}".replace("-", "\N{MINUS SIGN}")
