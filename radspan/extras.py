"""Libraries that the core install leaves out."""

import gc
import sys
from importlib import import_module
from typing import Any

from radspan.errors import InputError


def require(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError:
        raise InputError(f"this needs {module}, which comes with the extra: pip install 'radspan[{extra}]'") from None


def import_spacy_lightly() -> None:
    """For commands: spaCy imports torch wherever it is installed, which triples start-up time and memory."""
    if "spacy" in sys.modules or "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # Python's way to make an import fail
    gc.disable()  # modules stay for good, so the collector need not walk them, nor forked workers copy them
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
        gc.freeze()
        gc.enable()
