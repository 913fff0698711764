"""A sentence as the spread rules see it: terms, places, and whether each term is affirmed."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from ...anatomy.normalizer import PLACES, Place, places_in
from ...anatomy.organs import ORGANS, OrganScope
from ...assertion import CUES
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
    cues: dict[str, list[int | None]]

    def status(self, index: int) -> bool | None:
        """True if affirmed of this examination, None if hedged, and otherwise False."""
        at, cues = self.first + index, self.cues
        for status in ("negated", "hypothetical", "historical"):
            if cues[status][at] is not None:
                return False
        return None if cues["hedged"][at] is not None else True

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


def statements(doc: Doc, is_wanted: Callable[[str, list[str]], bool]) -> Iterator[Statement]:
    """The sentences that state findings and are wanted, given their kinds and values."""
    terms, bounds, places, cues = TERMS.get(doc), BOUNDS.get(doc), PLACES.get(doc), CUES.get(doc)
    for sentence, scope, first, stop in zip(SENTENCES.get(doc), ORGANS.get(doc), bounds, bounds[1:], strict=False):
        if sentence.section in STATING and is_wanted(terms.kinds[first:stop], terms.values[first:stop]):
            shape, own = terms.kinds[first:stop], []
            for place in places_in(places, sentence):
                index = bisect_left(terms.starts, place.start) - first
                own.append((index, place))
                if shape[index] == K.PLACE and place.organ.endswith("vein"):
                    shape = shape[:index] + K.VEIN + shape[index + 1 :]
            words, values, section = terms.words[first:stop], terms.values[first:stop], STATING.index(sentence.section)
            yield Statement(terms, first, shape, words, values, own, section, scope, cues)
