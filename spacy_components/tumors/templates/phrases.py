"""The noun phrases of a sentence, found by token grammar once its sizes, places and labels are read."""

from dataclasses import dataclass, field

from ...anatomy.normalizer import Place
from ...core import kinds as K
from ...core.kinds import any_of, grammar
from ...core.lexicon import Terms, is_plural
from ...core.lines import MARKER, MARKS
from ...core.words import preceding
from ...sizes import Size, parse_sizes
from .types import Attribute

TUMOR_NOUNS = any_of("LESION VAGUE SITE DIAGNOSIS")

_ADJECTIVE = "WORD TRAIT CHANGE READING TREATMENT ENHANCEMENT VIABILITY SIDE RANK CATEGORY ORGAN"
_MODIFIER = f"""{_ADJECTIVE} PLACE LOBE MEASURE NUMBER QUANTITY BOUND DIAGNOSIS LESION SLASH VEIN THROMBUS EXTENT PART
    PRIOR NOW STRUCTURE"""
# Read leftwards from the head: "the two or three small (8 mm) round and enhancing" lesions.
_BEFORE_HEAD = grammar(f"""(?:[{_MODIFIER}] | (?<=NUMBER) [OR TO DASH] NUMBER
      | (?<=[{_ADJECTIVE} MEASURE]) [COMMA AND]{{1,2}} (?=[{_ADJECTIVE} MEASURE QUANTITY] [^BE VERB IN OF WITH TO])
      | CLOSE [MEASURE BOUND CATEGORY WORD NUMBER]{{1,8}} OPEN){{0,24}}
    (?:[FAVOR HEDGE] [NUMBER QUANTITY RANK] | [FAVOR HEDGE] (?=ARTICLE))? ([ARTICLE PRONOUN])?""")
# A noun that modifies no other. An unknown word counts where only a noun fits: "a hypoechoic patch in".
_NOUN = grammar(f"""[LESION VAGUE SITE DIAGNOSIS]
      (?!WORD LESION (?<=DIAGNOSIS WORD LESION) | [LESION VAGUE SITE DIAGNOSIS PART THROMBUS STRUCTURE] | SLASH LESION)
    | [ORGAN VEIN STRUCTURE THROMBUS PART ENHANCEMENT RANK NUMBER QUANTITY]
      (?!(?:(?<=NUMBER) (?:FAVOR | [OR TO DASH] NUMBER) | (?<=[QUANTITY NUMBER]) COMMA (?=[WORD TRAIT]))?
         [{_MODIFIER}]{{0,12}} [LESION VAGUE SITE DIAGNOSIS VEIN STRUCTURE THROMBUS PART]
        | [ORGAN RANK NUMBER ENHANCEMENT] | (?<=NUMBER) LOBE)
    | (?<=[TRAIT MEASURE]) [WORD POINTER] (?=[IN OF BE VERB OPEN WITH NEAR] | COMMA [VERB MEASURE BOUND])
    | (?<=MEASURE) CATEGORY (?=IN)
    | (?<=WORD) WORD (?=[OF VERB] BOUND? MEASURE)
    | ORGAN (?=[WORD TRAIT]{{0,3}} MEASURE+ [COMMA STOP])""")
# "series 4", "images 12-14"
_POINTED_AT = grammar(
    "POINTER [COLON HASH]? NUMBER (?:[COLON SLASH DASH AND] NUMBER (?![UNIT TIMES]))? (?![UNIT TIMES])"
)
# "lesion B", "observations #1 and #2"
_LABELLED = grammar("""[LESION SITE]
    (HASH? [NUMBER NUMERAL ARTICLE WORD] (?:[COMMA AND] HASH? NUMBER (?![UNIT TIMES]))*) (?![UNIT TIMES POINT])""")
_WAS_ONCE = grammar("[COMMA SEMICOLON] [WHICH PRONOUN] (BE) ARTICLE MEASURE+ [CATEGORY WORD TRAIT]{0,3} $")
_LINK = grammar("[NEAR WITH INVASION]")
_LETTERS = frozenset("abcdefgh")
_OBLIQUE = any_of("IN OF NEAR TO FROM PREPOSITION INVASION TIMES")
_AFTER_ARTICLE = any_of("WORD NUMBER TRAIT QUANTITY")


@dataclass(slots=True, eq=False)
class Phrase:
    """A noun phrase from term `first` to its `head`, whose kind is `kind`. `governor` is the kind before it, if any."""

    first: int
    head: int
    kind: str
    governor: str
    is_oblique: bool
    role: str = "other"  # "tumor" once it is known to be a liver lesion that is present
    attributes: list[Attribute] = field(default_factory=list)

    def has(self, relation: str) -> bool:
        return any(attribute.relation == relation for attribute in self.attributes)


@dataclass(slots=True)
class Parse:
    """One sentence, with terms counted from its start. In `shape` a size is MEASURE, and a place is PLACE or VEIN."""

    terms: Terms
    words: list[str]
    values: list[str]
    offset: int
    shape: str
    sizes: dict[int, Size]
    places: dict[int, list[Place]]
    names: dict[int, list[int]]
    phrases: list[Phrase]

    def holder(self, index: int) -> Phrase | None:
        for phrase in self.phrases:
            if phrase.first <= index <= phrase.head:
                return phrase
        return None

    def modifiers(self, phrase: Phrase) -> str:
        return self.shape[phrase.first : phrase.head]

    def is_plural(self, phrase: Phrase) -> bool:
        return is_plural(self.words[phrase.head])

    def is_known(self, phrase: Phrase) -> bool:
        """Whether a phrase opens with "the", "this" or "these"."""
        return self.values[phrase.first] in ("definite", "one", "many")


def parse_sentence(terms: Terms, first: int, stop: int, places: list[Place]) -> Parse:
    shape, words, values = terms.kinds[first:stop], terms.words[first:stop], terms.values[first:stop]
    terms = Terms(terms.text, words, shape, values, terms.starts[first:stop], terms.ends[first:stop])
    placed: dict[int, list[Place]] = {}
    for place in places:
        start, end = terms.between(place.start, place.end)
        placed.setdefault(start, []).append(place)
        if end - start > 1 or shape[start] not in (K.ORGAN, K.VEIN):
            shape = _mask(shape, start, end, K.VEIN if place.organ.endswith("vein") else K.PLACE)
    if "prefix" in values or "expands" in values:  # "non" and "expanding" only modify
        shape = "".join([K.WORD if values[i] in ("prefix", "expands") else code for i, code in enumerate(shape)])
    for link in _LINK.finditer(shape):
        if (index := link.start()) and terms.text[terms.ends[index - 1] : terms.starts[index]] == "-":
            shape = _mask(shape, index, index + 1, K.WORD)  # as in "target-like" and "fat-containing"
    shape, names = _mask_labels(terms, shape)
    sizes = {}
    for size in parse_sizes(terms, shape, 0, len(shape)):
        sizes[size.first], shape = size, _mask(shape, size.first, size.stop, K.MEASURE)
    phrases = [phrase_at(shape, values, noun.start()) for noun in _NOUN.finditer(shape)]
    return Parse(terms, words, values, first, shape, sizes, placed, names, phrases)


def _mask(shape: str, first: int, stop: int, kind: str) -> str:
    return shape[:first] + kind * (stop - first) + shape[stop:]


def _mask_labels(terms: Terms, shape: str) -> tuple[str, dict[int, list[int]]]:
    """Hide list markers, image numbers and lesion names from the size and count grammars.

    Also gives the terms that name each noun, with those of a marker such as "#2" under -1.
    """
    words, names = terms.words, {}
    if K.NUMBER not in terms.kinds and K.LESION not in terms.kinds:
        return shape, {}
    if terms.kinds[0] in MARKS and (marker := MARKER.match(terms.kinds)):
        shape = _mask(shape, 0, marker.end(), K.BULLET)
        if terms.kinds[0] == K.HASH:
            names[-1] = [1]
    kinds = shape
    for match in _POINTED_AT.finditer(kinds) if K.POINTER in kinds else ():
        shape = _mask(shape, *match.span(), K.POINTER)
    for match in _LABELLED.finditer(kinds):
        first, stop = match.span(1)
        labels = [i for i in range(first, stop) if _is_label(words[i]) or kinds[i] == K.NUMERAL]
        if labels and not (words[first] == "a" and kinds[stop : stop + 1] in _AFTER_ARTICLE):
            names[match.start()], shape = labels, _mask(shape, first, stop, K.HASH)
    return shape, names


def was_once(parse: Parse, index: int) -> bool:
    """Whether a term lies in a lesion's earlier description: "a mass, which was a 13 mm LR-3 observation"."""
    earlier = _WAS_ONCE.search(parse.shape, 0, index) if "was" in parse.words else None
    return earlier is not None and parse.words[earlier.start(1)] == "was"


def _is_label(word: str) -> bool:
    return word.isdecimal() and len(word) < 3 or word in _LETTERS


def phrase_at(shape: str, values: list[str], head: int) -> Phrase:
    before = _BEFORE_HEAD.match(shape[head::-1], 1)
    assert before
    first = head + 1 - before.end()
    if K.MEASURE in before[0] and shape[(size := shape.rindex(K.MEASURE, first, head)) + 1] in (K.COMMA, K.AND):
        is_predicate = preceding(shape, first) in (K.VERB, K.BE, K.OF) and not before[1]
        if is_predicate or shape[head] not in TUMOR_NOUNS:
            first = size + 2  # in "measures 3 cm, with enhancement" the size ends the phrase before
    governor = preceding(shape, first)
    is_oblique = governor in _OBLIQUE
    if governor == K.OF and preceding(shape, first - 1) in ("", K.WORD):
        is_oblique = values[first] == "definite" and K.BE in shape[:first]  # "growth of the mass"
    return Phrase(first, head, shape[head], governor, is_oblique)
