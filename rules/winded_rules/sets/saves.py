"""A CON save as the sheet would roll it, for any rule set or house rule.

A save may have to wait for its player, so it has two halves: `con_save` begins it, and `from_waiting` finishes it.
"""

from functools import partial
from typing import Annotated

from msgspec import Struct

from winded_rules.actor import Actor
from winded_rules.d20 import PLAIN, SaveDice, Throw, throw
from winded_rules.fields import Bonus, about
from winded_rules.notices import Ruling
from winded_rules.play import Play
from winded_rules.records.waiting import SaveRequest, WaitingRoll
from winded_rules.words import joined, say, term

# Each rule set that makes CON saves has this field in its profile, so the GM sets it once for all of them.
ConSave = Annotated[Bonus, about("CON save", "Added to the d20.")]


class Save(Struct, frozen=True):
    """A save that has its result. Pass the `ruling` to `Play.tell`, so that the GM can overrule it."""

    ruling: Ruling
    die: int | Throw
    bonus: float
    penalty: float
    dc: int

    @property
    def passed(self) -> bool:
        return self.ruling.result

    def sum(self, exhaustion: float = 0) -> str:
        """Puts the roll in words. `exhaustion` is the part of the bonus to name as that."""
        if self.ruling.supplied:
            return say("of {total:g}, rolled at the table,", total=self.ruling.total)
        penalties = term(exhaustion, say("for exhaustion")), term(self.penalty, say("for tiredness"))
        return joined((str(self.die), term(self.bonus - exhaustion), *penalties), "")


def _request_text(dc: float, disadvantage: bool, occasion: str) -> str:
    """Says what a player is asked to roll."""
    if disadvantage:
        return say("CON save against {dc:g}, with disadvantage ({occasion})", dc=dc, occasion=occasion)
    return say("CON save against {dc:g} ({occasion})", dc=dc, occasion=occasion)


def con_save(play: Play, actor: Actor, request: SaveRequest) -> Save | None:
    """Rolls the save, or returns None if it now waits for the player. Any roll that waited before is made first."""
    play.settle(actor)
    roll = waiting_roll(play, actor, request)
    if actor.sheet.own_dice and request.may_wait and play.ask(actor, request.purpose, roll, request.again_in):
        return None
    return from_waiting(roll, play.check(actor, request.purpose, roll.dice[0] + roll.bonus + roll.penalty, request.dc))


def waiting_roll(play: Play, actor: Actor, request: SaveRequest) -> WaitingRoll:
    """Returns the save as it stands now, with Winded's own die."""
    # A bonus that the GM has typed in replaces all that the sheet says of the save.
    typed = "con_save" in actor.overrides
    dice, own_bonus = PLAIN if typed else actor.sheet.con_save_dice, _bonus(actor)
    # The host system knows nothing of a bonus that the GM or a house rule has changed.
    host = None if typed or own_bonus != actor.sheet.con_save else "con_save"
    dice, bonus = play.adjust_save(actor, dice, own_bonus, from_sheet=not typed)
    dice = dice.with_disadvantage() if request.disadvantage else dice
    thrown = throw(dice, partial(play.roll, actor, request.dice_purpose or request.purpose))
    shown = None if dice == PLAIN else thrown
    play.cite(actor, "con_save")
    is_hindered = _is_hindered(actor, dice, request)
    text = _request_text(request.dc, is_hindered, request.words) if actor.sheet.own_dice else ""
    return WaitingRoll(
        request.rule,
        request.why,
        text,
        dice=(thrown.total,),
        sides=20,
        bonus=bonus,
        penalty=play.rolls_modifier(actor),
        difficulty=request.dc,
        host=host,
        thrown=shown,
        disadvantage=is_hindered,
        stake=request.stake,
    )


def from_waiting(waiting: WaitingRoll, ruling: Ruling) -> Save:
    return Save(ruling, waiting.thrown or waiting.dice[0], waiting.bonus, waiting.penalty, int(waiting.difficulty))


def _bonus(actor: Actor) -> float:
    """The profile's number has the GM's changes and the house rules' in it."""
    bonuses: list[float] = [each.con_save for each in actor.profiles.values() if hasattr(each, "con_save")]
    return bonuses[0] if bonuses else actor.sheet.con_save


def _is_hindered(actor: Actor, dice: SaveDice, request: SaveRequest) -> bool:
    """Returns whether the player's roll must be told of a disadvantage, as their sheet does not show it."""
    shown = actor.sheet.con_save_dice.mode
    # A sheet on which the two cancel out rolls one die, and one more cause would wrongly tip it.
    return shown != "both" and (request.disadvantage or (dice.mode == "disadvantage" and shown != "disadvantage"))
