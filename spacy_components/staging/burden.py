"""From lesion rows to the tumor burdens that they allow."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .inputs import Tumor
from .possible import STEP, edges, stand_in

SIZE_LIMITS = (20, 30, 45, 50, 65, 80)  # every size in mm that a system compares with
MANY = 6  # no system tells six tumors from more
SUM_LIMIT = 80
_HUGE = 1000.0

_Sums = dict[tuple[int, float], tuple[float, float]]
"""For each count and largest size, the least and greatest sum of diameters. It stays small for any number of rows."""


class Burden(NamedTuple):
    """All that the systems ask about the tumors in the liver."""

    number: int
    largest_mm: float
    sum_within_80_mm: bool


def burdens(certain: list[Tumor], doubtful: list[Tumor], smallest_mm: float = STEP) -> tuple[Burden, ...]:
    """Each burden with all the certain lesions and any of the doubtful ones, leaving out those under `smallest_mm`."""
    rows = [_row(tumor.count, tumor.size_mm, False, smallest_mm) for tumor in _few_of_each(certain)]
    rows += [_row(tumor.count, tumor.size_mm, True, smallest_mm) for tumor in _few_of_each(doubtful)]
    sums = rows[0] if rows else {(0, 0.0): (0.0, 0.0)}
    for row in rows[1:]:
        sums = _widest(
            (min(number + more, MANY), max(largest, size), least + low, most + high)
            for (number, largest), (least, most) in sums.items()
            for (more, size), (low, high) in row.items()
        )
    found = {(*key, total < SUM_LIMIT + STEP / 2) for key, ends in sums.items() for total in ends}
    return tuple(map(Burden._make, sorted(found)))


def _few_of_each(tumors: list[Tumor]) -> Iterable[Tumor]:
    """A seventh row like six others changes nothing."""
    if len(tumors) <= MANY:
        return tumors
    return [tumor for tumor, times in Counter(tumors).items() for _ in range(min(times, MANY))]


@lru_cache(maxsize=8192)
def _row(count: tuple[int, int | None], size_mm: tuple[float, float | None], doubtful: bool, smallest: float) -> _Sums:
    fewest, most = count[0], count[1] if count[1] is not None else count[0] + MANY + 1
    low, high = (
        max(round(mm, 3), STEP) for mm in (size_mm[0], max(size_mm[0], _HUGE) if size_mm[1] is None else size_mm[1])
    )
    if not 0 <= fewest <= most or low > high:
        raise ValueError(f"bounds out of order: count {count}, size {size_mm}")
    cases = [(0, 0.0, 0.0, 0.0)] if doubtful or not fewest or low < smallest else []
    if high >= smallest:
        some_left_out = doubtful or smallest > STEP
        for number in range(1 if some_left_out else min(max(fewest, 1), MANY), min(most, MANY) + 1):
            largest_left_out = doubtful and number < most
            for size in edges(smallest if largest_left_out else max(low, smallest), high, SIZE_LIMITS):
                cases.append((number, stand_in(size, SIZE_LIMITS), size + (number - 1) * smallest, size * number))
    return _widest(cases)


def _widest(cases: Iterable[tuple[int, float, float, float]]) -> _Sums:
    sums: _Sums = {}
    for number, largest, least, most in cases:
        known = sums.get((number, largest))
        sums[number, largest] = (min(least, known[0]), max(most, known[1])) if known else (least, most)
    return sums
