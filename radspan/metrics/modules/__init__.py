"""The chest metrics as `evaluate` modules. Each file here is a script for `evaluate.load`."""

from pathlib import Path
from typing import Any, Literal


def load_metric(name: Literal["captioning", "finding_f1", "class_auc", "distinct_reports"]) -> Any:
    """Load without the network, and in memory: by default `evaluate` writes its inputs to a cache on disk."""
    import evaluate

    return evaluate.load(str(Path(__file__).with_name(f"{name}.py")), keep_in_memory=True)
