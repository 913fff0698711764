"""The errors that users are shown without a traceback."""

from spacy_components.errors import InputError, LimitError

__all__ = ["InputError", "LimitError"]
