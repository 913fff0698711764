"""Anatomy normalization (Yim et al., section 6): each named place as a concept, read in its sentence's organ scope."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Doc

from ..core import kinds as K
from ..core.kinds import grammar
from ..core.matcher import TERMS
from ..core.store import Slot
from ..sentences import BOUNDS, Sentence
from .conjunctions import CONJUNCTIONS
from .graph import CONCEPTS, Concept
from .organs import ORGANS, organ_of

_NAMED = grammar("[ORGAN PLACE VEIN]")


class Place(NamedTuple):
    """A conjunction gives several places with the same offsets; those of one `group` were written as one."""

    start: int
    end: int
    group: int
    name: str
    organ: str
    fma: str
    radlex: str


def find_places(doc: Doc) -> list[Place]:
    _, _, kinds, values, starts, ends = TERMS.get(doc)
    bounds, scopes = BOUNDS.get(doc), ORGANS.get(doc)
    places: list[Place] = []
    expanded: set[int] = set()
    for start, end, groups in CONJUNCTIONS.get(doc):
        first = bisect_right(starts, start) - 1
        organ = scopes[bisect_right(bounds, first) - 1].organ
        expanded.update(range(first, bisect_right(ends, end)))
        for group, phrases in enumerate(groups):
            for phrase in phrases:
                places.append(Place._make((start, end, group) + _concept(phrase, organ)))
    for match in _NAMED.finditer(kinds):
        index = match.start()
        if index not in expanded and (kinds[index] != K.VEIN or values[index] in CONCEPTS):
            places.append(Place._make((starts[index], ends[index], 0) + _concept(values[index], "")))
    return sorted(places)


def places_in(places: list[Place], sentence: Sentence) -> list[Place]:
    return places[bisect_left(places, (sentence.start,)) : bisect_left(places, (sentence.end,))]


@lru_cache(4096)
def _concept(value: str, organ: str) -> tuple[str, str, str, str]:
    """The name, organ and ids of a term's value, or of a phrase such as "left lobe" in the scope of an organ."""
    if value.endswith("vein"):
        organ = ""
    elif organ:
        value = f"{value} of {organ}"
    if "|" in value:
        name, organ, fma, radlex, *_ = [*map(str.strip, value.split("|")), "", ""]
        return name, organ, fma, radlex
    concept = CONCEPTS.get(value, Concept())
    return value, organ or organ_of(value), concept.fma, concept.radlex


PLACES = Slot("places", find_places, list[Place])
