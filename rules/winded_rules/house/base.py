"""What every kind of house rule has: a sentence, a check, and the actors that it is for."""

from functools import cache, partial
from typing import Annotated, Any, ClassVar, Literal, Protocol

from msgspec import Meta, Struct, structs

from winded_rules.errors import RefusedError, unknown
from winded_rules.fields import Id, Strict, about
from winded_rules.house.terms import Terms, TrackTerms
from winded_rules.sheet import Sheet
from winded_rules.words import fold, folded, listed, say, template
from winded_rules.words.phrases import blanks_in

MAX_AMOUNT = 1_000
MAX_CHOSEN_ACTORS = 30

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_CHOSEN_ACTORS)]
# The words for each value that a blank may hold.
Choices = dict[Any, str]


class Subject(Protocol):
    """The part of an actor that says whether a house rule is for it."""

    id: str
    name: str
    sheet: Sheet


class Clause(Struct, frozen=True, omit_defaults=True):
    """An optional part of a sentence, which is said if its `field` is set. A field with no blank is a yes or no.

    It fills the blank `{if_FIELD}`, so that a translator can put it anywhere.
    """

    field: str
    text: str
    # What the form calls it. Without this, it is in the form whenever what it needs is, and may be left empty.
    offer: str = ""
    # The field of the clause that this one adds to.
    needs: str = ""
    # What it says instead in a rule that relieves.
    for_relief: str = ""


Clauses = tuple[Clause, ...]
CLAUSE_BLANK = "if_"


class Named(Struct, frozen=True):
    """The field that must hold one of the world's names, and the list that has them."""

    field: str
    among: Literal["items", "equipment", "statuses", "conditions"]


ONLY_FOR = (
    Clause("only", template(", for {only} only"), say("Only for player characters or NPCs")),
    Clause("actors", template(", only for {actors}"), say("Only for chosen actors")),
)


class BaseRule(Strict, frozen=True, kw_only=True, tag_field="kind"):
    # What the list of kinds calls it.
    label: ClassVar[str]
    # In its template, `{rule}` is the rule set's unit, and `{direction}` is the sign of the amount.
    wording: ClassVar[str]
    own_clauses: ClassVar[Clauses] = ()
    named: ClassVar[Named | None] = None

    only: Annotated[Literal["players", "npcs"] | None, about("Whom it is for")] = None
    actors: Annotated[Names, about("Actors")] = ()
    # The ids of those `actors`, which hold if they are renamed. A typed file needs none.
    actor_ids: Annotated[tuple[Id, ...], Meta(max_length=MAX_CHOSEN_ACTORS)] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles only the fields that were given, so that a slow job's copy has the same JSON and the same `key`.

        msgspec leaves a field out of JSON only if it holds the default object itself, and not an equal copy.
        """
        defaults = _defaults(type(self))
        given = {name: value for name, value in structs.asdict(self).items() if value is not defaults[name]}
        return partial(type(self), **given), ()

    @classmethod
    def clauses(cls, track: TrackTerms | None) -> Clauses:
        """Returns every clause that makes sense for that track."""
        return (*cls.own_clauses, *ONLY_FOR)

    @classmethod
    def form_words(cls) -> dict[str, str]:
        """Returns what its form has in those blanks that are not simply a field."""
        return {}

    @classmethod
    def choices(cls, terms: Terms, track: TrackTerms | None) -> dict[str, Choices]:
        """The blanks that are filled from a list."""
        return {"only": {"players": say("player characters"), "npcs": say("NPCs")}}

    @property
    def rule_set(self) -> str | None:
        return getattr(self, "rule", None)

    @property
    def profile_field(self) -> str | None:
        return getattr(self, "field", None)

    @property
    def relieves(self) -> bool:
        return False

    @property
    def is_forecast(self) -> bool:
        """Whether the forecast's fights and march can show what it does."""
        return True

    def circumstances(self) -> tuple[str, ...]:
        """The circumstances that it names, each of which gets a switch."""
        return ()

    def is_for(self, actor: Subject) -> bool:
        if self.only and actor.sheet.player != (self.only == "players"):
            return False
        if self.actor_ids:
            # An unlinked token's id ends in that of the actor which it was made from.
            return any(actor.id == key or actor.id.endswith(f".{key}") for key in self.actor_ids)
        return not self.actors or actor.id in self.actors or fold(actor.name) in folded(self.actors)

    def is_idle(self, terms: Terms) -> bool:
        """Whether it is about a rule set that is off."""
        return self.rule_set is not None and not terms.track(self.rule_set).is_on

    def sentence(self, terms: Terms) -> str:
        """The same words serve its form, the list of house rules and History."""
        if self not in terms.sentences:
            track = terms.track(self.rule_set) if self.rule_set else None
            clauses = {CLAUSE_BLANK + clause.field: clause for clause in self.clauses(track)}
            terms.sentences[self] = self._said(self.wording, clauses, self.words(terms, track))
        return terms.sentences[self]

    def _said(self, text: str, clauses: dict[str, Clause], words: dict[str, Any]) -> str:
        values = {blank: words.get(blank, "") for blank in blanks_in(text)}
        for blank in values:
            if (clause := clauses.get(blank)) and getattr(self, clause.field) != _defaults(type(self))[clause.field]:
                values[blank] = self._said((self.relieves and clause.for_relief) or clause.text, clauses, words)
        return say(text, **values)

    def words(self, terms: Terms, track: TrackTerms | None) -> dict[str, Any]:
        """What stands in each blank."""
        words = structs.asdict(self)
        for name, choices in self.choices(terms, track).items():
            if name in words:
                words[name] = choices.get(words[name], words[name])
        return words | {"actors": listed(self.actors, conjunction=True), "rule": track and track.unit}

    def topic(self) -> tuple[Any, ...]:
        """Two house rules with the same topic are one too many. An amount is no part of it."""
        values = structs.asdict(self) | {"amount": None, "identifier": None}
        return type(self), *(fold(value) if isinstance(value, str) else value for value in values.values())

    def check(self, terms: Terms, where: str) -> None:
        """Refuses a house rule that can never match, or that asks for more than its track holds."""
        if self.rule_set is not None and self.rule_set not in terms.tracks:
            raise unknown(say("rule set in `{where}.rule`:", where=where), self.rule_set, terms.tracks)
        if self.named:
            check_name(getattr(self, self.named.field), f"{where}.{self.named.field}")
        for name in () if self.actor_ids else self.actors:
            check_name(name, f"{where}.actors")
        if self.actor_ids and len(self.actor_ids) != len(self.actors):
            raise RefusedError(
                say("`{where}.actor_ids` must have one id for each of `{where}.actors`, or none.", where=where)
            )
        if getattr(self, "amount", None) == 0:
            raise RefusedError(say("`{where}.amount` is 0, so the rule would do nothing.", where=where))


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {field.name: field.default for field in structs.fields(kind)}


def check_name(name: str, where: str) -> None:
    if any(char < " " for char in name):
        raise RefusedError(say("`{where}` has a line break or another control character in it.", where=where))
    if not fold(name):
        raise RefusedError(say("`{where}` needs a name with a letter or a digit in it.", where=where))


def check_fits(size: int, track: TrackTerms, where: str) -> None:
    if size > track.top and not track.top_varies:
        raise RefusedError(
            say(
                "`{where}` is {size}, but the track of {label} ends at {top}.",
                where=where,
                size=size,
                label=track.label,
                top=track.top,
            )
        )
