"""Errors whose messages are safe to show and to log: one line, with no report text."""


class InputError(ValueError):
    """Input that cannot be used. The message names the file, if there is one, and the cause."""


class LimitError(InputError):
    """A report past a stated limit."""
