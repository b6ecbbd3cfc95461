"""A replayed session as one page with charts."""
