"""Time and memory, for the benchmarks."""

import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

CORPUS = Path(__file__).parents[1] / "assets/liver/corpus"


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def peak_mb(usage: resource.struct_rusage | None = None) -> int:
    """Of this process so far, unless a child's usage is given."""
    peak = (usage or resource.getrusage(resource.RUSAGE_SELF)).ru_maxrss
    return round(peak / (1024**2 if sys.platform == "darwin" else 1024))
