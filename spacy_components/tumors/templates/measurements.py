"""What a size is the size of: now or before, the lesion or a mere distance."""

from collections.abc import Iterator

from ...core import kinds as K
from ...core.kinds import grammar
from ...sizes import Size
from .passages import Passage
from .types import Attribute

_THEN_CURRENT = grammar(
    "[WORD PREPOSITION ARTICLE IN PRIOR NUMBER SLASH COMMA]{0,8}? (?:[TO ARROW] NOW? | NOW [VERB BE]?) BOUND? MEASURE"
)
_SAID_OF_EARLIER = grammar(
    "[PREPOSITION IN ARTICLE WORD]{0,3} PRIOR (?![^STOP CLOSE COMMA]{0,4} (?:MEASURE | TREATMENT | COLON))"
)
_DISTANCE_AFTER = grammar("WORD? (?:FROM (?![BOUND]? MEASURE | [ARTICLE]? PRIOR) | NEAR (?=ARTICLE))")
_DISTANCE_WORDS = frozenset(
    [
        "from",
        "short",
        "away",
        "smaller",
        "larger",
        "bigger",
        "apart",
        "lower",
        "higher",
        "deep",
        "margin",
        "margins",
        "slices",
        "slice",
    ]
)
_EARLIER_WORDS = frozenset(["before", "ago", "last", "earlier", "then"])
_PAST = frozenset(["was", "were", "measured", "had", "been"])


def measurements(passage: Passage) -> Iterator[tuple[int, Attribute]]:
    """Each size that may be a lesion's, with its first term. A range gives one size: its upper end."""
    parse = passage.parse
    shape, sizes = parse.shape, list(parse.sizes.values())
    prior_until = -9
    for size, following in zip(sizes, [*sizes[1:], None], strict=True):
        if following and _opens_range(passage, size, following):
            parse.sizes[following.first] = following._replace(bound="most")
            continue
        size = parse.sizes[size.first]
        before = size.first - 1 - (shape[size.first - 1 : size.first] == K.BOUND)
        is_corrected = before >= 0 and parse.terms.values[before] == "not"  # "4.5 cm, not 14.5 cm"
        if not (is_corrected or _is_distance(passage, size, before)):
            in_prior_list = shape[prior_until : size.first] == K.AND and prior_until > 0
            tense = "prior" if in_prior_list else _tense(passage, size, before)
            prior_until = size.stop if tense == "prior" else -9
            relation = "hadMeasurement" if tense == "prior" else "hasMeasurement"
            detail = "past" if tense == "past" else ""
            yield (
                size.first,
                Attribute(relation, *parse.terms.offsets(size.first, size.stop), size.bound, detail, size.mm),
            )


def _opens_range(passage: Passage, low: Size, high: Size) -> bool:
    shape, values = passage.parse.shape, passage.parse.terms.values
    between = shape[low.stop : high.first].removesuffix(K.BOUND)
    if between == K.AND:
        return passage.parse.terms.words[low.first - 1] == "between"
    changed = any(values[i] in ("grown", "shrunk") for i in range(low.first) if shape[i] == K.CHANGE)
    ranging = any(word.startswith(("rang", "vary")) for word in passage.parse.terms.words[: low.first])
    return between in (K.DASH, K.TO) and max(low.mm) < max(high.mm) and (ranging or between == K.DASH or not changed)


def _is_only_size(shape: str, size: Size) -> bool:
    """One axis in brackets after a size is an earlier size; three are the same size, spelled out."""
    return len(size.mm) < 3 and shape[size.stop : size.stop + 1] != K.AND


def _is_distance(passage: Passage, size: Size, before: int) -> bool:
    shape, words = passage.parse.shape, passage.parse.terms.words
    if before >= 0 and (words[before] == "within" or words[before] == "by" and K.CHANGE in shape[:before]):
        return True
    following = words[size.stop] if size.stop < len(words) else ""
    if following == "from":
        return bool(_DISTANCE_AFTER.match(shape, size.stop))
    lies = before >= 0 and words[before] in ("lies", "is", "sits", "located", "lying", "situated", "and", ",")
    return following in _DISTANCE_WORDS and shape[size.stop + 1 : size.stop + 2] != K.LESION or (
        lies and len(size.mm) == 1 and following.endswith((" to", "below", "above", "beneath")) and not following.startswith(("adjacent", "next", "close"))
    )  # fmt: skip


def _tense(passage: Passage, size: Size, before: int) -> str:
    """ "current", "prior", or "past": told in the past tense, which a case report uses for current sizes too."""
    shape, words = passage.parse.shape, passage.parse.terms.words
    lead = shape[before] if before >= 0 else ""
    if lead in (K.TO, K.ARROW, K.NOW) and before >= 0 or K.NOW in shape[max(before - 2, 0) : before + 1]:
        return "current"
    if (
        passage.has("prior", size.first)
        or lead == K.FROM
        or K.MEASURE in shape[:before]
        and (
            lead == K.OR
            or words[before] == "against"
            or shape[before - 1 : before + 1] in (K.MEASURE + K.SLASH, K.MEASURE + K.OPEN)
            and _is_only_size(shape, size)
        )
    ):
        return "prior"
    if _SAID_OF_EARLIER.match(shape, size.stop) or _THEN_CURRENT.match(shape, size.stop):
        return "prior"
    is_past = not _PAST.isdisjoint(words[max(before - 2, 0) : before + 1])
    is_aside = lead in (K.OPEN, K.COMMA, K.SEMICOLON) or is_past
    if is_aside and not _EARLIER_WORDS.isdisjoint(words[size.stop : size.stop + 4]):
        return "prior"
    if words[before] == "before" and before >= 0:
        return "prior"
    if (
        is_past
        or lead == K.OPEN
        and shape[size.stop : size.stop + 1] in (K.PREPOSITION, K.IN)
        and K.MEASURE in shape[:before]
    ):
        return (
            "prior"
            if K.MEASURE in shape[:before] and (lead == K.OPEN or shape[before - 1] in K.OPEN + K.COMMA)
            else "past"
        )
    return "current"
