"""Changing the past: undo, stepping back and overruling. `timeline.py` explains how they work together."""
