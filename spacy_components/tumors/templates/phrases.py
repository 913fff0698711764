"""The noun phrases of a sentence, found by token grammar once its sizes, places and labels are read."""

from dataclasses import dataclass, field

from ...anatomy.normalizer import Place
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import Terms
from ...core.lines import MARKER
from ...sizes import Size, parse_sizes
from .types import Attribute

TUMOR_NOUNS = K.LESION + K.VAGUE + K.SITE + K.DIAGNOSIS
OTHER_NOUNS = K.ORGAN + K.VEIN + K.STRUCTURE + K.THROMBUS + K.PART + K.ENHANCEMENT

_ADJECTIVE = "WORD TRAIT CHANGE READING TREATMENT ENHANCEMENT VIABILITY SIDE RANK CATEGORY ORGAN"
_MODIFIER = f"{_ADJECTIVE} PLACE LOBE MEASURE NUMBER QUANTITY BOUND DIAGNOSIS LESION SLASH VEIN THROMBUS EXTENT PART PRIOR NOW STRUCTURE"
# Read leftwards from the head.
_BEFORE_HEAD = grammar(f"""(?:[{_MODIFIER}] | (?<=NUMBER) [OR TO DASH] NUMBER | (?<=[{_ADJECTIVE} MEASURE]) [COMMA AND]{{1,2}} (?=[{_ADJECTIVE} MEASURE QUANTITY] [^BE VERB IN OF WITH TO])
    | CLOSE [MEASURE BOUND CATEGORY WORD NUMBER]{{1,8}} OPEN){{0,24}} (?:[FAVOR HEDGE] [NUMBER QUANTITY RANK] | [FAVOR HEDGE] (?=ARTICLE))? ([ARTICLE PRONOUN])?""")
# An unknown word counts as a noun where only a noun fits: "a hypoechoic patch in".
_NOUN = grammar(f"""[LESION VAGUE SITE DIAGNOSIS] (?!WORD LESION (?<=DIAGNOSIS WORD LESION) | [LESION VAGUE SITE DIAGNOSIS PART THROMBUS STRUCTURE] | SLASH LESION)
    | [ORGAN VEIN STRUCTURE THROMBUS PART ENHANCEMENT RANK NUMBER QUANTITY]
      (?!(?:(?<=NUMBER) (?:FAVOR | [OR TO DASH] NUMBER) | (?<=[QUANTITY NUMBER]) COMMA (?=[WORD TRAIT]))? [{_MODIFIER}]{{0,12}} [LESION VAGUE SITE DIAGNOSIS VEIN STRUCTURE THROMBUS PART] | [ORGAN RANK NUMBER ENHANCEMENT])
    | (?<=[TRAIT MEASURE]) [WORD POINTER] (?=[IN OF BE VERB OPEN WITH NEAR] | COMMA [VERB MEASURE BOUND])
    | (?<=WORD) WORD (?=[OF VERB] BOUND? MEASURE)
    | ORGAN (?=[WORD TRAIT]{{0,3}} MEASURE+ [COMMA STOP])""")
_POINTED_AT = grammar(
    "POINTER [COLON HASH]? NUMBER (?:[COLON SLASH DASH AND] NUMBER (?![UNIT TIMES]))? (?![UNIT TIMES])"
)
_LABELLED = grammar(
    "[LESION SITE] (HASH? [NUMBER NUMERAL ARTICLE WORD] (?:[COMMA AND] HASH? NUMBER (?![UNIT TIMES]))*) (?![UNIT TIMES POINT])"
)
_LETTERS = frozenset("abcdefgh")
_OBLIQUE = K.IN + K.OF + K.NEAR + K.TO + K.FROM + K.PREPOSITION + K.INVASION + K.TIMES


@dataclass(slots=True, eq=False)
class Phrase:
    """A noun phrase from term `first` to its `head`. `governor` is the term before it, or -1."""

    first: int
    head: int
    governor: int
    is_oblique: bool
    role: str = "other"  # "tumor" once it is known to be a liver lesion that is present
    attributes: list[Attribute] = field(default_factory=list)


@dataclass(slots=True)
class Parse:
    """One sentence, with terms counted from its start. In `shape` a size is MEASURE, and a place is PLACE or VEIN."""

    terms: Terms
    offset: int
    shape: str
    sizes: dict[int, Size]
    places: dict[int, list[Place]]
    names: dict[int, list[int]]
    phrases: list[Phrase]


def parse_sentence(terms: Terms, first: int, stop: int, places: list[Place]) -> Parse:
    text, words, kinds, values, starts, ends = terms
    terms = Terms(text, words[first:stop], kinds[first:stop], values[first:stop], starts[first:stop], ends[first:stop])
    shape = list(terms.kinds)
    placed: dict[int, list[Place]] = {}
    for place in places:
        start, end = terms.between(place.start, place.end)
        placed.setdefault(start, []).append(place)
        if shape[start] not in K.ORGAN + K.VEIN or end - start > 1:
            shape[start:end] = (K.VEIN if place.organ.endswith("vein") else K.PLACE) * (end - start)
    if "prefix" in terms.values or "expands" in terms.values:  # "non" and "expanding" only modify
        shape = [
            K.WORD if value in ("prefix", "expands") else code for value, code in zip(terms.values, shape, strict=True)
        ]
    names = _mask_labels(terms, shape)
    sizes = {size.first: size for size in parse_sizes(terms, "".join(shape), 0, len(shape))}
    for size in sizes.values():
        shape[size.first : size.stop] = K.MEASURE * (size.stop - size.first)
    parse = Parse(terms, first, "".join(shape), sizes, placed, names, [])
    parse.phrases = [phrase_at(parse, noun.start()) for noun in _NOUN.finditer(parse.shape)]
    return parse


def _mask_labels(terms: Terms, shape: list[str]) -> dict[int, list[int]]:
    """Hide list markers, image numbers and lesion names from the size and count grammars, and return the names."""
    words, names = terms.words, {}
    if K.NUMBER not in terms.kinds and K.LESION not in terms.kinds:
        return names
    if marker := MARKER.match(terms.kinds):
        shape[: marker.end()] = K.BULLET * marker.end()
        if terms.kinds[0] == K.HASH:
            names[-1] = [1]
    kinds = "".join(shape)
    for match in _POINTED_AT.finditer(kinds):
        shape[match.start() : match.end()] = K.POINTER * len(match[0])
    for match in _LABELLED.finditer(kinds):
        first, stop = match.span(1)
        labels = [
            i
            for i in range(first, stop)
            if words[i].isdecimal() and len(words[i]) < 3 or words[i] in _LETTERS or kinds[i] == K.NUMERAL
        ]
        is_article = words[first] == "a" and kinds[stop : stop + 1] in (K.WORD, K.NUMBER, K.TRAIT, K.QUANTITY)
        if labels and not is_article:
            names[match.start()] = labels
            shape[first:stop] = K.HASH * (stop - first)
    return names


def phrase_at(parse: Parse, head: int) -> Phrase:
    shape = parse.shape
    before = _BEFORE_HEAD.match(shape[head::-1], 1)
    assert before
    first = head + 1 - before.end()
    size = shape.rfind(K.MEASURE, first, head)
    if (
        size >= 0
        and shape[size + 1] in K.COMMA + K.AND
        and (shape[head] not in TUMOR_NOUNS or shape[first - 1 : first] in (K.VERB, K.BE, K.OF) and not before[1])
    ):
        first = size + 2  # in "measures 3 cm, with enhancement" the size ends the phrase before
    governor = first - 1
    is_oblique = first > 0 and shape[governor] in _OBLIQUE
    if is_oblique and shape[governor] == K.OF and (governor == 0 or shape[governor - 1] in K.WORD + K.RANK + K.NUMBER):
        is_oblique = parse.terms.values[first] == "definite" and K.BE in shape[:first]  # "growth of the mass"
    return Phrase(first, head, governor, is_oblique)
