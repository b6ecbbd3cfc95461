"""Puts the module into Foundry, and a launcher for the bridge on the desktop."""
