"""A GM's own rules, which read like sentences and work on top of any rule set. Start at `kinds.py`."""
