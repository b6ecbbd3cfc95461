"""What the house rules that add or remove fatigue have in common. `core/house_costs.py` carries them out."""

from hashlib import blake2b
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from winded_rules.errors import RefusedError
from winded_rules.fields import Id, about
from winded_rules.house.base import MAX_AMOUNT, ONLY_FOR, BaseRule, Choices, Clause, Clauses, check_fits
from winded_rules.house.terms import Terms, TrackTerms
from winded_rules.sheet import Sheet
from winded_rules.words import encode, say, template

MAX_DC = 100

# A negative amount relieves, and `all` removes all that the actor has.
Amount = Annotated[int, about("Amount", ge=-MAX_AMOUNT, le=MAX_AMOUNT)] | Literal["all"]
Rise = Annotated[int, Meta(ge=0, le=MAX_DC)]


class Occasion(Struct, frozen=True):
    """Something that has just happened to an actor. Overrulings depend on its `key`: never reword one."""

    key: str
    # What was used: its name and its game system's identifier, both folded.
    item: frozenset[str] = frozenset()
    spell_level: int = 0


LASTING = Clause("lasting", template(" of the lasting kind"), say("Of the lasting kind"))
AFTER_FIGHT = Clause("after_fight", template(" once the fight ends"), say("Not until the fight ends"))
SAVE = (
    Clause(
        "save",
        template(", unless it passes {save}{if_dc}{if_dc_per_level}{if_dc_per_repeat}"),
        say("With a save"),
        for_relief=template(", if it passes {save}{if_dc}{if_dc_per_level}{if_dc_per_repeat}"),
    ),
    Clause("dc", template(" at DC {dc}"), needs="save"),
    Clause(
        "dc_per_level", template(" plus {dc_per_level} times its {rule}"), say("The DC rises with the fatigue"), "save"
    ),
    Clause(
        "dc_per_repeat",
        template(" plus {dc_per_repeat} for each earlier time since its last long rest"),
        say("The DC rises each time"),
        "save",
    ),
)
ALL = say("all")
Verbs = tuple[tuple[str, str], tuple[str, str]]


class CostRule(BaseRule, frozen=True, kw_only=True):
    """Its wording has `{direction} {amount} {rule}`, such as `costs 5 fatigue points`."""

    # The words for adding and for removing: on a track that counts up, and on one that counts down.
    verbs: ClassVar[Verbs] = ((say("costs"), say("removes")), (say("costs"), say("restores")))
    own_clauses: ClassVar[Clauses] = (AFTER_FIGHT,)

    rule: Id
    amount: Amount
    lasting: Annotated[bool, about("Lasting")] = False
    after_fight: bool = False
    # Winded or the player rolls a `con` save. For one that is `called`, the GM says whether it passed.
    save: Annotated[Literal["con", "called"] | None, about("Save")] = None
    dc: Annotated[Annotated[int, Meta(ge=1, le=MAX_DC)] | None, about("DC")] = None
    dc_per_level: Annotated[Rise, about("Rise with the fatigue")] = 0
    dc_per_repeat: Annotated[Rise, about("Rise each time")] = 0

    @classmethod
    def clauses(cls, track: TrackTerms | None) -> Clauses:
        lasting = (LASTING,) if track and track.has_lasting else ()
        return (*cls.own_clauses, *lasting, *SAVE, *ONLY_FOR)

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        add, remove = cls.verbs[bool(track and track.counts_down)]
        return super().choices(terms, track) | {
            "direction": {"add": add, "remove": remove, "all": say("{remove} all", remove=remove)},
            "save": {"con": say("a CON save"), "called": say("a roll that the GM calls")},
        }

    @property
    def occasion(self) -> str:
        """The key of the occasions that may set it off."""
        raise NotImplementedError

    def times(self, occasion: Occasion, sheet: Sheet) -> int:
        """How many times its amount is due on one of those occasions."""
        return 1

    @property
    def relieves(self) -> bool:
        return self.amount == "all" or self.amount < 0

    @property
    def free_seconds(self) -> int:
        """How much time after a long rest does not count towards it."""
        return 0

    def key(self) -> str:
        """Names what an actor has counted towards it, whatever other house rules come and go."""
        return blake2b(encode(self), digest_size=6).hexdigest()

    def words(self, terms: Terms, track: TrackTerms | None) -> dict[str, Any]:
        add, remove = self.verbs[bool(track and track.counts_down)]
        amount = ALL if self.amount == "all" else abs(self.amount)
        return super().words(terms, track) | {"direction": remove if self.relieves else add, "amount": amount}

    def check(self, terms: Terms, where: str) -> None:
        super().check(terms, where)
        track = terms.tracks[self.rule]
        if self.lasting and not track.has_lasting:
            raise RefusedError(say("`{where}.lasting`: {label} has no lasting kind.", where=where, label=track.label))
        if self.amount != "all":
            check_fits(abs(self.amount), track, f"{where}.amount")
        rises = self.dc_per_level or self.dc_per_repeat
        if self.save is None and (self.dc or rises):
            raise RefusedError(say("A DC needs a save (`{where}.save`).", where=where))
        if self.dc is None and (self.save == "con" or rises):
            raise RefusedError(
                say(
                    "Fill in the DC (`{where}.dc`). Only a roll that the GM calls, and that does not rise, needs none.",
                    where=where,
                )
            )
