"""Organ scope: which organ each sentence is about (Yim et al., section 6.1)."""

import re
from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Doc

from ..core import kinds as K
from ..core.kinds import any_of, grammar
from ..core.lexicon import Terms
from ..core.matcher import TERMS
from ..core.store import Slot
from ..sections import STATING
from ..sentences import BOUNDS, SENTENCES, Sentence
from .graph import wholes

LIVER = "liver"
LOBED = ("lung", "thyroid gland", "brain", "prostate")

# An organ after "adjacent to" or "invading" is a landmark, and does not change the subject.
_SIGN = grammar("""[NEAR INVASION] (?:[ARTICLE SIDE WORD OF]{0,5} [ORGAN LOBE]+)+
    | [ORGAN PLACE CATEGORY DIAGNOSIS EXTENT TREATMENT]
    | SEGMENT COLON? HASH? [NUMBER NUMERAL] | NUMERAL SEGMENT | SIDE [LOBE SEGMENT]""")
# "Spleen and pancreas:"
_HEADING = grammar("[BULLET DASH]? [ORGAN WORD AND SLASH COMMA SIDE STRUCTURE VEIN HEADER]{1,7} (COLON | DASH | $)")
_LOBE_WORDS = any_of("SEGMENT NUMERAL SIDE")
_LIVER_TREATMENTS = ("tace", "chemoemboli", "radioemboli", "lipiodol", "sirt")
_GOES_ON = grammar("[^ORGAN]{0,6}? PRONOUN [BE VERB WORD NEAR INVASION]")  # "It abuts"
# "the larger mass", but not "the mass in the kidney"
_KNOWN_LESION = grammar(
    "[ARTICLE PRONOUN] [WORD NUMBER RANK]{0,2} [LESION SITE DIAGNOSIS] (?![IN OF] [ARTICLE SIDE WORD]{0,4} ORGAN)"
)
# "Appearances are typical of hemangioma"
_READS_IT = grammar("[^LESION VAGUE UNIT]* ([FAVOR HEDGE] [^UNIT]* [DIAGNOSIS READING] | DIAGNOSIS [^UNIT]* FAVOR)")
_SEGMENT_FIRST = grammar("[^ORGAN]* SEGMENT [NUMBER NUMERAL] [^ORGAN]{0,6} [COMMA SEMICOLON]")  # "Segment 6 cyst; lung"
_MAY_BE_A_LESION = grammar("[^NEGATION]*? [LESION DIAGNOSIS VAGUE SITE SEGMENT CATEGORY]")
_NEW_LESION = grammar("[^NEGATION LESION DIAGNOSIS VAGUE]*+ [LESION DIAGNOSIS VAGUE]")


class OrganScope(NamedTuple):
    """`source` is "sentence", "heading", "previous" or "report"; `organ` is empty where nothing tells."""

    organ: str
    source: str
    named: tuple[str, ...]


def organ_of(value: str) -> str:
    """The organ of a term's value: a concept, or a site's own "name | organ | FMA id | RadLex id"."""
    return value.split("|")[1].strip() if "|" in value else wholes(value)[-1]


def find_organ_scopes(doc: Doc) -> list[OrganScope]:
    terms, bounds = TERMS.get(doc), BOUNDS.get(doc)
    names, lobes = _signs(terms, bounds)
    every = set().union(*names)
    # The paper falls back on the liver. We do so only if the report names it, or has segments and no other lobes.
    in_liver = LIVER in every or any(lobes) and every.isdisjoint(LOBED)
    default = _scope(LIVER if in_liver else "", "report")
    scopes: list[OrganScope] = []
    kinds, carried, section, lesion_organ = terms.kinds, default, "", ""
    liver_has_lesion = False
    for sentence, first, stop, named, lobed in zip(SENTENCES.get(doc), bounds, bounds[1:], names, lobes, strict=False):
        if sentence.section != section or sentence.opens and carried.organ != LIVER and _opens_a_point(sentence):
            is_about_another = sentence.section == "impression" and not liver_has_lesion and lesion_organ
            carried, section = _scope(lesion_organ, "report") if is_about_another else default, sentence.section
        if lobed and in_liver and LIVER not in named and not _has_own_lobes(named, carried, kinds, bounds, len(scopes)):
            named.append(LIVER)
        if lesion_organ == LIVER and LIVER not in named and _refers_back(terms, first, stop, carried):
            scopes.append(_scope(LIVER, "previous", *named))
            carried = carried if carried.source == "heading" else _scope(LIVER, "previous")
            continue
        organ = LIVER if LIVER in named else named[0] if named else carried.organ
        if organ != lesion_organ and sentence.section in STATING and _NEW_LESION.match(kinds, first, stop):
            lesion_organ = organ
        liver_has_lesion = liver_has_lesion or organ == LIVER and _MAY_BE_A_LESION.match(kinds, first, stop) is not None
        scopes.append(_scope(organ, "sentence", *named) if named else carried)
        if named:
            carried = _carry_on(carried, organ, _HEADING.match(kinds, first, stop), sentence)
    return scopes


def _carry_on(carried: OrganScope, organ: str, heading: re.Match[str] | None, sentence: Sentence) -> OrganScope:
    """The scope of later sentences that name no organ, after one that names some."""
    is_headed = carried.source == "heading"
    if heading and K.ORGAN in heading[0] or is_headed and carried.organ == organ:
        return _scope(organ, "heading")
    return _scope(organ, "previous") if sentence.opens or not (is_headed and carried.organ == LIVER) else carried


@lru_cache(4096)
def _scope(organ: str, source: str, *named: str) -> OrganScope:
    """Reports share a few scopes, and finding one is quicker than making it."""
    return OrganScope(organ, source, named)


def _opens_a_point(sentence: Sentence) -> bool:
    return sentence.opens == "paragraph" or sentence.opens == "item" and sentence.section != "findings"


def _refers_back(terms: Terms, first: int, stop: int, carried: OrganScope) -> bool:
    """Whether a sentence goes on about the last lesion, as "The kidney is displaced by the mass" does."""
    known = _KNOWN_LESION.search(terms.kinds, first, stop)
    if known and terms.values[known.start()] in ("definite", "one", "many"):
        return True
    may_be_reading = carried.source != "heading" and carried.organ != "lymph node"
    if may_be_reading and K.ORGAN not in terms.kinds[first:stop] and _READS_IT.match(terms.kinds, first, stop):
        return True
    return carried.organ == LIVER and _GOES_ON.match(terms.kinds, first, stop) is not None


def _signs(terms: Terms, bounds: list[int]) -> tuple[list[list[str]], list[bool]]:
    """For each sentence, the organs it names, and whether it names a lobe or segment without an organ."""
    kinds, values = terms.kinds, terms.values
    named: list[list[str]] = [[] for _ in bounds[1:]]
    lobed = [False] * len(named)
    sentence = 0
    for sign in _SIGN.finditer(kinds):
        index = sign.start()
        while index >= bounds[sentence + 1]:
            sentence += 1
        kind, value = kinds[index], values[index]
        if kind == K.ORGAN:
            named[sentence].append(value)
        elif kind in _LOBE_WORDS or kind == K.PLACE and value.startswith(("dome", "caudate")):
            lobed[sentence] = True
        elif kind == K.PLACE:
            if value != "porta hepatis" and not value.endswith("vein"):
                named[sentence].append(organ_of(value))
        elif _is_liver_word(kind, value, terms.words[index]):
            named[sentence].append(LIVER)
    return named, lobed


def _is_liver_word(kind: str, value: str, word: str) -> bool:
    is_liver_extent = kind == K.EXTENT and value != "confluent"
    return kind == K.CATEGORY or value == "hcc" or is_liver_extent or word.startswith(_LIVER_TREATMENTS)


def _has_own_lobes(named: list[str], carried: OrganScope, kinds: str, bounds: list[int], sentence: int) -> bool:
    """Whether "left lobe" or "segment 6" belongs to another organ here."""
    if named:
        is_afterthought = carried.organ == LIVER and _SEGMENT_FIRST.match(kinds, bounds[sentence], bounds[sentence + 1])
        return named[0] in LOBED and not is_afterthought
    if carried.organ != "lung" or carried.source == "heading":
        return carried.organ in LOBED
    return K.LESION in kinds[bounds[sentence - 1] : bounds[sentence]]  # "Lung bases are clear" closes the subject


ORGANS = Slot("organs", find_organ_scopes, list[OrganScope])
