"""A world's state, and the context in which one event runs on it."""
