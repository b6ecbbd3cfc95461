"""The benchmarks' output: a Markdown table, and the machine that it came from."""

import os
import platform
import re
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil

MIB = 2**20


def as_time(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.999 else f"{seconds:.2f} s"


def as_size(size):
    return f"{size / MIB:.3g} MiB" if size >= MIB else f"{size / 1024:.3g} KiB"


def as_count(count):
    return f"{count:.3g}"


class Figure(NamedTuple):
    """One row. Its target is `at_most` times the baseline, or an absolute `limit`."""

    measure: str
    value: float
    baseline_name: str = ""
    baseline: float = 0
    at_most: float | None = None
    limit: float | None = None
    shown: Callable[[float], str] = as_time

    def target(self):
        if self.at_most:
            words, allowed = f"{self.at_most:g}x", self.at_most * self.baseline
        elif self.limit:
            words, allowed = self.shown(self.limit), self.limit
        else:
            return ""
        over = self.value / allowed - 1
        return words if over <= 0 else f"{words}, **missed by {max(over, 0.01):.0%}**"

    def cells(self):
        if not self.baseline:
            return self.measure, self.shown(self.value), "", "", self.target()
        baseline = f"{self.shown(self.baseline)}, {self.baseline_name}"
        return self.measure, self.shown(self.value), baseline, f"{self.value / self.baseline:.2f}x", self.target()


def row(cells):
    return f"| {' | '.join(cells)} |"


def table(figures):
    rows = [("Measure", "Winded", "Baseline", "Ratio", "Target"), ("---",) * 5, *map(Figure.cells, figures)]
    return "\n".join(map(row, rows))


def hardware():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.processor() or platform.machine()}, {os.cpu_count()} cores,"
        f" {psutil.virtual_memory().total / 2**30:.0f} GiB; {platform.system()};"
        f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )
