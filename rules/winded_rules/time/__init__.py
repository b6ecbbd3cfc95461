"""Time outside combat: the world clock, each actor's account of it, and what the hours do."""
