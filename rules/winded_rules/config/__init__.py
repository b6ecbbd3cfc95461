"""The rule sets that exist, those that a GM has chosen, and how that choice is checked, worded and drawn."""
