"""The events of a day on the road."""

from typing import Annotated, Literal

from msgspec import Meta

from winded_rules.errors import RefusedError
from winded_rules.events.base import Event, Namer, who
from winded_rules.fields import HOUR, MAX_ACTORS, ActorId, ActorIds, Id, Strict, WorldTime, about
from winded_rules.house.kinds import Circumstances
from winded_rules.words import duration, say

TravelPace = Literal["slow", "normal", "fast", "run"]
TravelChoice = Literal["go", "camp", "wait", "leave", "hour", "end", "roll", "roll_all", "stop"]
LONGEST_MARCH = 48
MarchHours = Annotated[float, about("Hours", ge=0.01, le=LONGEST_MARCH)]


class TravelPart(Strict, frozen=True):
    """Some of a day's travelers, who go their own way at the same time as the others."""

    actors: ActorIds
    hours: MarchHours
    pace: TravelPace = "normal"


class Travel(Event, frozen=True, tag="travel"):
    """Begins a day on the road, which runs until it halts or is over."""

    actors: ActorIds
    hours: MarchHours
    pace: Annotated[TravelPace, about("Pace")] = "normal"
    camp: Annotated[Literal["none", "sound", "restless"], about("Camp")] = "none"
    # Left out, the night is long enough for each watcher's sleep.
    night: Annotated[float, about("Night", ge=1, le=24)] | None = None
    watches: Annotated[tuple[ActorId, ...], Meta(max_length=24)] = ()
    # This gives each rider's mount. None stands for a mount or a wagon that Winded does not follow.
    riders: Annotated[dict[ActorId, ActorId | None], Meta(max_length=MAX_ACTORS)] = {}
    parts: Annotated[tuple[TravelPart, ...], Meta(max_length=10)] = ()
    # These are on from now. If this is left out, they stay as they are.
    circumstances: Circumstances | None = None
    # Whether the march halts when someone gains a penalty or cannot go on.
    halts: bool = True
    # The GM's own halt, so many hours into the march or the night.
    halt_after: Annotated[float, about("Halt after", ge=0, le=LONGEST_MARCH)] | None = None
    halt_in: Literal["march", "night"] = "march"
    unit: Literal["mi", "km"] = "mi"
    # Those of the party who do not travel rest for the day.
    party: ActorIds = ()
    # The world time at which the day begins. Without it, the day leaves the world clock alone.
    now: WorldTime | None = None

    def title(self, name: Namer) -> str:
        travelers, time = who(self.actors, name), duration(self.hours * HOUR)
        if self.camp == "none":
            return say("{who}: {time} of travel", who=travelers, time=time)
        return say("{who}: {time} of travel, and a camp", who=travelers, time=time)

    def check_new(self) -> None:
        apart = [key for part in self.parts for key in part.actors]
        mounts = {mount for mount in self.riders.values() if mount}
        if not self.actors:
            raise RefusedError(say("`actors` is empty, so there is nobody to travel."))
        if not mounts.issubset(self.actors):
            raise RefusedError(say("Someone rides a mount that does not travel (`riders`)."))
        for field, named in (("riders", self.riders), ("parts", apart), ("watches", self.watches)):
            if not set(self.actors).issuperset(named):
                raise RefusedError(say("`{field}` names someone who does not travel (`actors`).", field=field))
        if len(apart) > len(set(apart)):
            raise RefusedError(say("Nobody can be in two of the `parts`."))
        if not mounts.isdisjoint(self.riders):
            raise RefusedError(say("A mount cannot also be one of the `riders`."))
        part_of = {key: index for index, part in enumerate(self.parts) for key in part.actors}
        if any(mount and part_of.get(rider) != part_of.get(mount) for rider, mount in self.riders.items()):
            raise RefusedError(say("A rider and their mount must go in the same group (`parts`)."))
        self._check_halt()

    def _check_halt(self) -> None:
        if self.halt_after is None:
            return
        if self.halt_in == "night" and self.camp == "none":
            raise RefusedError(say("A halt in the night needs a `camp`."))
        longest = max((self.hours, *(part.hours for part in self.parts)))
        if self.halt_in == "march" and self.halt_after > longest:
            raise RefusedError(
                say("`halt_after` is past the end of the march, which takes {time}.", time=duration(longest * HOUR))
            )


class GoOn(Event, frozen=True, tag="go_on"):
    """Answers the halt of the day of travel."""

    choice: TravelChoice
    question: Id | None = None

    def title(self, name: Namer) -> str:
        return {
            "go": say("The day goes on"),
            "camp": say("The travelers camp here"),
            "wait": say("The travelers wait"),
            "leave": say("The travelers leave someone behind"),
            "hour": say("The travelers push on for an hour"),
            "end": say("The travelers push on to the end"),
            "roll": say("Winded rolls for the travelers"),
            "roll_all": say("Winded rolls for the travelers all day"),
            "stop": say("The day of travel ends here"),
        }[self.choice]
