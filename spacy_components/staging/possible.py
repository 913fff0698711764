"""The values that a rule can still take when its inputs are open or unknown.

Rules compare a number only with a few limits, so a few cases stand for any range of it. A rule is written for known
inputs and run on every combination of cases.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import product
from typing import Any

from .inputs import LabValue

STEP = 0.001  # the finest difference between two measurements
Cases = tuple[Any, ...]


def either(value: Hashable, choices: Cases = (False, True)) -> Cases:
    """The value, or every choice when it is unknown."""
    if value is None:
        return choices
    if value not in choices:
        raise ValueError(f"expected one of {choices}, not {value!r}")
    return (value,)


def edges(low: float, high: float, limits: Cases) -> set[float]:
    """The ends of a range, and the values in it that lie on a limit or just beside one."""
    near = (round(limit + step, 3) for limit in limits if low <= limit <= high for step in (-STEP, 0, STEP))
    return {low, high, *(value for value in near if low < value < high)}


def stand_in(value: float, limits: Cases) -> float:
    """One number for all the values that compare with every limit as this one does."""
    at = bisect_left(limits, value)
    if at == len(limits):
        return limits[-1] + STEP
    return limits[at] if value == limits[at] else limits[at] - STEP


@lru_cache(maxsize=4096)
def lab_cases(value: LabValue, limits: Cases) -> Cases:
    low, high = (0, None) if value is None else value if isinstance(value, tuple) else (value, value)
    return tuple(
        sorted({stand_in(edge, limits) for edge in edges(low, float("inf") if high is None else high, limits)})
    )


def outcomes(rule: Callable[..., Hashable], inputs: tuple[Cases, ...]) -> tuple[frozenset[Any], frozenset[int]]:
    """Every value that the rule takes, and the positions of the inputs that can change it."""
    rows, deciding = zip(*[_row(rule, first, inputs[1:]) for first in inputs[0]], strict=True)
    return frozenset().union(*rows), frozenset([0] if len(set(rows)) > 1 else []).union(*deciding)


@lru_cache(maxsize=4096)
def _row(rule: Callable[..., Hashable], first: Hashable, others: tuple[Cases, ...]) -> tuple[Cases, list[int]]:
    """The same for one case of the first input. That is the tumors, which vary most between reports."""
    table = {case: rule(first, *case) for case in product(*others)}

    def matters(at: int) -> bool:
        return any(value != table[case[:at] + others[at][:1] + case[at + 1 :]] for case, value in table.items())

    return tuple(table.values()), [at + 1 for at, cases in enumerate(others) if len(cases) > 1 and matters(at)]
