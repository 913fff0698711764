"""What a size is the size of: now or before, the lesion or a mere distance."""

from collections.abc import Iterator
from itertools import zip_longest

from ...core import kinds as K
from ...core.kinds import grammar
from ...core.words import preceding, word_set
from ...sizes import Size
from .passages import Passage
from .phrases import Parse
from .types import Attribute

# "2 cm in May to 3 cm"
_THEN_CURRENT = grammar(
    "[WORD PREPOSITION ARTICLE IN PRIOR NUMBER SLASH COMMA]{0,8}? (?:[TO ARROW] NOW? | NOW [VERB BE]?) BOUND? MEASURE"
)
_THEN_TODAY = grammar("[WORD PREPOSITION IN ARTICLE PRIOR RANK]{1,4} AND MEASURE+ NOW")  # "at review and 2 cm today"
_TODAY = grammar("NOW (?:[STOP CLOSE] | $)")
# "2 cm on the prior study"
_SAID_OF_EARLIER = grammar(
    "[PREPOSITION IN ARTICLE WORD]{0,3} PRIOR (?![^STOP CLOSE COMMA]{0,4} (?:MEASURE | TREATMENT | COLON))"
)
# "2 cm from the capsule"
_DISTANCE_AFTER = grammar("WORD? (?:FROM (?![BOUND]? MEASURE | [ARTICLE]? PRIOR) | NEAR (?=ARTICLE))")
_AND_ALSO = grammar("([IN PREPOSITION] [ARTICLE WORD NUMBER]{1,3})? COMMA? AND")  # 38 mm "in June and" 31 mm
_DISTANCE_WORDS = word_set("short away smaller larger bigger apart lower higher deep margin margins slices slice")
_LIES = word_set("lies is sits located lying situated and ,")
_EARLIER_WORDS = word_set("before ago last earlier then")
_PAST = word_set("was were measured had been")


def measurements(passage: Passage) -> Iterator[tuple[int, Attribute]]:
    """Each size that may be a lesion's, with its first term. A range gives one size: its upper end."""
    parse, sizes = passage.parse, list(passage.parse.sizes.values())
    last, tense, closes_range = None, "current", False
    for size, following in zip_longest(sizes, sizes[1:]):
        bound = "most" if closes_range else size.bound
        if closes_range := following is not None and _opens_range(parse, size, following):
            continue
        before = size.first - 1 - parse.shape.endswith(K.BOUND, 0, size.first)  # the term before it and its bound
        is_corrected = before >= 0 and parse.values[before] == "not"  # "4.5 cm, not 14.5 cm"
        if is_corrected or _is_distance(parse, size, before):
            continue
        if last is None or tense == "current" or not _is_listed(parse, last, size):
            tense = _tense(passage, size, before)
        last = size
        relation, detail = "hadMeasurement" if tense == "prior" else "hasMeasurement", "past" if tense == "past" else ""
        yield size.first, Attribute(relation, *parse.terms.offsets(size.first, size.stop), bound, detail, size.mm)


def _is_listed(parse: Parse, last: Size, size: Size) -> bool:
    """Whether a size goes on from the last, in its tense: "they measured 2.5, 1.0 and 4.4 cm"."""
    if parse.shape[last.stop : size.first] == K.COMMA:
        return parse.terms.kinds[last.stop - 1] != K.UNIT
    return bool(_AND_ALSO.fullmatch(parse.shape, last.stop, size.first)) and not parse.shape.startswith(
        K.NOW, size.stop
    )


def _opens_range(parse: Parse, low: Size, high: Size) -> bool:
    between = parse.shape[low.stop : high.first].removesuffix(K.BOUND)
    if between == K.AND:
        return preceding(parse.words, low.first) == "between"
    if between not in (K.DASH, K.TO) or max(low.mm) >= max(high.mm):
        return False
    changed = any(parse.values[i] in ("grown", "shrunk") for i in range(low.first) if parse.shape[i] == K.CHANGE)
    ranging = any(word.startswith(("rang", "vary")) for word in parse.words[: low.first])
    return ranging or between == K.DASH or not changed


def _is_distance(parse: Parse, size: Size, before: int) -> bool:
    """As in "within 1 cm of", "grown by 5 mm", "2 cm apart" and "lies 2 cm below"."""
    shape, words = parse.shape, parse.words
    lead, following = preceding(words, before + 1), words[size.stop] if size.stop < len(words) else ""
    if lead == "within" or lead == "by" and K.CHANGE in shape[:before]:
        return True
    if following == "from":
        return bool(_DISTANCE_AFTER.match(shape, size.stop))
    if following in _DISTANCE_WORDS:
        return not shape.startswith(K.LESION, size.stop + 1)
    return (not lead or lead in _LIES) and len(size.mm) == 1 and _is_direction(following)


def _is_direction(word: str) -> bool:
    return word.endswith((" to", "below", "above", "beneath")) and not word.startswith(("adjacent", "next", "close"))


def _tense(passage: Passage, size: Size, before: int) -> str:
    """One of "current", "prior" or "past". A case report tells current sizes in the past tense too."""
    shape, words = passage.parse.shape, passage.parse.words
    lead, leading = preceding(shape, before + 1), slice(max(before - 2, 0), before + 1)
    if lead in (K.TO, K.ARROW) or K.NOW in shape[leading]:
        return "prior" if _THEN_TODAY.match(shape, size.stop) else "current"
    if _TODAY.match(shape, size.stop):
        return "current"
    if "prior" in passage.cues[size.first] or lead == K.FROM or lead and words[before] == "before":
        return "prior"
    is_second = before > 0 and K.MEASURE in shape[:before]
    if is_second and _is_comparison(passage.parse, size, before):
        return "prior"
    if _SAID_OF_EARLIER.match(shape, size.stop) or _THEN_CURRENT.match(shape, size.stop):
        return "prior"
    is_past = not _PAST.isdisjoint(words[leading])
    is_aside = is_past or lead in (K.OPEN, K.COMMA, K.SEMICOLON)
    if is_aside and not _EARLIER_WORDS.isdisjoint(words[size.stop : size.stop + 4]):
        return "prior"
    if is_second and lead == K.OPEN and (is_past or shape.startswith((K.PREPOSITION, K.IN), size.stop)):
        return "prior"  # "3 cm now (2 cm in May)"
    if is_past:
        # "3 cm, was 2 cm"
        return "prior" if is_second and (shape[before - 1] in (K.OPEN, K.COMMA) or "is" in words[:before]) else "past"
    return "current"


def _is_comparison(parse: Parse, size: Size, before: int) -> bool:
    """As in "3 cm versus 2 cm", "smaller than the 4 cm" and "3 cm (2 cm)". Three axes there spell out the size."""
    if parse.words[before] == "against" or parse.shape.endswith((K.OR, K.BOUND + K.ARTICLE), 0, before + 1):
        return True
    is_beside = parse.shape[before - 1 : before + 1] in (K.MEASURE + K.SLASH, K.MEASURE + K.OPEN)
    return is_beside and len(size.mm) < 3 and not parse.shape.startswith(K.AND, size.stop)
