"""A table with one track of the GM's own, which nothing but house rules moves."""

from tests.rules.table import Table

POOL = "own_stamina"


def pool(*rows, counts="up", **table):
    own = [{"rule": POOL} | row if "amount" in row else row for row in rows]
    return Table(POOL, rows=own, **table, **{POOL: {"label": "Stamina", "counts": counts, "maximum": 100}})


def when(happens, amount=1, **fields):
    return {"kind": "when", "happens": happens, "amount": amount, **fields}


def hourly(every=1, activity="exertion", amount=1, **fields):
    return {"kind": "hours", "every": every, "activity": activity, "amount": amount, **fields}


def spent(table, actor="hero"):
    return table[actor]["tracks"][0]["value"]


def rest(table, *actors, long=True, **fields):
    """A rest that is taken on the sheet."""
    activity, hours = ("sleep", 8) if long else ("rest", 1)
    return table.send("take_time", actors=actors, activity=activity, hours=hours, from_sheet=True, **fields)
