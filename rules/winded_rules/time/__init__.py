"""Counts time outside combat: the world clock, each actor's account of its hours, and what those hours do."""
