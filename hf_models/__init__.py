"""The chest X-ray report generator, in torch and transformers alone.

Saving a model copies its modules beside the weights, for `trust_remote_code`, which is why they import one another
relatively. The classes of `auto.py` are imported on first use: that takes seconds, and drafting needs none of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .auto import RadspanConfig, RadspanImageProcessor, RadspanModel, RadspanPipeline, RadspanProcessor

__all__ = ["RadspanConfig", "RadspanImageProcessor", "RadspanModel", "RadspanPipeline", "RadspanProcessor"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".auto", __name__), name)
