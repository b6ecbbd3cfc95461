"""Events that say who there is, and which rules are in force."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from winded_rules.events.base import ActorEvent, Event, Namer
from winded_rules.fields import Id, Text
from winded_rules.house.base import Name
from winded_rules.house.kinds import Circumstances, HouseRules
from winded_rules.sheet import Sheet
from winded_rules.words import say, say_if_known

# Why the bridge took up a save. With `chosen`, the GM went back to a campaign that had been set aside.
AdoptionCause = Literal["elsewhere", "restored", "copied", "chosen"]


class UpdateActor(ActorEvent, frozen=True, tag="actor"):
    """A field that is left out keeps what the actor had; one that is given replaces it whole."""

    undoable = False
    is_bookkeeping = True

    name: Text | None = None
    sheet: Sheet | None = None
    profile: dict[str, Any] | None = None

    def title(self, name: Namer) -> str:
        return (
            say("{actor}'s sheet is read", actor=name(self.actor))
            if self.profile is None
            else say("{actor}'s profile is set", actor=name(self.actor))
        )


class Forget(ActorEvent, frozen=True, tag="forget"):
    undoable = False
    is_bookkeeping = True

    def title(self, name: Namer) -> str:
        return say("{actor} is deleted", actor=name(self.actor))


class SetOptions(Event, frozen=True, tag="options"):
    """Replaces all house rules: `options` go on top of the preset, which goes on top of the defaults."""

    undoable = False
    is_bookkeeping = True

    rules: Annotated[tuple[Id, ...], Meta(max_length=100)]
    options: dict[str, dict[str, Any]] = {}
    preset: Id = "published"
    # Left out, these two stay as they are.
    rows: HouseRules | None = None
    circumstances: Circumstances | None = None

    def title(self, name: Namer) -> str:
        return say("Rules in force")


class Adopt(Event, frozen=True, tag="adopt"):
    """Says why a session begins from a save. It changes nothing, as the session's header holds the saved state."""

    undoable = False
    is_bookkeeping = True

    cause: AdoptionCause

    def title(self, name: Namer) -> str:
        return {
            "elsewhere": say("The campaign is taken up from the world's save"),
            "restored": say("The campaign goes back to the save in a restored world"),
            "copied": say("The campaign is taken up from the world that this one is a copy of"),
            "chosen": say("The GM takes up the campaign that was set aside"),
        }[self.cause]


class Circumstance(Event, frozen=True, tag="circumstance"):
    """Switches something that a house rule names, such as heat, on or off for everyone."""

    is_bookkeeping = True

    name: Name
    on: bool = True

    def title(self, name: Namer) -> str:
        return (
            say("{name} is switched on", name=say_if_known(self.name))
            if self.on
            else say("{name} is switched off", name=say_if_known(self.name))
        )
