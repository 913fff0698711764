"""The one error that users are shown without a traceback."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line that names the file and the cause, never report text."""
