"""What players may know before they act, and what they may do for themselves."""
