"""Builds the packaged module: the Foundry module, with all that its built-in bridge runs on."""
