"""What waits for a person: a player's own roll, and the GM's word on a player character's death."""
