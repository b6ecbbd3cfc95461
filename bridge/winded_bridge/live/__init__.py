"""The bridge in play: worlds and their connections. Frames go in and frames come out, with no socket or task."""
