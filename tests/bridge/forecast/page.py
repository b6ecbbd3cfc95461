"""Reads the forecast's page as a GM does."""

import re
from html import unescape

TRIALS = ("short", "long", "march")


def words(markup):
    return " ".join(unescape(re.sub("<[^>]*>", " ", markup)).replace("\N{MINUS SIGN}", "-").split())


def at_worst(page, name, trial):
    """What the table at the top says: for the rules in force, then for those being edited."""
    glance = page.split('class="glance"')[1].split("</table>")[0]
    body = next(each for each in glance.split("<tbody>") if f"<bdi>{name}</bdi>" in each)
    rows = [re.findall("<td.*?</td>", row, re.DOTALL) for row in body.split("<tr")[1:]]
    return [words(cells[TRIALS.index(trial)]) for cells in rows]


def card(page, name, trial):
    part = page.split(f'<div class="trial {trial}">')[1]
    return part.split(f"<bdi>{name}</bdi>")[1].split("</section>")[0]


def by_round(page, name, trial, label, side=0):
    """One row of a hero's table. An empty cell is ''."""
    row = next(row for row in card(page, name, trial).split("<tr") if re.match(f"[^>]*><th>{label}", row))
    cells = re.findall(rf'class="run{side}"[^>]*>(.*?)</(?:span|i)>', row)
    return [words(cell).replace("\N{MIDDLE DOT}", "") for cell in cells]
