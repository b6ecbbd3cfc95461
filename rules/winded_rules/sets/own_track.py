"""A GM's own track. Its shape is data in the options, and all its costs and recovery are house rules.

The value is always the fatigue, from 0 up. A track that counts down shows what is left of its maximum instead.
"""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, Meta, Struct

from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.events import Set, Strain
from winded_rules.fields import Strict, about
from winded_rules.notices import Sentence
from winded_rules.play import Play
from winded_rules.ruleset import Effect, Meter, RuleSet, Stage
from winded_rules.sets.starting_points import STARTING_POINTS
from winded_rules.sheet import Sheet
from winded_rules.words import fold, listed, say, status_name, template

MAX_VALUE = 1_000
MAX_STAGES = 20

Label = Annotated[str, Meta(min_length=1, max_length=60)]
NumberName = Annotated[str, Meta(max_length=200)]
# An adapter's own name for a number, or a data path.
NUMBER_NAME = re.compile(r"[a-z][a-z_]*|system(\.\w[\w-]*)+", re.ASCII)
Penalty = Annotated[int, Meta(ge=-100, le=0)]

CHANGED = Sentence("own.changed", "{label}: {was} → {now}")
WAS_SET = Sentence("own.set", "Set by the GM: {label} {was} → {now}")


def _drawn_as(widget: str) -> Meta:
    return Meta(extra_json_schema={"format": widget})


class TrackStage(Strict, frozen=True):
    """A stage holds from `at` until the next one. Its penalties replace those of the stages before it."""

    name: Annotated[Label, about("Stage")]
    at: Annotated[int, about("From", "On a track that counts down, how much is left.", ge=0, le=MAX_VALUE)]
    attack: Annotated[Penalty, about("Attack")] = 0
    defense: Annotated[Penalty, about("AC")] = 0
    rolls: Annotated[Penalty, about("All rolls")] = 0
    speed: Annotated[Penalty, about("Speed", "In feet.")] = 0
    speed_factor: Annotated[float, about("Speed factor", ge=0, le=1)] = 1
    status: Annotated[Literal["none", "incapacitated", "unconscious", "dead"], about("Leaves them")] = "none"
    conditions: Annotated[tuple[Label, ...], about("Conditions", max_length=10), _drawn_as("condition_list")] = ()

    def effect(self) -> Effect:
        statuses = () if self.status == "none" else (self.status,)
        return Effect(self.attack, self.defense, self.rolls, self.speed, self.speed_factor, statuses, self.conditions)

    def __str__(self) -> str:
        amounts = {
            template("attack {amount}"): self.attack,
            template("AC {amount}"): self.defense,
            template("all rolls {amount}"): self.rolls,
            template("speed {amount}"): self.speed,
        }
        words = [say(text, amount=amount) for text, amount in amounts.items() if amount]
        words += [say("speed times {factor:g}", factor=self.speed_factor)] * (self.speed_factor != 1)
        words += map(status_name, (*self.effect().statuses, *self.conditions))
        stage = say("{stage} at {at}", stage=self.name, at=self.at)
        return say("{stage} ({penalties})", stage=stage, penalties=listed(words)) if words else stage


class Options(Strict, frozen=True):
    label: Annotated[Label, about("Name")]
    counts: Annotated[
        Literal["up", "down"],
        about(
            "Counts",
            "Up from 0, or down from its maximum.",
            extra_json_schema={"labels": (template("Upward"), template("Downward"))},
        ),
    ] = "up"
    maximum: Annotated[int, about("Maximum", ge=1, le=MAX_VALUE)] = 10
    maximum_from: Annotated[
        NumberName,
        about("Maximum from the sheet", "An actor whose sheet lacks this number has the maximum above."),
        _drawn_as("any_number"),
    ] = ""
    number: Annotated[
        NumberName,
        about("Number on the sheet", "If this is empty, Winded keeps the track."),
        _drawn_as("stored_number"),
    ] = ""
    stages: Annotated[
        tuple[TrackStage, ...],
        about(
            "Stages",
            "Each holds until the next, and its penalties replace those before it. Penalties are negative, such as -2,"
            " and speed is in feet. On a track that counts down, “From” is how much is left.",
            max_length=MAX_STAGES,
            extra_json_schema={"names": "conditions"},
        ),
    ] = ()


class Profile(Strict, frozen=True):
    pass


class Track(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    fatigue: Annotated[int, Meta(ge=0, le=MAX_VALUE)] = 0


class OwnTrack(RuleSet[Options]):
    name = key = "own"
    purpose = say("your own track")
    is_family = True
    starting_points = STARTING_POINTS
    options_type, profile_type, track_type = Options, Profile, Track
    presets: ClassVar = {}

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.label, self.number = options.label, options.number or None
        self.counts_down = options.counts == "down"
        self._stages = sorted(options.stages, key=lambda stage: stage.at, reverse=self.counts_down)

    def check_options(self) -> None:
        options, places = self.options, [stage.at for stage in self._stages]
        for name in (options.label, *(stage.name for stage in self._stages)):
            if not fold(name) or any(char < " " for char in name):
                raise RefusedError(
                    say("A track and each of its stages need a name with a letter or a digit, on one line.")
                )
        for name in self.sheet_numbers():
            if not NUMBER_NAME.fullmatch(name):
                raise RefusedError(
                    say("“{name}” is no number on a sheet. A path looks like system.fatigue.value.", name=name)
                )
        if options.number and options.number == options.maximum_from:
            raise RefusedError(
                say("{label} cannot be its own maximum. Choose two different numbers.", label=self.label)
            )
        top = MAX_VALUE if options.maximum_from else options.maximum
        low, high = (0, top - 1) if self.counts_down else (1, top)
        for stage in self._stages:
            if not low <= stage.at <= high:
                named = {"label": self.label, "stage": stage.name}
                raise RefusedError(
                    say("{label}'s stage “{stage}” must begin at {low} to {high}.", **named, low=low, high=high)
                )
            if places.count(stage.at) > 1:
                raise RefusedError(
                    say("{label} has two stages at {at}. Keep one of them.", label=self.label, at=stage.at)
                )

    def sheet_numbers(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.options.number, self.options.maximum_from)))

    def derive(self, sheet: Sheet) -> Profile:
        return Profile()

    def _maximum(self, actor: Actor) -> int:
        on_sheet = actor.sheet.numbers.get(self.options.maximum_from)
        return max(1, min(on_sheet.value, MAX_VALUE)) if on_sheet else self.options.maximum

    def _shown(self, actor: Actor, fatigue: int) -> int:
        """Turns fatigue into the number that people see, and that number back into fatigue."""
        return self._maximum(actor) - fatigue if self.counts_down else fatigue

    def whole_value(self, actor: Actor) -> int:
        if self.number:
            return self._shown(actor, actor.signed_number(self.number, self._shown(actor, 0)))
        track: Track = actor.tracks[self.name]
        return min(track.fatigue, self._maximum(actor))

    def value(self, actor: Actor) -> int:
        return max(0, min(self.whole_value(actor), self._maximum(actor)))

    def _reachable(self, actor: Actor) -> list[tuple[int, TrackStage]]:
        """The stages in order, each with the fatigue at which it begins. A rested actor is in none of them."""
        starts = ((max(1, self._shown(actor, stage.at)), stage) for stage in self._stages)
        return [(start, stage) for start, stage in starts if start <= self._maximum(actor)]

    def _stage(self, actor: Actor) -> TrackStage | None:
        value = self.value(actor)
        return next((stage for start, stage in reversed(self._reachable(actor)) if start <= value), None)

    def effect(self, actor: Actor) -> Effect:
        return stage.effect() if (stage := self._stage(actor)) else Effect()

    def meter(self, actor: Actor) -> Meter:
        value, stage, stages = self.value(actor), self._stage(actor), self._reachable(actor)
        later = ((each.name, self._shown(actor, start)) for start, each in stages if start > value)
        ahead = next((say("{stage} at {at}", stage=name, at=at) for name, at in later), "")
        return Meter(
            self.name,
            self.label,
            value,
            self._maximum(actor),
            tuple(Stage(start, each.name) for start, each in stages),
            stage.name if stage else say("Fine"),
            ahead,
            left=self._shown(actor, value) if self.counts_down else UNSET,
        )

    def strain(self, play: Play, actor: Actor, event: Strain) -> None:
        # A number that the game has put past an end of the track can only come back towards it.
        was = self.whole_value(actor)
        self._move(play, actor, max(min(0, was), min(was + event.amount, max(was, self._maximum(actor)))), CHANGED)

    def set(self, play: Play, actor: Actor, event: Set) -> None:
        self._move(play, actor, max(0, min(event.value, self._maximum(actor))), WAS_SET)

    def _move(self, play: Play, actor: Actor, fatigue: int, sentence: Sentence) -> None:
        was, now = self._shown(actor, self.whole_value(actor)), self._shown(actor, fatigue)
        if self.number:
            actor.change_number(self.number, now - was, self._shown(actor, 0))
        else:
            actor.tracks[self.name].fatigue = fatigue
        play.tell(actor, sentence, label=self.label, was=was, now=now)
