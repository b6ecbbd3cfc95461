"""Fatigue points follow Dominions 6. Melee and magic fill a track from 0 to 200, and each round drains a little.

Penalties follow from the total. Whatever would pass the top of the track becomes hit point damage.
"""

from fractions import Fraction
from functools import cache
from math import ceil, prod
from typing import Annotated, Any, ClassVar, Literal

from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.events import ActorEvent, Attack, Cast, Clock, Event, Namer, Set, Strain
from winded_rules.fields import ActorId, ActorIds, Count, Id, Strict, Text, about, filled_by, table
from winded_rules.notices import Sentence
from winded_rules.play import Play
from winded_rules.ruleset import (
    SHOWN_IF_EMPTY,
    Control,
    Effect,
    Extra,
    Membership,
    Meter,
    Preset,
    RuleSet,
    Stage,
    Stretch,
    spending,
)
from winded_rules.sets.vocabulary import CREATURE_TYPES, PATHS, path_key, refuse_near_miss
from winded_rules.sheet import Sheet
from winded_rules.words import fold, folded, joined, listed, plural, say, term

NAME = "points"

Amount = Annotated[int, Meta(ge=0, le=1_000)]
Threshold = Annotated[int, Meta(ge=1, le=1_000)]
Factor = Annotated[float, Meta(ge=0, le=100)]
TwoDice = Annotated[int, Meta(ge=0, le=12)]
PoolKind = Literal["communion", "sabbath"]

KINDS: dict[PoolKind, str] = {"communion": say("communion"), "sabbath": say("sabbath")}
ROLES = {"master": say("master"), "slave": say("slave")}
EXPOSED, UNCONSCIOUS, WINDED, FRESH = say("Exposed"), say("Unconscious"), say("Winded"), say("Fresh")


class Options(Strict, frozen=True):
    defense_step: Annotated[Threshold, about("Defense step", "Points for each -1 to defense.")] = 10
    attack_step: Annotated[Threshold, about("Attack step", "Points for each -1 to attack.")] = 20
    max_penalty: Annotated[Amount, about("Largest penalty", "Neither penalty grows past this.")] = 1_000
    exposed: Annotated[bool, about("Exposed", "Whether the weary are open to armor-defeating hits.")] = True
    exposed_at: Annotated[Threshold, about("Exposed at", "Points from which an actor is exposed.")] = 50
    unconscious_at: Annotated[Threshold, about("Unconscious at", "Points at which an actor drops.")] = 100
    maximum: Annotated[Threshold, about("Top of the track", "Points past this become damage.")] = 200
    points_per_damage: Annotated[Threshold, about("Points per damage", "Excess points for each 1 HP.")] = 50
    carry_over: Annotated[bool, about("Carry over", "Charge outside combat, and keep points after one.")] = False
    once_per_round: Annotated[bool, about("Melee once a round", "Charge only the first melee attack.")] = True
    fatigue_per_level: Annotated[
        Amount, about("Fatigue per spell level", "The listed fatigue of a spell that has none set.")
    ] = 10
    cast_armor_factor: Annotated[Amount, about("Armor when casting", "How many times armor counts.")] = 2
    recovery: Annotated[Amount, about("Recovery", "Points shed each round.")] = 1
    unconscious_recovery: Annotated[
        Amount, about("Recovery when unconscious", "Points shed each round while unconscious.")
    ] = 5
    round_seconds: Annotated[Threshold, about("Seconds in a round", "For recovery outside combat.")] = 6
    drain_factor: Annotated[Amount, about("Drain", "Points shed for each point of drain damage dealt.")] = 2
    partial_drain: Annotated[Amount, about("Partial drain", "The most that a partial drain sheds.")] = 10
    defeat_roll: Annotated[
        TwoDice, about("Armor-defeating roll", "The highest 2d6 that defeats an exposed target's armor.")
    ] = 3
    defeat_roll_unconscious: Annotated[
        TwoDice, about("Armor-defeating roll, unconscious", "The same, against an unconscious target.")
    ] = 4
    defeat_percent: Annotated[
        Amount, about("Armor-defeating damage", "How many percent more damage such a hit deals, rounded up.")
    ] = 25
    slave_factors: Annotated[
        tuple[Factor, ...],
        table(
            "Slave's share",
            "What a slave's share is multiplied by, by its skill against the master's.",
            (say("Higher"), say("Equal"), say("Lower"), say("Under half")),
        ),
    ] = (0.5, 1, 2, 4)
    sabbath_master: Annotated[Factor, about("Sabbath master", "Multiplies a master's share.")] = 0.5
    sabbath_slave: Annotated[Factor, about("Sabbath slave", "Multiplies a slave's share.")] = 1.2
    encumbrance: Annotated[Amount, about("Encumbrance", "Of any creature that tires.")] = 3
    tireless_types: Annotated[
        tuple[Text, ...], about("Tireless creatures", "Creature types with no encumbrance.", max_length=100)
    ] = ("undead", "construct")
    armor_values: Annotated[
        tuple[Amount, ...],
        table("Armor", "The encumbrance of what is worn.", (say("Light"), say("Medium"), say("Heavy"), say("Shield"))),
    ] = (0, 1, 2, 1)
    magic_margin: Annotated[
        Amount, about("Magic margin", "How far a caster's skill is above its highest spell level.")
    ] = 2
    show_gems: Annotated[bool | None, about("Show gems", SHOWN_IF_EMPTY)] = None
    show_communions: Annotated[bool | None, about("Show communions", SHOWN_IF_EMPTY)] = None


class Profile(Strict, frozen=True):
    encumbrance: Annotated[Amount, about("Encumbrance", "Added to each melee round and each cast.")] = 3
    armor: Annotated[Amount, about("Armor", "The encumbrance of armor and shield.")] = 0
    extra_weapons: Annotated[Amount, about("Extra weapons", "Each adds 1 to a melee round.")] = 0
    mounted: Annotated[bool, about("Mounted", "Armor counts half in melee.")] = False
    reinvigoration: Annotated[int, about("Reinvigoration", "More points shed each round.", ge=-1_000, le=1_000)] = 0
    immobile: Annotated[bool, about("Immobile", "Never exposed.")] = False
    magic: Annotated[Amount, about("Magic skill", "Each level above a spell's makes it cheaper.")] = 0
    paths: Annotated[
        dict[Text, Amount],
        about("Paths", "Skill by school or tradition, in place of magic skill: evocation 5, nec 3.", max_length=100),
    ] = {}


SpellsOnly = Meta(extra_json_schema={"only": "spell"})


class ItemMarks(Strict, frozen=True):
    fatigue: Annotated[Count | None, about("Listed fatigue", "In place of the cost by spell level."), SpellsOnly] = None
    gem_cost: Annotated[Count | None, about("Gem cost", "Gems beyond this raise the caster's skill."), SpellsOnly] = (
        None
    )
    path: Annotated[Text | None, about("Path", "In place of its school or tradition."), SpellsOnly] = None
    divine: Annotated[bool | None, about("Divine", "Has no listed fatigue of its own."), SpellsOnly] = None
    drain: Annotated[
        Literal["none", "full", "partial"] | None, about("Drains", "Its damage rolls refresh the wielder.")
    ] = None
    strain: Annotated[Literal["points"] | None, about("Deals fatigue", "Its damage rolls tire their targets.")] = None


class Seat(Struct, frozen=True):
    """A seat is an actor's place in a pool. `slave` is its position among the slaves, or None for a master."""

    pool: str
    kind: PoolKind
    slave: int | None

    @property
    def role(self) -> str:
        return ROLES["master" if self.slave is None else "slave"]

    def membership(self) -> Membership:
        values = {"kind": self.kind} | ({} if self.pool == self.kind else {"name": self.pool})
        return Membership("communion", "masters" if self.slave is None else "slaves", tuple(values.items()))


class Track(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    points: Amount = 0
    charged_round: int | None = None
    # These seconds outside combat do not yet add up to a round.
    spare_seconds: int = 0
    gems: int | None = None
    seats: tuple[Seat, ...] = ()
    # This is the target whose armor the last attack defeated. It is kept until the damage is rolled.
    pierced: str | None = None


class Drain(ActorEvent, frozen=True, tag="drain"):
    damage: Annotated[Count, about("Damage dealt")]
    partial: Annotated[bool, about("Partial", "As most weapons' drain is.")] = False

    def title(self, name: Namer) -> str:
        return say("{actor} drains {damage}", actor=name(self.actor), damage=self.damage)


class HitDamage(ActorEvent, frozen=True, tag="hit_damage"):
    """Reports a damage roll against an exposed target."""

    target: ActorId
    damage: Count

    def title(self, name: Namer) -> str:
        return say(
            "{actor} rolls {damage} damage against {target}",
            actor=name(self.actor),
            damage=self.damage,
            target=name(self.target),
        )


class Gems(ActorEvent, frozen=True, tag="gems"):
    gems: Annotated[Count, about("Gems", "All that the next cast will spend, its gem cost included.")]

    def title(self, name: Namer) -> str:
        return plural(self.gems, "{actor} readies {count} gem", "{actor} readies {count} gems", actor=name(self.actor))


class Communion(Event, frozen=True, tag="communion"):
    kind: Annotated[PoolKind, about("Kind")]
    masters: Annotated[ActorIds, about("Masters"), filled_by("opened")]
    slaves: Annotated[ActorIds, about("Slaves", "None dissolves the pool."), filled_by("ticked")]
    name: Annotated[Id | None, about("Name", "Only needed to keep two pools of one kind apart.")] = None

    def title(self, name: Namer) -> str:
        pool = joined([KINDS[self.kind], self.name or ""], " ")
        if not self.slaves:
            return say("The {pool} is dissolved", pool=pool)
        return plural(len(self.slaves), "The {pool} has {count} slave", "The {pool} has {count} slaves", pool=pool)

    def check_new(self) -> None:
        if self.slaves and not self.masters:
            raise RefusedError("A pool with `slaves` needs `masters` too, or nobody casts through it.")


class Join(ActorEvent, frozen=True, tag="join"):
    """Joins the pool of this kind that a member of the `party` is in, or else starts a new one."""

    kind: Annotated[PoolKind, about("Kind")]
    role: Annotated[Literal["slave", "master"], about("As", "Slaves share the cost of a master's spells.")]
    party: ActorIds = ()

    def title(self, name: Namer) -> str:
        actor, kind, role = name(self.actor), KINDS[self.kind], ROLES[self.role]
        return say("{actor} joins the {kind} as a {role}", actor=actor, kind=kind, role=role)


class Leave(ActorEvent, frozen=True, tag="leave"):
    def title(self, name: Namer) -> str:
        return say("{actor} leaves the communion or sabbath", actor=name(self.actor))


def _melee_text(encumbrance: int, armor: int, weapons: int, cost: int) -> str:
    others = joined([term(armor, say("armor")), term(weapons, say("extra weapons"))], "")
    return say("Melee: {encumbrance} encumbrance{others} = {cost}", encumbrance=encumbrance, others=others, cost=cost)


def _cast_text(encumbrance: int, armor: int, **values: Any) -> str:
    others = joined([term(encumbrance, say("encumbrance")), term(armor, say("armor"))], "")
    return say("{spell}: {listed} / {divisor}{others} = {cost}", others=others, **values)


def _overflow_text(**values: Any) -> str:
    text = say("{excess} past the top of the track: {damage} damage", **values)
    return say("{harm} (d100 {die} against {chance}% for the last)", harm=text, **values) if values["die"] else text


def _gems_text(gems: int) -> str:
    return plural(gems, "The next cast spends {count} gem", "The next cast spends {count} gems")


def _summary(options: Options) -> str:
    steps = say(
        "-1 AC for every {defense}, -1 to hit for every {attack}",
        defense=options.defense_step,
        attack=options.attack_step,
    )
    is_capped = options.max_penalty < options.maximum // min(options.defense_step, options.attack_step)
    effects = [steps, *[say("never worse than -{most}", most=options.max_penalty)] * is_capped]
    return say(
        "Melee and spells add points: {effects}, unconscious at {points}. {afterwards}",
        effects=listed(effects),
        points=options.unconscious_at,
        afterwards=say("Points last until they are rested off.")
        if options.carry_over
        else say("All is forgiven when the fight ends."),
    )


MELEE = Sentence("points.melee", _melee_text)
CAST = Sentence("points.cast", _cast_text)
FREE = Sentence("points.free", "Outside a fight, the deed itself costs no fatigue points")
CHARGED_ALREADY = Sentence("points.charged_already", "Melee is charged once a round, so this attack is free")
OVERFLOW = Sentence("points.overflow", _overflow_text, "change")
NO_OVERFLOW = Sentence("points.no_overflow", "{excess} past the top of the track: no damage")
OVERCAST = Sentence("points.overcast", "A level {level} spell is above a skill of {skill}", "warning")
TOO_FEW_GEMS = Sentence("points.too_few_gems", "Spent {gems} of the {gem_cost} gems it needs", "warning")
GEMS_READY = Sentence("points.gems", _gems_text)
SHARE = Sentence("points.share", "Share in the {kind}: {cost} / {members} x {factor:g} = {amount}")
JOINED = Sentence("points.joined", "Joins the {kind} as a {role}")
LEFT = Sentence("points.left", "Leaves the {kind}")
RECOVERED = Sentence("points.recovered", "End of round {round}: {change:+}, to {points}")
NOT_RECOVERED = Sentence("points.not_recovered", "End of round {round}: no change")
RESTED = Sentence("points.rested", "Catches breath: {change:+}, to {points}")
COMBAT_OVER = Sentence("points.combat_over", "The fight is over: {was} → 0")
KEPT = Sentence("points.kept", "The fight is over: {points} stay")
DRAINED = Sentence("points.drained", "Drain of {damage} damage: {change:+}, to {points}")
STRAINED = Sentence("points.strained", "Fatigue {amount:+}")
WAS_SET = Sentence("points.set", "Set by the GM: {was} → {points}")
ARMOR_HOLDS = Sentence("points.armor_holds", "Hit while exposed: {roll} on 2d6, over {needed}, so armor holds")
ARMOR_DEFEATED = Sentence(
    "points.armor_defeated",
    "Hit while exposed: {roll} on 2d6 against {needed}, so the hit defeats armor and deals {percent}% more damage",
    "change",
)
EXTRA_DAMAGE = Sentence(
    "points.extra_damage",
    "Armor defeated: add {extra} to this hit's {damage} damage ({percent}%, rounded up)",
    "change",
)


class Points(RuleSet[Options]):
    name = key = NAME
    label = say("Fatigue points")
    purpose, wish = say("for tiring fights"), "fights"
    options_type, profile_type, track_type, marks_type = Options, Profile, Track, ItemMarks
    events = (Drain, HitDamage, Gems, Communion, Join, Leave)
    nudge = 5
    diceless = ("points.recovery", "points.reset")
    rulings: ClassVar = {
        "points.recovery": say("the round's recovery"),
        "points.reset": say("the reset after the fight"),
        "points.overflow": say("the damage"),
    }
    extras = (
        Extra("show_gems", ("gems",), ("gems", "gem_cost")),
        Extra("show_communions", ("communion", "join", "leave")),
    )
    main_options = ("defense_step", "attack_step", "unconscious_at", "carry_over")
    routine = (RECOVERED.key, RESTED.key, COMBAT_OVER.key)
    presets: ClassVar = {
        "published": Preset(_summary),
        "d20": Preset(_summary, {"defense_step": 20, "attack_step": 40, "max_penalty": 3, "exposed": False}),
    }
    controls = (
        Control(say("Fatigue damage"), Strain, ("amount",), {"rule": NAME}),
        Control(say("Drain"), Drain, ("damage", "partial")),
        Control(say("Gems for the next cast"), Gems, ("gems",)),
        Control(say("Communion or sabbath"), Communion, ("kind", "masters", "slaves", "name"), {"kind": "communion"}),
        spending(say("Rest"), "rest"),
    )
    player_controls = (
        Control(say("Ready gems"), Gems, ("gems",)),
        Control(say("Join a communion"), Join, ("kind", "role"), {"kind": "communion", "role": "slave"}),
        Control(say("Leave the communion"), Leave),
    )

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        exposed = (Stage(options.exposed_at, EXPOSED),) if options.exposed else ()
        self._stages = (*exposed, Stage(options.unconscious_at, UNCONSCIOUS))
        self._view = cache(self._work_out_view)
        self._tireless = folded(options.tireless_types)

    def check_options(self) -> None:
        options = self.options
        if options.maximum < options.unconscious_at:
            raise RefusedError(
                say(
                    "`{rule}.maximum` ({maximum}) is below `{rule}.unconscious_at` ({unconscious_at}), so nobody would"
                    " ever drop.",
                    rule=NAME,
                    maximum=options.maximum,
                    unconscious_at=options.unconscious_at,
                )
            )
        for typed in options.tireless_types:
            refuse_near_miss(f"{NAME}.tireless_types", typed, fold(typed), CREATURE_TYPES)

    def check_overrides(self, overrides: dict[str, Any]) -> None:
        for typed in overrides.get("paths", ()):
            refuse_near_miss("Paths", typed, path_key(typed), PATHS)

    def derive(self, sheet: Sheet) -> Profile:
        options = self.options
        light, medium, heavy, shield = options.armor_values
        worn = {"none": 0, "light": light, "medium": medium, "heavy": heavy}[sheet.armor]
        return Profile(
            encumbrance=0 if sheet.immune or fold(sheet.creature_type) in self._tireless else options.encumbrance,
            armor=worn + shield * sheet.shield,
            magic=0 if sheet.spell_level is None else sheet.spell_level + options.magic_margin,
        )

    # The track and what follows from it.

    def value(self, actor: Actor) -> int:
        points: int = actor.tracks[NAME].points
        # The GM may have lowered the top of the track since.
        return min(self.options.maximum, points)

    def effect(self, actor: Actor) -> Effect:
        return self._view(actor.tracks[NAME].points, actor.profiles[NAME].immobile)[0]

    def meter(self, actor: Actor) -> Meter:
        track: Track = actor.tracks[NAME]
        meter = self._view(track.points, actor.profiles[NAME].immobile)[1]
        if not track.seats and track.gems is None:
            return meter
        roles = [say("{kind} {role}", kind=KINDS[seat.kind], role=seat.role) for seat in track.seats]
        gems = [] if track.gems is None else [plural(track.gems, "{count} gem ready", "{count} gems ready")]
        memberships = tuple(seat.membership() for seat in track.seats)
        return replace(meter, next=joined([*roles, *gems, meter.next]), memberships=memberships or UNSET)

    def _work_out_view(self, points: int, immobile: bool) -> tuple[Effect, Meter]:
        options = self.options
        points = min(points, options.maximum)
        attack = min(points // options.attack_step, options.max_penalty)
        defense = min(points // options.defense_step, options.max_penalty)
        can_be_exposed = options.exposed and not immobile
        exposed = can_be_exposed and points >= options.exposed_at
        out = points >= options.unconscious_at
        statuses = ("exposed",) * exposed + ("unconscious",) * out
        name = UNCONSCIOUS if out else EXPOSED if exposed else WINDED if attack or defense else FRESH
        if out:
            upcoming = say("wakes below {points}", points=options.unconscious_at)
        elif can_be_exposed and points < options.exposed_at < options.unconscious_at:
            upcoming = say("exposed at {points}", points=options.exposed_at)
        else:
            upcoming = say("unconscious at {points}", points=options.unconscious_at)
        notes = (say("hits may defeat armor"),) * exposed + (say("helpless"),) * out
        return (
            Effect(attack=-attack, defense=-defense, speed_factor=0 if out else 1, statuses=statuses),
            Meter(NAME, self.label, points, options.maximum, self._stages, name, upcoming, notes),
        )

    def _gain(self, play: Play, actor: Actor, amount: int, assisting: bool = False) -> None:
        total = self.value(actor) + amount
        if total > self.options.maximum:
            self._overflow(play, actor, total - self.options.maximum, assisting)
        else:
            actor.tracks[NAME].points = max(0, total)

    def _overflow(self, play: Play, actor: Actor, excess: int, assisting: bool) -> None:
        options = self.options
        actor.tracks[NAME].points = options.maximum
        damage, remainder = divmod(excess, options.points_per_damage)
        chance, die = 100 * remainder // options.points_per_damage, None
        if assisting and excess <= options.points_per_damage:
            damage = 1
        elif remainder:
            die = play.roll(actor, "points.overflow", 100)
            damage += die <= chance
        ruling = play.decide(actor, "points.overflow") if damage else None
        if ruling and not ruling.result:
            play.tell(actor, NO_OVERFLOW, ruling, excess=excess)
            return
        actor.damage += damage
        play.tell(actor, OVERFLOW, ruling, excess=excess, damage=damage, chance=chance, die=die)

    def _sheddable(self, play: Play, actor: Actor, has: int, due: int) -> int:
        """Returns how many of the points `due` go under the house rules, which is never more than it `has`."""
        allowed = -play.scaled(actor, -(min(has, due)), NAME)
        return min(has, allowed)

    def _relief(self, play: Play, actor: Actor, points: int) -> int:
        """Removes these points as far as house rules allow, and returns how many went."""
        points = self._sheddable(play, actor, self.value(actor), points)
        self._gain(play, actor, -points)
        return points

    def strain(self, play: Play, actor: Actor, event: Strain) -> None:
        play.tell(actor, STRAINED, amount=event.amount)
        self._gain(play, actor, event.amount)

    def set(self, play: Play, actor: Actor, event: Set) -> None:
        points = min(event.value, self.options.maximum)
        play.tell(actor, WAS_SET, was=self.value(actor), points=points)
        actor.tracks[NAME].points = points

    def start_afresh(self, actor: Actor) -> None:
        actor.tracks[NAME] = Track(seats=actor.tracks[NAME].seats)

    def on_drain(self, play: Play, actor: Actor, event: Drain) -> None:
        relief = event.damage * self.options.drain_factor
        if event.partial:
            relief = min(relief, self.options.partial_drain)
        relief = self._relief(play, actor, relief)
        play.tell(actor, DRAINED, damage=event.damage, change=-relief, points=self.value(actor))

    # Melee.

    def on_attack(self, play: Play, actor: Actor, event: Attack) -> None:
        actor.tracks[NAME].pierced = None
        if not event.ranged and not event.spell and self._is_charged(play, actor):
            self._charge_melee(play, actor)
        if event.hit and event.target and "exposed" in self.effect(play.state.actors[event.target]).statuses:
            self._test_armor(play, actor, play.state.actors[event.target])

    def _is_charged(self, play: Play, actor: Actor) -> bool:
        """Returns whether an attack or a cast costs anything just now, and tells the reason if it does not."""
        if actor.combat or self.options.carry_over:
            return True
        play.tell(actor, FREE)
        return False

    def _charge_melee(self, play: Play, actor: Actor) -> None:
        track: Track = actor.tracks[NAME]
        profile: Profile = actor.profiles[NAME]
        if actor.combat:
            round_ = play.state.combats[actor.combat].round
            if track.charged_round == round_ and self.options.once_per_round:
                play.tell(actor, CHARGED_ALREADY)
                return
            track.charged_round = round_
        play.cite(actor, "encumbrance")
        if profile.encumbrance:
            play.cite(actor, "armor", "extra_weapons")
            armor = profile.armor // 2 if profile.mounted else profile.armor
            weapons = profile.extra_weapons
            cost = profile.encumbrance + armor + weapons
            play.tell(actor, MELEE, encumbrance=profile.encumbrance, armor=armor, weapons=weapons, cost=cost)
            self._gain(play, actor, play.scaled(actor, cost, NAME))

    def _test_armor(self, play: Play, attacker: Actor, target: Actor) -> None:
        if target.exempt:
            return
        needed = self.options.defeat_roll_unconscious if play.is_out(target) else self.options.defeat_roll
        roll = play.roll(attacker, "points.armor", 6) + play.roll(attacker, "points.armor", 6)
        if roll > needed:
            play.tell(target, ARMOR_HOLDS, roll=roll, needed=needed)
        else:
            attacker.tracks[NAME].pierced = target.id
            play.tell(target, ARMOR_DEFEATED, roll=roll, needed=needed, percent=self.options.defeat_percent)

    def on_hit_damage(self, play: Play, actor: Actor, event: HitDamage) -> None:
        track: Track = actor.tracks[NAME]
        if track.pierced == event.target and (target := play.state.actors.get(event.target)):
            track.pierced, percent = None, self.options.defeat_percent
            extra = ceil(event.damage * percent / 100)
            play.tell(target, EXTRA_DAMAGE, extra=extra, percent=percent, damage=event.damage)

    # Magic.

    def on_gems(self, play: Play, actor: Actor, event: Gems) -> None:
        actor.tracks[NAME].gems = event.gems or None
        play.tell(actor, GEMS_READY, gems=event.gems)

    def on_cast(self, play: Play, actor: Actor, event: Cast) -> None:
        track: Track = actor.tracks[NAME]
        gems = track.gems if event.gems is None else event.gems
        track.gems = track.pierced = None
        if not self._is_charged(play, actor):
            return
        if gems is not None and gems < event.gem_cost:
            play.tell(actor, TOO_FEW_GEMS, gems=gems, gem_cost=event.gem_cost)
        skill = _skill(actor, event.path) + max(0, (gems or 0) - event.gem_cost)
        seat = next((seat for seat in reversed(track.seats) if seat.slave is None), None) if track.seats else None
        slaves = _slaves(play, seat.pool) if seat else []
        boost = max(0, len(slaves).bit_length() - 1)
        cost = self._cast_cost(play, actor, event, skill + boost)
        if not seat or not slaves:
            self._gain(play, actor, play.scaled(actor, cost, NAME))
            return
        sabbath = seat.kind == "sabbath"
        members = len(slaves) + 1
        self._share(play, actor, seat.kind, cost, members, [self.options.sabbath_master] * sabbath, False)
        for slave in slaves:
            play.cite(slave, "magic")
            factors = [
                self._slave_factor(_skill(slave, event.path), skill),
                *[self.options.sabbath_slave] * sabbath,
            ]
            self._share(play, slave, seat.kind, cost, members, factors, True)

    def _cast_cost(self, play: Play, actor: Actor, event: Cast, skill: int) -> int:
        profile: Profile = actor.profiles[NAME]
        play.cite(actor, "magic", "encumbrance", "armor")
        listed = event.fatigue
        if listed is None:
            listed = 0 if event.divine else self.options.fatigue_per_level * event.level
        if event.level > skill:
            play.tell(actor, OVERCAST, level=event.level, skill=skill)
        divisor = max(1, 1 + skill - event.level)
        armor = self.options.cast_armor_factor * profile.armor
        cost = _rounded(listed, divisor) + profile.encumbrance + armor
        play.tell(
            actor,
            CAST,
            spell=event.name or say("Level {level} spell", level=event.level),
            listed=listed,
            divisor=divisor,
            encumbrance=profile.encumbrance,
            armor=armor,
            cost=cost,
        )
        return cost

    def _slave_factor(self, skill: int, master_skill: int) -> float:
        higher, equal, lower, under_half = self.options.slave_factors
        if skill >= master_skill:
            return higher if skill > master_skill else equal
        return under_half if 2 * skill < master_skill else lower

    def _share(
        self,
        play: Play,
        actor: Actor,
        kind: PoolKind,
        cost: int,
        members: int,
        factors: list[float],
        slave: bool,
    ) -> None:
        if actor.exempt:
            return
        # Each factor is read from its text, so that 1.2 is exactly six fifths.
        factor = prod(Fraction(str(factor)) for factor in factors)
        amount = max(int(slave), _rounded(cost * factor.numerator, members * factor.denominator))
        play.tell(actor, SHARE, kind=KINDS[kind], cost=cost, members=members, factor=float(factor), amount=amount)
        self._gain(play, actor, play.scaled(actor, amount, NAME), assisting=slave)

    def on_communion(self, play: Play, event: Communion) -> None:
        if set(event.masters) & set(event.slaves):
            raise RefusedError("Nobody can be among both the `masters` and the `slaves` of one pool.")
        pool = event.name or event.kind
        seats = {master: Seat(pool, event.kind, None) for master in event.masters if event.slaves}
        seats |= {slave: Seat(pool, event.kind, place) for place, slave in enumerate(dict.fromkeys(event.slaves))}
        for actor, old_seat in _members(play, pool):
            track: Track = play.state.edit(actor.id).tracks[NAME]
            track.seats = tuple(seat for seat in track.seats if seat.pool != pool)
            if actor.id not in seats:
                play.tell(actor, LEFT, kind=KINDS[old_seat.kind])
        for actor_id, seat in seats.items():
            actor = play.state.edit(actor_id)
            actor.tracks[NAME].seats += (seat,)
            play.tell(actor, JOINED, kind=KINDS[seat.kind], role=seat.role)

    def on_join(self, play: Play, actor: Actor, event: Join) -> None:
        friends = [play.state.actors[key] for key in (actor.id, *event.party) if key in play.state.actors]
        pools = (seat.pool for friend in friends for seat in friend.tracks[NAME].seats if seat.kind == event.kind)
        # A new pool avoids the GM's default name, which the party's enemies may be using.
        pool = next(pools, f"party's {event.kind}")
        last = max((seat.slave or 0 for _, seat in _members(play, pool)), default=0)
        track: Track = actor.tracks[NAME]
        others = tuple(seat for seat in track.seats if seat.pool != pool)
        track.seats = (*others, Seat(pool, event.kind, last + 1 if event.role == "slave" else None))
        play.tell(actor, JOINED, kind=KINDS[event.kind], role=ROLES[event.role])

    def on_leave(self, play: Play, actor: Actor, event: Leave) -> None:
        _unseat(play, actor)

    # Recovery.

    def _rate(self, actor: Actor, points: int) -> int:
        """Returns how many points an actor with this many loses in a round. It may be negative."""
        options = self.options
        out = points >= options.unconscious_at
        profile: Profile = actor.profiles[NAME]
        return (options.unconscious_recovery if out else options.recovery) + profile.reinvigoration

    def round_ended(self, play: Play, actor: Actor, round_: int) -> None:
        was = self.value(actor)
        if change := -self._sheddable(play, actor, was, self._rate(actor, was)):
            play.cite(actor, "reinvigoration")
            ruling = play.decide(actor, "points.recovery")
            if not ruling.result:
                play.tell(actor, NOT_RECOVERED, ruling, round=round_)
                return
            points = min(was + change, self.options.maximum)
            play.tell(actor, RECOVERED, ruling, round=round_, change=change, points=points)
            self._gain(play, actor, change)

    def boundary(self, actor: Actor, stretch: Stretch) -> int:
        points = self.value(actor)
        to_shed = points - self.options.unconscious_at + 1
        if to_shed <= 0 or actor.combat or stretch.was:
            return stretch.seconds
        if (rate := self._rate(actor, points) * actor.cost_modifiers.of(NAME).recovery) <= 0:
            return stretch.seconds
        track: Track = actor.tracks[NAME]
        return max(1, ceil(to_shed / rate) * self.options.round_seconds - track.spare_seconds)

    def elapse(self, play: Play, actor: Actor, stretch: Stretch) -> None:
        if actor.combat or stretch.was:
            return
        track: Track = actor.tracks[NAME]
        rounds, track.spare_seconds = divmod(track.spare_seconds + stretch.seconds, self.options.round_seconds)
        # A blocked recovery is reported once for a rest, and not with each tick of the clock.
        if not actor.cost_modifiers.of(NAME).recovery and not (stretch.last and stretch.total >= Clock.TICK):
            return
        points = self.value(actor)
        due = points and rounds * max(0, self._rate(actor, points))
        if due and (relief := self._relief(play, actor, due)):
            play.cite(actor, "reinvigoration")
            play.tell(actor, RESTED, change=-relief, points=track.points)

    def remembers(self, actor: Actor) -> bool:
        track: Track = actor.tracks[NAME]
        return bool(track.points or track.seats) or track.gems is not None

    def joined_combat(self, actor: Actor) -> None:
        actor.tracks[NAME].charged_round = None

    def reset(self, play: Play, actor: Actor) -> None:
        track: Track = actor.tracks[NAME]
        track.charged_round = None
        _unseat(play, actor)
        if track.points and not self.options.carry_over and play.scaled(actor, -self.value(actor), NAME):
            ruling = play.decide(actor, "points.reset")
            if ruling.result:
                play.tell(actor, COMBAT_OVER, ruling, was=self.value(actor))
                track.points = 0
            else:
                play.tell(actor, KEPT, ruling, points=self.value(actor))


def _rounded(numerator: int, denominator: int) -> int:
    """Divides with no floating point, and rounds to the nearest whole number, with halves rounded up."""
    return (2 * numerator + denominator) // (2 * denominator)


def _skill(actor: Actor, path: str | None) -> int:
    profile: Profile = actor.profiles[NAME]
    if not path or not profile.paths:
        return profile.magic
    return next((skill for name, skill in profile.paths.items() if path_key(name) == path_key(path)), profile.magic)


def _members(play: Play, pool: str) -> list[tuple[Actor, Seat]]:
    members = [(actor, seat) for actor in play.everyone() for seat in actor.tracks[NAME].seats if seat.pool == pool]
    return sorted(members, key=lambda member: (member[1].slave or 0, member[0].id))


def _unseat(play: Play, actor: Actor) -> None:
    track: Track = actor.tracks[NAME]
    for seat in track.seats:
        play.tell(actor, LEFT, kind=KINDS[seat.kind])
    track.seats = ()


def _slaves(play: Play, pool: str) -> list[Actor]:
    """Returns the slaves who can share a cost. The fallen keep their seats, in case they are raised."""
    slaves = (actor for actor, seat in _members(play, pool) if seat.slave is not None)
    return [play.state.edit(actor.id) for actor in slaves if not actor.down and not play.is_dead(actor)]
