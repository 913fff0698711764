"""A sentence as the spread rules see it: terms, places, and whether each term is affirmed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from ...anatomy.normalizer import PLACES, Place, places_in
from ...anatomy.organs import ORGANS, OrganScope
from ...assertion import CUES, Cues
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import Offsets, Terms
from ...core.matcher import TERMS
from ...sections import STATING
from ...sentences import BOUNDS, SENTENCES

# After a vein: "and its branches are patent"
_REST_OF_CLAUSE = grammar("[^SEMICOLON BUT THROMBUS INVASION LESION]*?  (?:BE WORD? (TRAIT | NEGATION) | $)")


class Statement(NamedTuple):
    """Indexes count from the sentence's first term, which is `first` in the report."""

    terms: Terms
    first: int
    shape: str
    words: list[str]
    values: list[str]
    places: list[tuple[int, Place]]
    section: int
    scope: OrganScope
    cues: list[Cues]

    def status(self, index: int) -> bool | None:
        """True if affirmed of this examination, None if hedged, and otherwise False."""
        cues = self.cues[self.first + index]
        if "negated" in cues or "hypothetical" in cues or "historical" in cues:
            return False
        return None if "hedged" in cues else True

    def is_affected(self, index: int) -> bool:
        """Whether a vein is named as involved, and not as patent, free or merely near."""
        rest = _REST_OF_CLAUSE.match(self.shape, index)
        is_normal = rest and rest[1] and (rest[1] == K.NEGATION or self.values[rest.start(1)] == "normal")
        is_clear = is_normal and _own_clause(self.shape, index)
        is_landmark = self.shape[max(index - 3, 0) : index].rstrip(K.ARTICLE + K.WORD).endswith(K.NEAR)
        return self.status(index) is not False and not is_clear and not is_landmark

    def offsets(self, index: int) -> Offsets:
        return self.terms.at(self.first + index)


def _own_clause(shape: str, index: int) -> bool:
    """A vein after "in" or "into" belongs to the clause before it, whatever follows."""
    return shape[:index].rstrip(K.ARTICLE + K.SIDE)[-1:] not in (K.IN, K.OF, K.INVASION, K.TO)


def statements(doc: Doc, subjects: Iterable[int], trigger: re.Pattern[str]) -> Iterator[Statement]:
    """The sentences that state findings, hold one of some terms, and have a match of a grammar."""
    terms, bounds, sentences, places = TERMS.get(doc), BOUNDS.get(doc), SENTENCES.get(doc), PLACES.get(doc)
    for number in sorted({bisect_right(bounds, index) - 1 for index in subjects}):
        sentence, first, stop = sentences[number], bounds[number], bounds[number + 1]
        if sentence.section in STATING and trigger.search(shape := terms.kinds[first:stop]):
            own = []
            for place in places_in(places, sentence):
                index = bisect_left(terms.starts, place.start) - first
                own.append((index, place))
                if shape[index] == K.PLACE and place.organ.endswith("vein"):
                    shape = shape[:index] + K.VEIN + shape[index + 1 :]
            words, values, section = terms.words[first:stop], terms.values[first:stop], STATING.index(sentence.section)
            yield Statement(terms, first, shape, words, values, own, section, ORGANS.get(doc)[number], CUES.get(doc))
