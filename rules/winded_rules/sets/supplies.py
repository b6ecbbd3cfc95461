"""How much food and water an actor has, by the GM's word. Winded counts no rations."""

from collections.abc import Iterator
from typing import Annotated, Literal

from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.events import Event, Namer, who
from winded_rules.fields import ActorIds, about
from winded_rules.play import Play
from winded_rules.ruleset import Control
from winded_rules.words import listed, say

Supply = Literal["enough", "short", "none"]
Need = Literal["food", "water"]
WORDS: dict[Need, dict[Supply, str]] = {
    "food": {"enough": say("enough food"), "short": say("too little food"), "none": say("no food")},
    "water": {"enough": say("enough water"), "short": say("too little water"), "none": say("no water")},
}


class Supplies(Event, frozen=True, tag="supplies"):
    """Says what these actors eat and drink from now on. A field that is left out stays as it was."""

    actors: ActorIds
    food: Annotated[Supply | None, about("Food")] = None
    water: Annotated[Supply | None, about("Water")] = None

    def words(self) -> str:
        given: dict[Need, Supply | None] = {"food": self.food, "water": self.water}
        return listed((WORDS[need][supply] for need, supply in given.items() if supply), conjunction=True)

    def title(self, name: Namer) -> str:
        return say("{who}: {supplies}", who=who(self.actors, name), supplies=self.words())

    def check_new(self) -> None:
        if not (self.food or self.water):
            raise RefusedError(say("Give `food`, `water` or both."))
        if not self.actors:
            raise RefusedError(say("`actors` is empty, so there is nobody to eat or drink."))


CONTROL = Control(say("Food and water"), Supplies, ("food", "water"))


def eaters(play: Play, event: Supplies) -> Iterator[Actor]:
    return (actor for actor in map(play.state.edit, dict.fromkeys(event.actors)) if not actor.exempt)
