"""Which line breaks the writer meant, and which only wrap the text."""

from bisect import bisect_left

from spacy.tokens import Doc

from . import kinds as K
from .kinds import grammar
from .matcher import TERMS
from .store import Slot

WRAP_WIDTHS = range(28, 135)
_UNFINISHED = (
    K.COMMA + K.AND + K.OR + K.BUT + K.IN + K.OF + K.WITH + K.TO + K.FROM + K.NEAR + K.PREPOSITION + K.BE + K.OPEN
    + K.TIMES + K.POINTER + K.WHICH + K.THERE + K.BOUND + K.SLASH
)  # fmt: skip
MARKER = grammar("[BULLET DASH ARROW]+ | HASH NUMBER [STOP COLON CLOSE]? | OPEN? [NUMBER NUMERAL] [STOP CLOSE]")
_LABEL = grammar("[^STOP COMMA BE VERB CLOSE UNIT COLON]{1,5} COLON | [LESION SEGMENT] HASH? NUMBER [STOP OPEN]")


def find_lines(doc: Doc) -> dict[int, bool]:
    """The term that starts each real line, and whether a blank line stands before it."""
    text, words, kinds, _, starts, _ = TERMS.get(doc)
    rows = text.splitlines(keepends=True)
    width = max(map(len, map(str.rstrip, rows)), default=0)
    lines: dict[int, bool] = {}
    offset = above = 0  # `above` is the length of the row before
    for row in rows:
        first, length = bisect_left(starts, offset), len(row.rstrip())
        offset += len(row)
        if first == len(starts) or starts[first] >= offset:
            above = length if row.strip("-=_ \r\n") else 0
            continue
        opening = row.split(None, 1)[0]
        if not (above and first):
            lines[first] = True
        elif starts[first] - (offset - len(row)) <= row.index(opening) + 1:  # else a phrase runs over the break
            full = width in WRAP_WIDTHS and above + len(opening) >= 0.88 * width
            if not _wraps(kinds, words, first, opening, full):
                lines[first] = False
        above = length
    return lines


def _wraps(kinds: str, words: list[str], first: int, opening: str, full: bool) -> bool:
    last = kinds[first - 1]
    is_lettered = opening.strip("(.)").isalpha() and len(opening.strip("(.)")) == 1 and opening[-1] in ")."
    if (
        kinds[first] == K.BULLET
        or is_lettered
        and last in K.COLON + K.STOP + K.UNIT
        or (len(opening) == 2 and opening[1] in ").")
        and not opening[0].isdigit()
        and not full
    ):
        return False
    if (last in _UNFINISHED or words[first - 1] in ("the", "an", "segment", "segments")) and kinds[first] != K.DASH:
        return True
    if (
        full
        and last not in K.STOP + K.COLON
        and (kinds[first] == K.OPEN or kinds.rfind(K.OPEN, max(first - 8, 0), first) > kinds.rfind(K.CLOSE, 0, first))
    ):
        return True
    if MARKER.match(kinds, first):
        return full and kinds[first] != K.HASH and last not in K.STOP + K.COLON + K.CLOSE and not opening[0].isdigit()
    if opening[0].islower() and last not in K.STOP + K.COLON:
        return full or not _LABEL.match(kinds, first)
    capitalized = opening[0].isupper() and opening[1:2].islower()
    return full and not _LABEL.match(kinds, first) and (last == K.STOP or not capitalized) and kinds[first] != K.HEADER


LINES = Slot("lines", find_lines)
