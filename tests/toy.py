"""Jitters, a toy fourth rule set: all that the core, replay and the sidebar know of it is in this file.

`python -m tests.toy <arguments>` runs `winded` with it registered.
"""

import os
from importlib import import_module
from pathlib import Path
from typing import Annotated, ClassVar

from msgspec import Struct

from winded_bridge.cli import main
from winded_rules.events import ActorEvent
from winded_rules.fields import Strict, about
from winded_rules.notices import Sentence
from winded_rules.ruleset import Control, Effect, Meter, Preset, RuleSet, Stage
from winded_rules.sets import RULE_SETS
from winded_rules.words import counted

NAME = "jitters"
MAXIMUM = 12


class Options(Strict, frozen=True):
    shaky_at: Annotated[int, about("Shaky at", "Jitters that cost 1 on attacks.", ge=1, le=MAXIMUM)] = 6


class Profile(Strict, frozen=True):
    tolerance: Annotated[int, about("Tolerance", "Taken off each coffee's jitters.", ge=0, le=MAXIMUM)] = 0


class Track(Struct, omit_defaults=True):
    jitters: int = 0


class Coffee(ActorEvent, frozen=True, tag="coffee"):
    cups: Annotated[int, about("Cups", ge=1, le=10)] = 1

    def title(self, name):
        return f"{name(self.actor)} drinks {counted(self.cups, 'cup')} of coffee"


CHANGED = Sentence("jitters.changed", "{why}: jitters {was} → {now}")


class Jitters(RuleSet[Options]):
    """Each cup adds 2 and each attack 1. The end of a round takes 1 away."""

    name = key = NAME
    label = "Coffee jitters"
    options_type, profile_type, track_type = Options, Profile, Track
    presets: ClassVar = {"published": Preset("Coffee and attacks bring jitters: -1 to hit from 6.")}
    events = (Coffee,)
    controls = (Control("Drink coffee", Coffee, ("cups",)),)

    def derive(self, sheet):
        return Profile()

    def value(self, actor):
        return actor.tracks[NAME].jitters

    def effect(self, actor):
        return Effect(attack=-1) if self._is_shaky(actor) else Effect()

    def meter(self, actor):
        stages = (Stage(self.options.shaky_at, "Shaky"),)
        return Meter(NAME, self.label, self.value(actor), MAXIMUM, stages, "Shaky" if self._is_shaky(actor) else "Calm")

    def strain(self, play, actor, event):
        self._add(play, actor, event.amount, "Strain")

    def set(self, play, actor, event):
        self._add(play, actor, event.value - self.value(actor), "Set by the GM")

    def on_coffee(self, play, actor, event):
        self._add(play, actor, max(0, 2 * event.cups - actor.profiles[NAME].tolerance), "Coffee")

    def on_attack(self, play, actor, event):
        self._add(play, actor, play.scaled(actor, 1), "Excitement")

    def round_ended(self, play, actor, round_):
        self._add(play, actor, play.scaled(actor, -1), "A deep breath")

    def _is_shaky(self, actor):
        return self.value(actor) >= self.options.shaky_at

    def _add(self, play, actor, amount, why):
        was = self.value(actor)
        now = actor.tracks[NAME].jitters = max(0, min(MAXIMUM, was + amount))
        if now != was:
            play.tell(actor, CHANGED, why=why, was=was, now=now)


def register():
    """For the rest of this process. Importing this file registers nothing."""
    if Jitters not in RULE_SETS:
        RULE_SETS.append(Jitters)


if __name__ == "__main__":
    # A slow job's process imports the rule set by its module's name, which must not be `__main__`.
    os.environ["PYTHONPATH"] = str(Path(__file__).parent.parent)
    import_module("tests.toy").register()
    main(prog_name="winded")
