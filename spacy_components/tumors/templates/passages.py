"""The sentences that may be about a liver lesion. Only these are parsed."""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc

from ...anatomy.normalizer import PLACES, places_in
from ...anatomy.organs import LIVER, ORGANS, OrganScope
from ...assertion import CUES, Cues
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.matcher import TERMS
from ...sections import STATING
from ...sentences import BOUNDS, SENTENCES, Sentence
from .phrases import Parse, Phrase, parse_sentence, phrase_at

_MAY_MATTER = grammar("""[LESION VAGUE SITE DIAGNOSIS RANK UNIT CATEGORY READING VIABILITY ENHANCEMENT SEGMENT PLACE
    LOBE TREATMENT EXTENT SUBCENTIMETER] | NUMBER [IN BE]""")
_LIST_ENTRY = grammar("(?:^ | SEMICOLON | COLON) [^MEASURE LESION DIAGNOSIS SITE SEMICOLON]{0,14}? (MEASURE)")


@dataclass(slots=True)
class Passage:
    """A sentence that may be about the liver, parsed, with its share of the assertion cues."""

    number: int
    sentence: Sentence
    scope: OrganScope
    parse: Parse
    cues: list[Cues]

    def cue(self, status: str, index: int) -> int | None:
        """The term, counted from the sentence's start, that gives a term a status."""
        cue = self.cues[index].get(status)
        return None if cue is None else max(cue - self.parse.offset, 0)


def liver_passages(doc: Doc) -> Iterator[Passage]:
    terms, bounds, cues, places = TERMS.get(doc), BOUNDS.get(doc), CUES.get(doc), PLACES.get(doc)
    sentences = SENTENCES.get(doc)
    for number, scope in enumerate(ORGANS.get(doc)):
        if scope.organ == LIVER and (sentence := sentences[number]).section in STATING:
            first, stop = bounds[number], bounds[number + 1]
            if _MAY_MATTER.search(terms.kinds, first, stop):
                parse = parse_sentence(terms, first, stop, places_in(places, sentence))
                if parse.sizes and K.PLACE in parse.shape:
                    _add_list_entries(parse)
                yield Passage(number, sentence, scope, parse, cues[first:stop])


def _add_list_entries(parse: Parse) -> None:
    """An entry with no noun, such as "Segment 5: 2.1 cm", has its size for a head."""
    for entry in _LIST_ENTRY.finditer(parse.shape):
        head = entry.start(1)
        if K.PLACE in parse.shape[: head + 12] and not any(_takes_size(parse, p, head) for p in parse.phrases):
            insort(parse.phrases, phrase_at(parse.shape, parse.values, head), key=lambda phrase: phrase.head)


def _takes_size(parse: Parse, phrase: Phrase, size: int) -> bool:
    """The size is a field of one lesion ("Lesion 1: segment 5; 2 cm"), or stands before its own noun."""
    is_field = phrase.head < size and phrase.kind == K.LESION and not parse.is_plural(phrase)
    return is_field or phrase.first <= size < phrase.head and phrase.kind != K.ENHANCEMENT
