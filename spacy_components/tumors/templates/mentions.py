"""Which noun phrases mean a liver lesion that is present: a few certain rules, then a linear SVM."""

from collections.abc import Iterator

from ...anatomy.organs import LIVER
from ...core import kinds as K
from ...core.kinds import any_of, grammar
from ...core.linear import Feature
from ...core.words import preceding
from .mention_features import Last, mention_features
from .passages import Passage
from .phrases import TUMOR_NOUNS, Parse, Phrase

# "cysts are seen in both kidneys"
_PLACED_AFTER = grammar("""[^NEAR NEGATION PRONOUN INVASION SEMICOLON LESION DIAGNOSIS BUT ORGAN PLACE]{0,16}?
    (?<!AND) [IN OF TO OPEN] [ARTICLE WORD SIDE OF LOBE TRAIT QUANTITY]{0,7} ([ORGAN PLACE])""")
_PLACE_BESIDE = grammar("[COMMA SEMICOLON COLON]? (PLACE)")  # "Cyst, segment 2"
# "in the liver and in the spleen"
_ALSO = grammar("[ORGAN PLACE]* [WORD LOBE]? [COMMA AND]{1,2} [IN ARTICLE SIDE QUANTITY]{0,3} ([ORGAN PLACE])")
_FIELD_LABEL = grammar("COLON [NUMBER QUANTITY] [^COLON]* [LESION DIAGNOSIS]")  # "Other lesions: six nodules"
_LIST_ITEM = grammar("BULLET+ PLACE+ [COMMA COLON DASH] MEASURE")
_HEADS = TUMOR_NOUNS | any_of("CATEGORY RANK NUMBER MEASURE QUANTITY ENHANCEMENT WORD POINTER")
_NARROWS_A_DENIAL = any_of("RANK CHANGE READING")  # "no other", "no new" or "no suspicious" lesion
_FOCAL = any_of("MEASURE PLACE DIAGNOSIS TRAIT READING TREATMENT ENHANCEMENT")
_NO_PLAIN_LEAD = any_of("TREATMENT FAVOR NEGATION PREPOSITION NEAR")


def own_organs(parse: Parse, phrase: Phrase) -> set[str]:
    """The organs that a phrase itself names, before its head ("renal cyst") or after it ("cysts in the liver")."""
    shape, places = parse.shape, parse.places
    if not places:
        return set()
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
    """The words "no recurrence at the ablation site" deny the recurrence, and take the site for granted."""
    cue = passage.cue("negated", phrase.head)
    if cue is None:
        return False
    parse = passage.parse
    if cue > phrase.head:
        is_later_clause = K.BE in parse.shape[phrase.head : cue - 2] and K.AND in parse.shape[cue - 2 : cue]
        return not (phrase.is_oblique or is_later_clause or _is_about_another_study(parse, cue))
    is_container = phrase.is_oblique and preceding(parse.words, phrase.first) in ("in", "within")
    if parse.values[cue] == "prefix" or is_container and K.LESION not in parse.shape[cue : phrase.first]:
        return False
    is_treated_site = phrase.is_oblique and K.TREATMENT in parse.modifiers(phrase)
    taken_for_granted = parse.is_known(phrase) or preceding(parse.words, phrase.first) == "either" or is_treated_site
    return not (taken_for_granted and phrase.first > cue + 1 or phrase.head in parse.names)


def _is_about_another_study(parse: Parse, cue: int) -> bool:
    """A lesion "not seen on the earlier CT" is there now."""
    is_about_now = K.NOW in parse.shape[cue:] or "no longer" in parse.words[cue] or "this" in parse.words[cue:]
    return parse.shape[cue + 1 : cue + 2] in (K.PREPOSITION, K.IN) and not is_about_now and "limits" not in parse.words


def candidates(passages: list[Passage]) -> Iterator[tuple[Phrase, Passage, list[Feature]]]:
    """Each phrase that no rule settles, with its features. Settled ones get their role here.

    The caller sets a candidate's role before taking the next, whose features look back at it.
    """
    last: Last = None
    is_clear = False  # whether the liver has been said to have no lesion
    for passage in passages:
        parse = passage.parse
        for phrase in parse.phrases:
            if phrase.kind not in _HEADS or not _may_name_a_lesion(passage, phrase) or _is_part(passage, phrase, last):
                continue
            organs = own_organs(parse, phrase)
            if is_denied(passage, phrase):
                phrase.role = "denied"
                is_clear = is_clear or _denies_every_lesion(passage, phrase)
            elif organs and LIVER not in organs:
                phrase.role = "elsewhere"
            elif phrase.kind != K.ENHANCEMENT or _is_focal_enhancement(parse, phrase):
                is_plain = _is_plainly_a_lesion(passage, phrase, bool(organs), last is None)
                if is_plain or _is_in_a_list(passage, phrase, last):
                    phrase.role = "tumor"
                else:
                    yield phrase, passage, mention_features(passage, phrase, bool(organs), last, is_clear)
                if phrase.role == "tumor":
                    last = passage, phrase


def _may_name_a_lesion(passage: Passage, phrase: Phrase) -> bool:
    parse, kind, head = passage.parse, phrase.kind, phrase.head
    if K.COLON in parse.shape and _is_field_label(parse, phrase):
        return False
    if kind == K.NUMBER:
        return _is_small_count(parse, head)
    if kind in (K.WORD, K.POINTER):
        return bool(parse.sizes or K.PLACE in parse.shape) and "negated" not in passage.cues[head]
    if kind == K.QUANTITY:
        return parse.words[head] == "some"
    return kind != K.VAGUE or not _is_diffuse(parse, phrase)


def _is_field_label(parse: Parse, phrase: Phrase) -> bool:
    is_counted = K.NUMBER in parse.modifiers(phrase) or K.QUANTITY in parse.shape[: phrase.head]
    return parse.is_plural(phrase) and not is_counted and _FIELD_LABEL.match(parse.shape, phrase.head + 1) is not None


def _denies_every_lesion(passage: Passage, phrase: Phrase) -> bool:
    is_general = _NARROWS_A_DENIAL.isdisjoint(passage.parse.modifiers(phrase))
    return is_general and phrase.kind == K.LESION and LIVER in passage.scope.named


def _is_focal_enhancement(parse: Parse, phrase: Phrase) -> bool:
    """In "12 mm enhancement in segment 5" it stands for a lesion."""
    return bool(parse.sizes) and K.PLACE in parse.shape and parse.words[phrase.head].endswith("ment")


def _is_plainly_a_lesion(passage: Passage, phrase: Phrase, names_liver: bool, is_first: bool) -> bool:
    """A labelled lesion, or one placed in the liver with nothing to make it a reading, a part or history."""
    parse = passage.parse
    is_plain = phrase.head in parse.names or (
        (_opens_the_account if is_first else _is_introduced)(parse, phrase)
        and (names_liver or _implies_liver(passage, phrase, is_first))
    )
    return is_plain and not passage.cues[phrase.head]


def _is_in_a_list(passage: Passage, phrase: Phrase, last: Last) -> bool:
    """A heading such as "LR-5 observations:", an entry such as "2. Segment 5, 2.2 cm" under one, or "a 2 cm LR-5"."""
    parse = passage.parse
    if phrase.kind == K.MEASURE:
        follows_list = last is not None and (last[1].kind == K.MEASURE or last[0].parse.shape.endswith(K.COLON))
        is_listed = follows_list and _LIST_ITEM.match(parse.shape) is not None
    else:
        is_heading = parse.shape[phrase.head + 1 :] == K.COLON and K.CATEGORY in parse.modifiers(phrase)
        is_listed = is_heading or phrase.kind == K.CATEGORY and not (last and last[0] is passage)
    return is_listed and not passage.cues[phrase.head]


def _opens_the_account(parse: Parse, phrase: Phrase) -> bool:
    return (
        phrase.kind in (K.LESION, K.DIAGNOSIS)
        and parse.values[phrase.head] != "recurrence"
        and K.TREATMENT not in parse.shape[phrase.head :]
        and _NO_PLAIN_LEAD.isdisjoint(parse.shape[: phrase.first])
    )


def _is_introduced(parse: Parse, phrase: Phrase) -> bool:
    """A new subject with a size: "Another nodule measures 9 mm"."""
    return (
        parse.values[phrase.first] in ("indefinite", "another")
        and phrase.kind == K.LESION
        and not phrase.is_oblique
        and K.MEASURE in parse.shape[phrase.first :]
        and K.TREATMENT not in parse.shape
        and phrase.governor not in (K.FAVOR, K.WITH)
    )


def _implies_liver(passage: Passage, phrase: Phrase, is_first: bool) -> bool:
    """A measured HCC, or one more measured lesion while the liver is the subject."""
    parse, scope = passage.parse, passage.scope
    if phrase.kind == K.DIAGNOSIS:
        is_measured = K.MEASURE in parse.shape or K.EXTENT in parse.shape
        return is_measured and parse.values[phrase.head] == "hcc" and not phrase.is_oblique
    is_one_more = parse.words[phrase.first] == "another" or not is_first and K.PLACE in parse.shape
    return is_one_more and bool(parse.sizes) and scope.source != "report" and set(scope.named) <= {LIVER}


def _is_diffuse(parse: Parse, phrase: Phrase) -> bool:
    """There is nothing focal about "changes of chronic disease" or "a homogeneous structure"."""
    is_described = K.TRAIT in parse.modifiers(phrase) or K.MEASURE in parse.shape
    is_texture = parse.words[phrase.head] == "structure" and not is_described
    return (is_texture or _FOCAL.isdisjoint(parse.shape)) and not parse.is_known(phrase)


def _is_part(passage: Passage, phrase: Phrase, last: Last) -> bool:
    """Whether a phrase, such as "an internal nodule", is part of the last lesion."""
    if last is None:
        return False
    return "inner" in passage.parse.values[phrase.first : phrase.head] or _is_viable_part(passage, phrase, last)


def _is_viable_part(passage: Passage, phrase: Phrase, last: tuple[Passage, Phrase]) -> bool:
    """A treated lesion "with a nodule", or a nodule at its edge, is one lesion."""
    parse, (lead, lesion) = passage.parse, last
    is_attached = "edge" in parse.values or lead is passage and phrase.governor == K.WITH
    is_far = passage.number - lead.number > 2 or lead is not passage and passage.sentence.opens == "paragraph"
    if is_far or not is_attached:
        return False
    is_treated = lesion.kind == K.SITE or "treated" in lead.parse.values[lesion.first :]
    is_named = parse.values[phrase.first] == "definite" or phrase.kind == K.SITE or phrase.head in parse.names
    is_placed = K.PLACE in parse.shape[phrase.first if lead is passage else 0 :]
    return is_treated and not (is_named or is_placed or parse.is_plural(phrase))


def _is_small_count(parse: Parse, index: int) -> bool:
    word = parse.words[index]
    return word.isalpha() or len(word) == 1 and parse.shape[index + 1 : index + 2] in (K.IN, K.OF, K.BE)
