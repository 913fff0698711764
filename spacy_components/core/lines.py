"""Which line breaks the writer meant, and which only wrap the text."""

from bisect import bisect_left

from spacy.tokens import Doc

from . import kinds as K
from .kinds import any_of, grammar
from .matcher import TERMS
from .store import Slot

WRAP_WIDTHS = range(28, 135)
_FULL = 0.88  # of the width: a row that would be this long with the next word may have been wrapped
_UNFINISHED = any_of(
    "COMMA AND OR BUT IN OF WITH TO FROM NEAR PREPOSITION BE OPEN TIMES POINTER WHICH THERE BOUND SLASH"
)
# "-", "#2", "(3)"
MARKER = grammar("[BULLET DASH ARROW]+ | HASH NUMBER [STOP COLON CLOSE]? | OPEN? [NUMBER NUMERAL] [STOP CLOSE]")
MARKS = any_of("BULLET DASH ARROW HASH OPEN NUMBER NUMERAL")  # what a marker starts with
# "Spleen:", "Lesion 2."
_LABEL = grammar("[^STOP COMMA BE VERB CLOSE UNIT COLON]{1,5} COLON | [LESION SEGMENT] HASH? NUMBER [STOP OPEN]")


def find_lines(doc: Doc) -> dict[int, bool]:
    """The term that starts each real line, and whether a blank line stands before it."""
    text, words, kinds, _, starts, _ = TERMS.get(doc)
    rows = text.splitlines(keepends=True)
    lengths = list(map(len, map(str.rstrip, rows)))
    width = max(lengths, default=0)
    lines: dict[int, bool] = {}
    end = stop = above = 0  # `above` is the length of the row before
    for row, length in zip(rows, lengths, strict=True):
        start, end = end, end + len(row)
        first, stop = stop, bisect_left(starts, end) if length else stop
        if first == stop:
            above = length and (length if row.strip("-=_ \r\n") else 0)
            continue
        if not (above and first):
            lines[first] = True
        elif starts[first] - start <= row.index(opening := row.split(None, 1)[0]) + 1:  # else a phrase runs over
            full = width in WRAP_WIDTHS and above + len(opening) >= _FULL * width
            if not _wraps(kinds, words, first, opening, full):
                lines[first] = False
        above = length
    return lines


def _wraps(kinds: str, words: list[str], first: int, opening: str, full: bool) -> bool:
    """Whether the row that starts with term `first` and the word `opening` goes on from the row above."""
    last, kind = kinds[first - 1], kinds[first]
    if kind == K.BULLET or _is_lettered(opening, last, full):
        return False
    if (last in _UNFINISHED or words[first - 1] in ("the", "an", "segment", "segments")) and kind != K.DASH:
        return True
    is_open = last not in (K.STOP, K.COLON)
    if full and is_open and _is_in_brackets(kinds, first):
        return True
    if MARKER.match(kinds, first):
        return full and is_open and last != K.CLOSE and kind != K.HASH and not opening[0].isdigit()
    if opening[0].islower() and is_open:
        return full or not _LABEL.match(kinds, first)
    capitalized = opening[0].isupper() and opening[1:2].islower()
    return full and not _LABEL.match(kinds, first) and (last == K.STOP or not capitalized) and kind != K.HEADER


def _is_lettered(opening: str, last: str, full: bool) -> bool:
    """Whether a row opens a list item such as "b)" or "(b)"."""
    if opening[-1] not in ").":
        return False
    letter = opening.strip("(.)")
    follows_an_end = len(letter) == 1 and letter.isalpha() and last in (K.COLON, K.STOP, K.UNIT)
    return follows_an_end or len(opening) == 2 and not opening[0].isdigit() and not full


def _is_in_brackets(kinds: str, index: int) -> bool:
    return kinds[index] == K.OPEN or kinds.rfind(K.OPEN, max(index - 8, 0), index) > kinds.rfind(K.CLOSE, 0, index)


LINES = Slot("lines", find_lines)
