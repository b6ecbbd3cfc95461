"""The shapes of what is stored about time, combats and open questions."""
