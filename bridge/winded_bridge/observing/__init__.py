"""Turns what the module sees into events, by comparing it with the journal. Start at `observer.py`."""
