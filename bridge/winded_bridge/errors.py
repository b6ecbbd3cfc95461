"""Failures that the user can mend, as opposed to our own bugs."""


class UserError(Exception):
    """Ends a command with one line on standard error and exit status 2, or refuses a question."""
