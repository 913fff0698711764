"""Phrases that are no mention: labels, diffuse change, and the parts and readings of a lesion."""

from ....core import kinds as K
from ....core.kinds import any_of, grammar
from ....core.words import preceding
from ..passages import Passage
from ..phrases import TUMOR_NOUNS, Parse, Phrase, was_once
from .features import Last

_HEADS = TUMOR_NOUNS | any_of("CATEGORY RANK NUMBER MEASURE QUANTITY ENHANCEMENT WORD POINTER")
_FOCAL = any_of("MEASURE PLACE DIAGNOSIS TRAIT READING TREATMENT ENHANCEMENT")
_FIELD_LABEL = grammar("COLON [NUMBER QUANTITY] [^COLON]* [LESION DIAGNOSIS]")  # "Other lesions: six nodules"
_READS_A_CATEGORY = grammar("CATEGORY [COMMA OPEN DASH] READING LESION (?:[STOP CLOSE] | $)")  # "LR-2, benign nodule"


def may_name_a_lesion(passage: Passage, phrase: Phrase) -> bool:
    parse, kind, head = passage.parse, phrase.kind, phrase.head
    if kind not in _HEADS or K.COLON in parse.shape and _is_field_label(parse, phrase):
        return False
    if kind == K.NUMBER:
        return _is_small_count(parse, head)
    if kind in (K.WORD, K.POINTER):
        return bool(parse.sizes or K.PLACE in parse.shape) and "negated" not in passage.cues[head]
    if kind == K.LESION:
        return not (_READS_A_CATEGORY.search(parse.shape, phrase.first - 2, head + 2) or was_once(parse, head))
    if kind == K.QUANTITY:
        return parse.words[head] == "some"
    return kind != K.VAGUE or not _is_diffuse(parse, phrase)


def _is_field_label(parse: Parse, phrase: Phrase) -> bool:
    is_counted = K.NUMBER in parse.modifiers(phrase) or K.QUANTITY in parse.shape[: phrase.head]
    return parse.is_plural(phrase) and not is_counted and _FIELD_LABEL.match(parse.shape, phrase.head + 1) is not None


def _is_small_count(parse: Parse, index: int) -> bool:
    word = parse.words[index]
    return word.isalpha() or len(word) == 1 and parse.shape[index + 1 : index + 2] in (K.IN, K.OF, K.BE)


def _is_diffuse(parse: Parse, phrase: Phrase) -> bool:
    """There is nothing focal about "changes of chronic disease" or "a homogeneous structure"."""
    is_described = K.TRAIT in parse.modifiers(phrase) and "normal" not in parse.values or K.MEASURE in parse.shape
    is_texture = parse.words[phrase.head] == "structure" and not is_described
    return (is_texture or _FOCAL.isdisjoint(parse.shape)) and not parse.is_known(phrase)


def describes_the_last(passage: Passage, phrase: Phrase, last: Last, after_treatment: bool) -> bool:
    """Whether a phrase is a part of the last lesion, such as "an internal nodule", or its reading."""
    if last is None:
        return False
    if "inner" in passage.parse.values[phrase.first : phrase.head]:
        return True
    return after_treatment and _is_viable_part(passage, phrase, last) or _is_predicate(passage, phrase, last)


def _is_viable_part(passage: Passage, phrase: Phrase, last: tuple[Passage, Phrase]) -> bool:
    """A treated lesion "with a nodule", or a nodule at its edge, is one lesion."""
    parse, (lead, lesion) = passage.parse, last
    if passage.number - lead.number > 2 or lead is not passage and passage.sentence.opens == "paragraph":
        return False
    is_named = parse.values[phrase.first] == "definite" or phrase.head in parse.names
    if is_named or K.PLACE in parse.shape[phrase.first if lead is passage else 0 :] or parse.is_plural(phrase):
        return False
    if _refers_to_it(parse, phrase):
        return True
    is_attached = "edge" in parse.values or lead is passage and _is_had(parse, phrase)
    is_treated = lesion.kind == K.SITE or "treated" in lead.parse.values[lesion.first :]
    return is_attached and is_treated and phrase.kind != K.SITE


def _refers_to_it(parse: Parse, phrase: Phrase) -> bool:
    """As in "a 1 cm nodule at its medial wall" and "it is necrotic, except for a 1 cm nodule"."""
    after = parse.words[phrase.head : phrase.head + 12]
    lead = parse.words[: phrase.first]
    is_of_it = any(word.startswith("its") for word in after) or "it" in lead[:3] or lead[-2:] == ["of", "which"]
    is_apart = K.NEAR in parse.shape[: phrase.head + 2] or after[0].startswith("satellite")
    return is_of_it and not is_apart and K.MEASURE in parse.shape[phrase.first :]


def _is_had(parse: Parse, phrase: Phrase) -> bool:
    """After "with", "has" or "shows"."""
    verb = preceding(parse.words, phrase.first)
    return phrase.governor == K.WITH or verb == "has" or preceding(parse.values, phrase.first) == "show"


def _is_predicate(passage: Passage, phrase: Phrase, last: tuple[Passage, Phrase]) -> bool:
    """In "the mass is a hemangioma", the diagnosis is a reading."""
    if phrase.kind != K.DIAGNOSIS or phrase.governor != K.BE or last[0] is not passage:
        return False
    parse, subject = passage.parse, last[1]
    is_bare = parse.values[phrase.first] == "indefinite" and K.MEASURE not in parse.modifiers(phrase)
    return is_bare and subject.kind == K.LESION and not subject.is_oblique and parse.is_known(subject)
