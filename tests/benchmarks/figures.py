"""The benchmarks' output: a Markdown table, and the machine that it came from."""

import os
import platform
import re
import sqlite3
from pathlib import Path
from typing import NamedTuple

import psutil
from tabulate import tabulate

MIB = 2**20


class Figure(NamedTuple):
    """Seconds, or bytes if `memory`. A target is `at_most` times the baseline, or an absolute `limit`."""

    measure: str
    value: float
    baseline_name: str = ""
    baseline: float = 0
    at_most: float | None = None
    limit: float | None = None
    memory: bool = False
    # Of what is counted and not timed.
    unit: str = ""

    def shown(self, amount):
        if self.unit:
            return f"{amount:.3g} {self.unit}"
        if self.memory:
            return f"{amount / MIB:.1f} MiB" if amount >= MIB else f"{amount / 1024:.1f} KiB"
        return f"{amount * 1000:.3g} ms" if amount < 0.999 else f"{amount:.2f} s"

    def target(self):
        if self.at_most:
            words, allowed = f"{self.at_most:g}x", self.at_most * self.baseline
        elif self.limit:
            words, allowed = self.shown(self.limit), self.limit
        else:
            return ""
        return f"{words}: {'met' if self.value <= allowed else f'missed by {self.value / allowed - 1:.0%}'}"

    def cells(self):
        if not self.baseline:
            return self.measure, self.shown(self.value), "", "", self.target()
        baseline = f"{self.shown(self.baseline)} ({self.baseline_name})"
        return self.measure, self.shown(self.value), baseline, f"{self.value / self.baseline:.2f}x", self.target()


def table(figures):
    return tabulate(map(Figure.cells, figures), ("Measure", "Winded", "Baseline", "Ratio", "Target"), "github")


def hardware():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.processor() or platform.machine()}, {os.cpu_count()} cores,"
        f" {psutil.virtual_memory().total / 2**30:.0f} GiB; {platform.system()};"
        f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )
