"""The built-in bridge: the front end of the core in a browser's worker, as `server` is for sockets."""
