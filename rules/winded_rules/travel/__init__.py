"""A day on the road: a march that halts when it matters, and then a camp. Start at road.py."""
