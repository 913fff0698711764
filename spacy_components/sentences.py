"""Sentences for radiology: list items, fields and unpunctuated lines count as sentences too."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import sub
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc

from .core import kinds as K
from .core.kinds import grammar
from .core.lexicon import Terms
from .core.lines import LINES, MARKER, MARKS
from .core.matcher import TERMS
from .core.store import Slot, Step
from .sections import SECTIONS

LONGEST = 250  # terms; longer runs are cut, so that work within a sentence stays bounded
_OPENS = {True: "paragraph", False: "line", None: ""}  # by whether a blank line stands before, or no line starts
_END = grammar("[STOP QUERY] (?:(?<=STOP) CLOSE)?")
_ONLY_A_MARKER = grammar("([^COLON]{1,4} COLON)? HASH? [NUMBER NUMERAL WORD ARTICLE] STOP")  # "Impression: 1."
# "no lesion Spleen:"
_RUN_IN_HEADING = grammar("ORGAN COLON (?<=[WORD UNIT CATEGORY NEGATED NEGATION TRAIT LESION DIAGNOSIS CHANGE] ..)")


class Sentence(NamedTuple):
    """`opens` is "paragraph", "item" or "line" for the first sentence of one, and otherwise empty."""

    start: int
    end: int
    section: str
    opens: str


def _firsts(doc: Doc) -> set[int]:
    """The terms that start a sentence."""
    terms = TERMS.get(doc)
    firsts = {*LINES.get(doc), *(heading.start() for heading in _RUN_IN_HEADING.finditer(terms.kinds))}
    firsts.update([bisect_left(terms.starts, section.start) for section in SECTIONS.get(doc)])
    fixed, latest = sorted(firsts), 0
    for end in _END.finditer(terms.kinds):
        mark, stop = end.span()
        if stop not in firsts:
            if (line := fixed[bisect_right(fixed, mark) - 1]) > latest:
                latest = line
            if _ends_sentence(terms, latest, mark, stop):
                firsts.add(latest := stop)
    return firsts


def _ends_sentence(terms: Terms, first: int, mark: int, stop: int) -> bool:
    if terms.kinds[mark] == K.QUERY:  # before a word it hedges: "?HCC"
        return (
            terms.glued(mark)
            and terms.kinds[mark - 1] not in (K.OPEN, K.COLON, K.QUERY, K.DASH)
            and terms.kinds[stop : stop + 1] not in K.CLOSE + K.COMMA
            and K.QUERY not in terms.kinds[stop : stop + 4]  # "cyst? metastasis?" is one differential
        )
    if stop - first < 8 and _ONLY_A_MARKER.fullmatch(terms.kinds, first, stop):
        return len(terms.words[mark - 1]) > 3
    is_ellipsis = len(terms.words[mark]) > 2
    return not (is_ellipsis or terms.kinds[mark - 1] == K.WORD and _is_abbreviation(terms, first, mark, stop))


def _is_abbreviation(terms: Terms, first: int, mark: int, stop: int) -> bool:
    """A short word before a stop, with no capital after it, where the sentence opens with one."""
    runs_on = len(terms.words[mark - 1]) < 5 and stop < len(terms.kinds) and terms.text[terms.starts[stop]].islower()
    return runs_on and terms.text[terms.starts[first]].isupper()


def _bounds(doc: Doc, firsts: set[int]) -> list[int]:
    total = len(TERMS.get(doc).kinds)
    bounds = sorted(firsts | {0, total})
    if total > LONGEST and max(map(sub, bounds[1:], bounds)) > LONGEST:
        return [*(cut for first, stop in pairwise(bounds) for cut in range(first, stop, LONGEST)), total]
    return bounds


def _sentences(doc: Doc, bounds: list[int]) -> list[Sentence]:
    _, _, kinds, _, starts, ends = TERMS.get(doc)
    lines, sections = LINES.get(doc), iter(SECTIONS.get(doc))
    sentences, name, section_end = [], "findings", -1
    for first, stop in pairwise(bounds):
        start, opens = starts[first], _OPENS[lines.get(first)]
        while start >= section_end:
            (name, _, section_end), opens = next(sections, (name, 0, ends[-1])), "paragraph"
        if kinds[first] in MARKS and opens != "paragraph" and MARKER.match(kinds, first, stop - 1):
            opens = "item"
        sentences.append(Sentence(start, ends[stop - 1], name, opens))
    return sentences


def given_sentences(doc: Doc) -> list[Sentence]:
    """Another splitter's sentences, if one has run; else ours."""
    if len(doc) < 2 or not doc.has_annotation("SENT_START"):
        return _sentences(doc, _bounds(doc, _firsts(doc)))
    terms = TERMS.get(doc)
    offsets = [sentence.start_char for sentence in doc.sents] + [section.start for section in SECTIONS.get(doc)]
    return _sentences(doc, _bounds(doc, {bisect_left(terms.starts, offset) for offset in offsets}))


SENTENCES = Slot("sentences", given_sentences, list[Sentence])


def sentence_bounds(doc: Doc) -> list[int]:
    """The first term of each sentence, and then the number of terms."""
    starts = TERMS.get(doc).starts
    return [bisect_left(starts, sentence.start) for sentence in SENTENCES.get(doc)] + [len(starts)]


BOUNDS = Slot("bounds", sentence_bounds)


class Sentencizer(Step):
    """Splits sentences, and marks them on the tokens for `doc.sents`."""

    def __init__(self) -> None:
        super().__init__(SENTENCES)

    def __call__(self, doc: Doc) -> Doc:
        BOUNDS.set(doc, bounds := _bounds(doc, _firsts(doc)))
        SENTENCES.set(doc, sentences := _sentences(doc, bounds))
        if len(doc) and not doc.has_annotation("DEP"):  # a parse fixes its own sentences
            marks = np.full(len(doc), -1, dtype=np.int64)
            starts = np.array([0] + [sentence.start for sentence in sentences[1:]], dtype=np.uint64)
            marks[doc.to_array(IDX).searchsorted(starts, side="right") - 1] = 1
            doc.from_array([SENT_START], marks.view(np.uint64))  # type: ignore[arg-type]
        return doc
