"""Sockets, timers and logs around the synchronous core in `live`."""
