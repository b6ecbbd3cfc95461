"""What each kind of event does to a state that knows no history. Start at `step.py`."""
