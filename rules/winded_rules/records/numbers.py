"""What is stored of Winded's changes to a number on a sheet. Journals and session files hold it."""

from msgspec import Struct


class NumberChange(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # All that Winded has added to the number, less all that it has taken off.
    total: int = 0
    # These three are about a condition with levels, which house rules and stages give for as long as they hold:
    # how many levels they call for, how many of those were added, and how many the actor had besides.
    asked: int = 0
    given: int = 0
    floor: int = 0


NO_CHANGE = NumberChange()
