"""Small pieces of sentences."""

from winded_rules.fields import HOUR, MINUTE
from winded_rules.words.phrases import joined, say, say_if_known


def term(amount: float, label: str = "") -> str:
    """Writes one term of a sum, such as ` + 3 armor`, or nothing for zero."""
    if not amount:
        return ""
    signed = say(" {sign} {amount:g}", sign="-" if amount < 0 else "+", amount=abs(amount))
    return joined([signed, label], " ")


def choice_label(choice: str | int) -> str:
    """Labels one of a field's choices, such as `Restless sleep` for `restless_sleep`."""
    text = str(choice).replace("_", " ")
    return text if isinstance(choice, int) else say_if_known(text[:1].upper() + text[1:])


def counted(amount: float, unit: str) -> str:
    """Counts in English alone, as for the terminal. Anything that a browser shows needs `plural`."""
    return f"{amount:g} {unit}{'' if amount == 1 else 's'}"


def duration(seconds: float) -> str:
    """Writes a time such as `1 h 30 min`. Seconds are named only in less than a minute."""
    if 0 < seconds < MINUTE:
        return say("{seconds} s", seconds=round(seconds))
    hours, minutes = divmod(round(seconds / MINUTE), HOUR // MINUTE)
    if not minutes:
        return say("{hours:,} h", hours=hours)
    return (
        say("{hours:,} h {minutes} min", hours=hours, minutes=minutes)
        if hours
        else say("{minutes} min", minutes=minutes)
    )
