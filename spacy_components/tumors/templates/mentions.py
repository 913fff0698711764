"""Which noun phrases mean a liver lesion that is present: a few certain rules, then a linear SVM."""

from collections.abc import Iterator

from ...anatomy.organs import LIVER
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import is_plural
from ...core.linear import Feature
from .mention_features import mention_features
from .passages import Passage
from .phrases import TUMOR_NOUNS, Parse, Phrase

_PLACED_AFTER = grammar(
    "[^NEAR NEGATION PRONOUN INVASION SEMICOLON LESION DIAGNOSIS BUT ORGAN PLACE]{0,16}? (?:(?<!AND) [IN OF TO OPEN] [ARTICLE WORD SIDE OF LOBE TRAIT QUANTITY]{0,7} ([ORGAN PLACE]))"
)
_PLACE_BESIDE = grammar("[COMMA SEMICOLON COLON]? (PLACE)")
_ALSO = grammar("[ORGAN PLACE]* [WORD LOBE]? [COMMA AND]{1,2} [IN ARTICLE SIDE QUANTITY]{0,3} ([ORGAN PLACE])")
_FIELD_LABEL = grammar("COLON [NUMBER QUANTITY] [^COLON]* [LESION DIAGNOSIS]")  # "Other lesions: six nodules"
_HEADS = TUMOR_NOUNS + K.RANK + K.NUMBER + K.MEASURE + K.QUANTITY + K.ENHANCEMENT + K.WORD + K.POINTER


def own_organs(parse: Parse, phrase: Phrase) -> set[str]:
    """The organs that a phrase itself names, before its head ("renal cyst") or after it ("cysts in the liver")."""
    shape, places = parse.shape, parse.places
    found = [index for index in places if phrase.first <= index < phrase.head]
    if found and parse.shape[found[0] - 1] == K.AND and found[0] - 2 in places:  # "hepatic and splenic cysts"
        found.append(found[0] - 2)
    if not found and (beside := _PLACE_BESIDE.match(shape, phrase.head + 1)):
        found.append(beside.start(1))
    if not found and (after := _PLACED_AFTER.match(shape, phrase.head + 1)):
        while after and len(found) < 6:
            found.append(after.start(1))
            after = _ALSO.match(shape, after.end())
    return {place.organ for index in found for place in places.get(index, ()) if not place.organ.endswith("vein")}


def is_denied(passage: Passage, phrase: Phrase) -> bool:
    """ "No recurrence at the ablation site" denies the recurrence, and takes the site for granted."""
    cue = passage.cue("negated", phrase.head)
    if cue is None:
        return False
    terms = passage.parse.terms
    if cue > phrase.head:
        shape = passage.parse.shape  # "not seen on the earlier CT" says when, not whether
        is_about_another_study = (
            shape[cue + 1 : cue + 2] in (K.PREPOSITION, K.IN)
            and K.NOW not in shape[cue:]
            and "no longer" not in terms.words[cue]
            and "limits" not in terms.words
        )
        return not (
            phrase.is_oblique
            or is_about_another_study
            and "this" not in terms.words[cue:]
            or K.BE in shape[phrase.head : cue - 2]
            and K.AND in shape[cue - 2 : cue]
        )
    if (
        terms.values[cue] == "prefix"
        or phrase.is_oblique
        and terms.words[phrase.governor] in ("in", "within")
        and K.LESION not in passage.parse.shape[cue : phrase.first]
    ):
        return False
    taken_for_granted = (
        terms.values[phrase.first] in ("definite", "one", "many") or terms.words[phrase.governor] == "either"
    )
    taken_for_granted |= phrase.is_oblique and K.TREATMENT in passage.parse.shape[phrase.first : phrase.head]
    return not (taken_for_granted and phrase.first > cue + 1 or phrase.head in passage.parse.names)


def candidates(passages: list[Passage]) -> Iterator[tuple[Phrase, Passage, list[Feature]]]:
    """Each phrase that no rule settles, with its features. Settled ones get their role here.

    The caller sets a candidate's role before taking the next, whose features look back at it.
    """
    last: tuple[Passage, Phrase] | None = None
    is_clear = False  # whether the liver has been said to have no lesion
    for passage in passages:
        parse = passage.parse
        for phrase in parse.phrases:
            kind = parse.shape[phrase.head]
            if kind not in _HEADS or kind == K.NUMBER and not _is_small_count(parse, phrase.head):
                continue
            if kind in K.WORD + K.POINTER and (
                passage.has("negated", phrase.head) or not (parse.sizes or K.PLACE in parse.shape)
            ):
                continue
            if (
                kind == K.QUANTITY
                and parse.terms.words[phrase.head] != "some"
                or last
                and _is_viable_part(passage, phrase, last)
            ):
                continue
            if (
                _FIELD_LABEL.match(parse.shape, phrase.head + 1)
                and K.NUMBER not in parse.shape[phrase.first : phrase.head]
                and K.QUANTITY not in parse.shape[: phrase.head]
                and is_plural(parse.terms.words[phrase.head])
            ):
                continue
            if (
                kind == K.VAGUE
                and _is_diffuse(parse, phrase)
                or last
                and "inner" in parse.terms.values[phrase.first : phrase.head]
            ):
                continue
            organs = own_organs(parse, phrase)
            if is_denied(passage, phrase):
                phrase.role = "denied"
                is_clear |= (
                    kind == K.LESION
                    and LIVER in passage.scope.named
                    and not any(
                        code in K.RANK + K.CHANGE + K.READING for code in parse.shape[phrase.first : phrase.head]
                    )
                )
            elif organs and LIVER not in organs:
                phrase.role = "elsewhere"
            elif (
                kind != K.ENHANCEMENT
                or parse.sizes
                and K.PLACE in parse.shape
                and parse.terms.words[phrase.head].endswith("ment")
            ):
                if _is_plainly_a_lesion(passage, phrase, bool(organs), last is None):
                    phrase.role = "tumor"
                else:
                    yield phrase, passage, mention_features(passage, phrase, bool(organs), last, is_clear)
                if phrase.role == "tumor":
                    last = passage, phrase


def _is_plainly_a_lesion(passage: Passage, phrase: Phrase, in_liver: bool, is_first: bool) -> bool:
    """A labelled lesion, or one placed in the liver with nothing to make it a reading, a part or history."""
    shape = passage.parse.shape
    is_qualified = any(passage.has(status, phrase.head) for status in passage.cues)
    if shape[phrase.head] == K.LESION and passage.parse.sizes and set(passage.scope.named) <= {LIVER}:
        in_liver |= passage.scope.source != "report" and (
            passage.parse.terms.words[phrase.first] == "another" or not is_first and K.PLACE in shape
        )
    if is_first and shape[phrase.head] == K.DIAGNOSIS and not phrase.is_oblique:
        in_liver |= passage.parse.terms.values[phrase.head] == "hcc" and (K.MEASURE in shape or K.EXTENT in shape)
    if is_qualified or not in_liver or phrase.head in passage.parse.names:
        return not is_qualified and phrase.head in passage.parse.names
    if not is_first:
        is_introduced = (
            passage.parse.terms.values[phrase.first] in ("indefinite", "another")
            and shape[phrase.head] == K.LESION
            and not phrase.is_oblique
        )
        return (
            is_introduced
            and K.MEASURE in shape[phrase.first :]
            and K.TREATMENT not in shape
            and shape[phrase.governor] not in K.FAVOR + K.WITH
        )
    is_noun = (
        shape[phrase.head] in K.LESION + K.DIAGNOSIS
        and passage.parse.terms.values[phrase.head] != "recurrence"
        and K.TREATMENT not in shape[phrase.head :]
    )
    return is_noun and not any(
        code in shape[: phrase.first] for code in K.TREATMENT + K.FAVOR + K.NEGATION + K.PREPOSITION + K.NEAR
    )


def _is_diffuse(parse: Parse, phrase: Phrase) -> bool:
    """ "Changes of chronic disease" and "a homogeneous structure" have nothing focal about them."""
    is_focal = any(
        code in parse.shape
        for code in K.MEASURE + K.PLACE + K.DIAGNOSIS + K.TRAIT + K.READING + K.TREATMENT + K.ENHANCEMENT
    )
    is_texture = (
        parse.terms.words[phrase.head] == "structure"
        and K.TRAIT not in parse.shape[phrase.first : phrase.head]
        and K.MEASURE not in parse.shape
    )
    return (is_texture or not is_focal) and parse.terms.values[phrase.first] not in ("definite", "one", "many")


def _is_viable_part(passage: Passage, phrase: Phrase, last: tuple[Passage, Phrase]) -> bool:
    """A nodule at the edge of the lesion just described as treated is part of that lesion."""
    parse, (lead, lesion) = passage.parse, last
    if "edge" not in parse.terms.values or passage.number - lead.number > 2 or passage.sentence.opens == "paragraph":
        return False
    is_treated = lead.parse.shape[lesion.head] == K.SITE or "treated" in lead.parse.terms.values[lesion.first :]
    is_named = (
        parse.terms.values[phrase.first] == "definite"
        or parse.shape[phrase.head] == K.SITE
        or phrase.head in parse.names
    )
    is_placed = K.PLACE in parse.shape[lesion.head if lead is passage else 0 :]
    return is_treated and not (is_named or is_placed or is_plural(parse.terms.words[phrase.head]))


def _is_small_count(parse: Parse, index: int) -> bool:
    word = parse.terms.words[index]
    return word.isalpha() or len(word) == 1 and parse.shape[index + 1 : index + 2] in (K.IN, K.OF, K.BE)
