"""Whether what a phrase names is there, and in which organ."""

from ....anatomy.organs import LIVER
from ....core import kinds as K
from ....core.kinds import any_of, grammar
from ....core.words import preceding, word_set
from ..passages import Passage
from ..phrases import Parse, Phrase

# "cysts are seen in both kidneys"
_PLACED_AFTER = grammar("""[^NEAR NEGATION PRONOUN INVASION SEMICOLON LESION DIAGNOSIS BUT ORGAN PLACE]{0,16}?
    (?<!AND) [IN OF TO OPEN] [ARTICLE WORD SIDE OF LOBE TRAIT QUANTITY]{0,7} ([ORGAN PLACE])""")
_PLACE_FIRST = grammar("BULLET* IN ARTICLE? (PLACE) PLACE* COMMA? THERE?")  # "In segment 4, there is"
_PLACE_BESIDE = grammar("[COMMA SEMICOLON COLON]? (PLACE)")  # "Cyst, segment 2"
# "in the liver and in the spleen"
_ALSO = grammar("[ORGAN PLACE]* [WORD LOBE]? [COMMA AND]{1,2} [IN ARTICLE SIDE QUANTITY]{0,3} ([ORGAN PLACE])")
_OF_A_STUDY = word_set("on in at before during then")
_NARROWS_A_DENIAL = any_of("RANK CHANGE READING")  # "no other", "no new" or "no suspicious" lesion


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
    if not found and (fronted := _PLACE_FIRST.fullmatch(shape, 0, phrase.first)):
        found.append(fronted.start(1))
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
    if "correlate" in parse.words[cue : phrase.first]:  # "no correlate for the nodule" does deny it
        return True
    is_treated_site = phrase.is_oblique and K.TREATMENT in parse.modifiers(phrase)
    taken_for_granted = parse.is_known(phrase) or preceding(parse.words, phrase.first) == "either" or is_treated_site
    return not (taken_for_granted and phrase.first > cue + 1 or phrase.head in parse.names)


def _is_about_another_study(parse: Parse, cue: int) -> bool:
    """A lesion "not seen on the earlier CT" is there now."""
    is_about_now = K.NOW in parse.shape[cue:] or "no longer" in parse.words[cue] or "this" in parse.words[cue:]
    names_a_study = not _OF_A_STUDY.isdisjoint(parse.words[cue + 1 : cue + 2]) and "limits" not in parse.words
    return names_a_study and not is_about_now


def denies_every_lesion(passage: Passage, phrase: Phrase) -> bool:
    is_general = _NARROWS_A_DENIAL.isdisjoint(passage.parse.modifiers(phrase))
    return is_general and phrase.kind == K.LESION and LIVER in passage.scope.named
