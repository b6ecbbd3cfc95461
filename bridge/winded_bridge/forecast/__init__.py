"""Rules tried on a party before they are played: a short fight, a long one and a march."""
