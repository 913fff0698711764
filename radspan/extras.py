"""Importing libraries that are optional or heavy."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from radspan.errors import InputError


def require(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError:
        raise InputError(f"this needs {module}, which comes with the extra: pip install 'radspan[{extra}]'") from None


@contextmanager
def without_collection() -> Iterator[None]:
    """For a command's imports. Modules stay for good, so the collector need not walk them, nor workers copy them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def import_spacy_lightly() -> None:
    """For commands: spaCy imports torch wherever it is installed, which triples start-up time and memory."""
    if "spacy" in sys.modules or "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # Python's way to make an import fail
    try:
        with without_collection():
            import_module("spacy")
    finally:
        del sys.modules["torch"]
