"""How much food and water an actor has, by the GM's word. Winded counts no rations."""

from collections.abc import Iterator
from typing import Annotated, Literal

from winded_rules.actor import Actor
from winded_rules.errors import RefusedError
from winded_rules.events import Event, Namer, who
from winded_rules.fields import ActorIds, about
from winded_rules.play import Play
from winded_rules.ruleset import Control

Supply = Literal["enough", "short", "none"]
_AMOUNTS: dict[Supply, str] = {"enough": "enough", "short": "too little", "none": "no"}


def in_words(supply: Supply, what: str) -> str:
    return f"{_AMOUNTS[supply]} {what}"


class Supplies(Event, frozen=True, tag="supplies"):
    """Says what these actors eat and drink from now on. A field that is left out stays as it was."""

    actors: ActorIds
    food: Annotated[Supply | None, about("Food")] = None
    water: Annotated[Supply | None, about("Water")] = None

    def words(self) -> str:
        given = ((self.food, "food"), (self.water, "water"))
        return " and ".join(in_words(supply, what) for supply, what in given if supply)

    def title(self, name: Namer) -> str:
        return f"{who(self.actors, name)}: {self.words()}"

    def check_new(self) -> None:
        if not (self.food or self.water):
            raise RefusedError("Give `food`, `water` or both.")
        if not self.actors:
            raise RefusedError("`actors` is empty, so there is nobody to eat or drink.")


CONTROL = Control("Food and water", Supplies, ("food", "water"))


def eaters(play: Play, event: Supplies) -> Iterator[Actor]:
    return (actor for actor in map(play.state.edit, dict.fromkeys(event.actors)) if not actor.exempt)
