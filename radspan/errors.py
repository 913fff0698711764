"""The errors that users are shown without a traceback."""

from spacy_components.errors import InputError, LimitError

__all__ = ["InputError", "LimitError", "check_format"]


def check_format(version: int, newest: int, place: object = "it") -> int:
    if version > newest:
        raise InputError(f"{place} is in format {version}, from a later release: upgrade radspan to open it")
    return version
