"""Phrases that are a mention beyond doubt."""

from ....anatomy.organs import LIVER
from ....core import kinds as K
from ....core.kinds import any_of, grammar
from ....core.lexicon import is_plural
from ....core.words import preceding
from ..passages import Passage
from ..phrases import Parse, Phrase
from .features import Last

_NO_PLAIN_LEAD = any_of("TREATMENT FAVOR NEGATION PREPOSITION NEAR")
_LIST_ITEM = grammar("BULLET+ PLACE+ [COMMA COLON DASH] MEASURE")
_PROVEN = grammar("BULLET* FAVOR [WORD TRAIT]? MEASURE+ [WORD TRAIT PLACE ORGAN]*")  # "Biopsy-proven 4 cm" HCC
# "one of the four lesions"
_PARTITIVE = grammar("[NUMBER RANK] OF [ARTICLE PRONOUN] [WORD NUMBER TRAIT TREATMENT PLACE CHANGE]{0,5} [LESION SITE]")
_OF_A_SET = grammar("BULLET* (ORGAN COLON)? OF [ARTICLE PRONOUN] [^COMMA]{0,5} [LESION SITE] COMMA")


def is_plainly_a_lesion(passage: Passage, phrase: Phrase, names_liver: bool, last: Last) -> bool:
    """A labelled or listed lesion, or one placed in the liver with nothing to make it a reading, a part or history."""
    parse, is_first = passage.parse, last is None
    if passage.cues[phrase.head]:
        return False
    if phrase.head in parse.names or _is_measured_diagnosis(parse, phrase) or _is_in_a_list(passage, phrase, last):
        return True
    is_new = _opens_the_account(parse, phrase) if is_first else _is_introduced(parse, phrase)
    return is_new and (names_liver or _implies_liver(passage, phrase, is_first))


def _is_measured_diagnosis(parse: Parse, phrase: Phrase) -> bool:
    """A sentence that opens with "2 cm metastasis in segment 2" or "Biopsy-proven 4 cm HCC"."""
    if phrase.kind != K.DIAGNOSIS:
        return False
    is_placed = K.PLACE in parse.shape and K.TREATMENT not in parse.shape and K.SITE not in parse.shape
    is_measured = phrase.first == 0 and K.MEASURE in parse.modifiers(phrase)
    return is_measured and is_placed or _PROVEN.fullmatch(parse.shape, 0, phrase.head) is not None


def _is_in_a_list(passage: Passage, phrase: Phrase, last: Last) -> bool:
    """A heading such as "LR-5 observations:", an entry such as "2. Segment 5, 2.2 cm" under one, or "a 2 cm LR-5"."""
    parse = passage.parse
    if phrase.kind == K.MEASURE:
        follows_list = last is not None and (last[1].kind == K.MEASURE or last[0].parse.shape.endswith(K.COLON))
        return follows_list and _LIST_ITEM.match(parse.shape) is not None
    if phrase.kind in (K.NUMBER, K.RANK) and last and _is_picked(parse, phrase):
        return True
    is_heading = parse.shape[phrase.head + 1 :] == K.COLON and K.CATEGORY in parse.modifiers(phrase)
    return is_heading or phrase.kind == K.CATEGORY and not (last and last[0] is passage)


def _is_picked(parse: Parse, phrase: Phrase) -> bool:
    """As in "one of the four lesions", "of the four lesions, three" and "the remaining five are"."""
    if partitive := _PARTITIVE.match(parse.shape, phrase.head):
        return is_plural(parse.words[partitive.end() - 1])
    is_rest = preceding(parse.values, phrase.head) == "other" and parse.shape.startswith(K.BE, phrase.head + 1)
    return phrase.kind == K.NUMBER and (is_rest or _OF_A_SET.fullmatch(parse.shape, 0, phrase.head) is not None)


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
    """A lesion right after "Liver:", a measured HCC, or one more measured lesion while the liver is the subject."""
    parse, scope = passage.parse, passage.scope
    if parse.shape[: phrase.first] == K.ORGAN + K.COLON and scope.named == (LIVER,):
        return True
    if phrase.kind == K.DIAGNOSIS:
        is_measured = K.MEASURE in parse.shape or K.EXTENT in parse.shape
        return is_measured and parse.values[phrase.head] == "hcc" and not phrase.is_oblique
    if passage.sentence.section == "addendum" and parse.is_known(phrase):
        return bool(parse.sizes) and set(scope.named) <= {LIVER}
    is_one_more = parse.words[phrase.first] == "another" or not is_first and K.PLACE in parse.shape
    return is_one_more and bool(parse.sizes) and scope.source != "report" and set(scope.named) <= {LIVER}
