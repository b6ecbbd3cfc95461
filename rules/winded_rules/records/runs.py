"""The world time that has been counted, as runs from a start to an end. None touches another."""

# The least recently counted come first, and are forgotten first.
Runs = tuple[tuple[int, int], ...]

MOST_KEPT = 32


def first_uncounted(runs: Runs, time: int) -> int:
    return next((end for start, end in runs if start <= time < end), time)


def uncounted(runs: Runs, start: int, end: int) -> int:
    """How many of these seconds lie outside the runs."""
    return end - start - sum(max(0, min(end, last) - max(start, first)) for first, last in runs)


def with_run(runs: Runs, start: int, end: int) -> Runs:
    touched = [(start, end), *(run for run in runs if run[0] <= end and run[1] >= start)]
    others = [run for run in runs if run not in touched]
    return (*others[1 - MOST_KEPT :], (min(first for first, _ in touched), max(last for _, last in touched)))
