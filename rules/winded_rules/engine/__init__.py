"""Events go in and outcomes come out: the timeline, joined to the words for what changed."""
