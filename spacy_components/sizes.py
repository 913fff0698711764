"""The size parser: one to three dimensions, any unit, bounds and ranges, typed or dictated."""

from typing import NamedTuple

from .core import kinds as K
from .core.kinds import grammar
from .core.lexicon import Terms
from .core.words import preceding

_VALUE = "(?:NUMBER{1,3} (?:POINT NUMBER{1,2})? | POINT NUMBER)"
_AXIS = "(?:[WORD SIDE]{1,2} | OPEN [WORD SIDE]{1,2} CLOSE)?"
# "2.1 cm (AP) x 1.8 cm"
_DIMENSIONS = grammar(f"""{_VALUE} (?:(?:UNIT {_AXIS} | OPEN WORD CLOSE)? [TIMES BULLET] {_VALUE}){{0,2}}
    (?:(?:OPEN WORD CLOSE)? UNIT)? | SUBCENTIMETER""")
_ONE_DIMENSION = grammar(f"({_VALUE}) (UNIT)?")
_SHARES_UNIT = (K.AND, K.COMMA, K.COMMA + K.AND, K.TO, K.DASH, K.ARROW, K.OR)
_BOUNDS = ("least", "more", "less", "most")
LARGEST_MM = 500


class Size(NamedTuple):
    """Terms `first` to `stop`. `bound` is "", or "least", "more", "less" or "most" for "at least" ... "up to"."""

    first: int
    stop: int
    mm: tuple[float, ...]
    bound: str


def parse_sizes(terms: Terms, kinds: str, first: int, stop: int) -> list[Size]:
    """The sizes in a range of terms. `kinds` is the terms' own, with numbers that are no sizes masked out."""
    sizes: list[Size] = []
    if K.UNIT not in kinds and K.SUBCENTIMETER not in kinds:
        return sizes
    unit = None
    for match in reversed(list(_DIMENSIONS.finditer(kinds, first, stop))):  # "8 and 14 mm" takes its unit from behind
        start, end = match.span()
        if kinds[start] == K.SUBCENTIMETER:
            sizes.append(Size(start, end, (10.0,), "less"))
            unit = None
            continue
        if kinds[end : end + 1] == K.NUMBER and terms.glued(end):  # "cm2" and "cm3" are no lengths
            continue
        if K.UNIT in match[0]:
            unit = float(terms.values[kinds.rindex(K.UNIT, start, end)])
        elif unit is None or kinds[end : sizes[-1].first] not in _SHARES_UNIT or not _shares(terms, kinds, start, end):
            unit = None
            continue
        start, mm = _dimensions(terms, kinds, start, end, unit)
        if 0 < max(mm) <= LARGEST_MM:
            sizes.append(Size(start, end, mm, _bound(terms, start)))
        else:
            unit = None
    return sizes[::-1]


def _dimensions(terms: Terms, kinds: str, start: int, end: int, unit: float) -> tuple[int, tuple[float, ...]]:
    """Where a size starts, and each axis in mm. An axis with no unit of its own takes `unit`."""
    firsts, mm = [], []
    for axis in _ONE_DIMENSION.finditer(kinds, start, end):
        first, value = _number(terms, *axis.span(1))
        firsts.append(first)
        mm.append(round(value * (float(terms.values[axis.start(2)]) if axis[2] else unit), 2))
    return firsts[0], tuple(mm)


def _shares(terms: Terms, kinds: str, start: int, end: int) -> bool:
    """A bare whole number before a comma or a spaced dash is more often a label than a size."""
    if kinds[end] == K.COMMA and terms.words[start].isalpha() and terms.words[end + 1][0].isdigit():
        return False  # "the other two, 7 mm and 9 mm"
    loose = kinds[end] == K.DASH and not terms.glued(end) or kinds[end] == K.COMMA and K.AND not in kinds[end : end + 6]
    return not loose or end - start > 1 or not terms.words[start].isalnum()


def _bound(terms: Terms, start: int) -> str:
    if start and terms.kinds[start - 1] == K.BOUND:
        return terms.values[start - 1] if terms.values[start - 1] in _BOUNDS else ""
    return "less" if preceding(terms.words, start) in ("under", "below") else ""


def _number(terms: Terms, first: int, stop: int) -> tuple[int, float]:
    """Where the last number of a run starts, and its value: "twenty three" is one number, "two 3" are two."""
    words, values = terms.words, terms.values
    point = terms.kinds.find(K.POINT, first, stop)
    fraction = float("0." + "".join(filter(str.isdecimal, values[point + 1 : stop]))) if point >= 0 else 0.0
    if point == first:
        return first, fraction
    start = (stop if point < 0 else point) - 1
    total = float(values[start].replace(",", "."))
    while start > first and words[start][0].isalpha() and (total == 0.5 or words[start - 1][0].isalpha()):
        before = float(values[start - 1])
        if not (total == 0.5 or before >= 20 and total < 10 or before == 100):
            break
        start, total = start - 1, total + before
    return start, total + fraction
