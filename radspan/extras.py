"""Libraries that the core install leaves out."""

from importlib import import_module
from typing import Any

from radspan.errors import InputError


def require(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError:
        raise InputError(f"this needs {module}, which comes with the extra: pip install 'radspan[{extra}]'") from None
