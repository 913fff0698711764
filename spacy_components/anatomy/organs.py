"""Organ scope: which organ each sentence is about (Yim et al., section 6.1)."""

from typing import NamedTuple

from spacy.tokens import Doc

from ..core import kinds as K
from ..core.kinds import grammar
from ..core.lexicon import Terms
from ..core.matcher import TERMS
from ..core.store import Slot
from ..sections import STATING
from ..sentences import BOUNDS, SENTENCES
from .graph import wholes

LIVER = "liver"
LOBED = ("lung", "thyroid gland", "brain", "prostate")

# An organ after "adjacent to" or "invading" is a landmark, and does not change the subject.
_SIGN = grammar("""[NEAR INVASION] (?:[ARTICLE SIDE WORD OF]{0,5} (?:ORGAN|LOBE)+)+
    | (ORGAN|PLACE|CATEGORY|DIAGNOSIS|EXTENT|TREATMENT) | (SEGMENT COLON? [NUMBER NUMERAL] | NUMERAL SEGMENT | SIDE [LOBE SEGMENT])""")
_HEADING = grammar("[BULLET DASH]? [ORGAN WORD AND SLASH COMMA SIDE STRUCTURE VEIN HEADER]{1,7} (COLON | DASH | $)")
_LIVER_TREATMENTS = ("tace", "chemoemboli", "radioemboli", "lipiodol", "sirt")
_GOES_ON = grammar("[^ORGAN]{0,6}? PRONOUN [BE VERB WORD NEAR INVASION]")
_KNOWN_LESION = grammar(
    "[ARTICLE PRONOUN] [WORD NUMBER RANK]{0,2} [LESION SITE DIAGNOSIS] (?![IN OF] [ARTICLE SIDE WORD]{0,4} ORGAN)"
)
_READS_IT = grammar("[^LESION VAGUE UNIT]* ([FAVOR HEDGE] [^UNIT]* [DIAGNOSIS READING] | DIAGNOSIS [^UNIT]* FAVOR)")
_SEGMENT_FIRST = grammar("[^ORGAN]* SEGMENT [NUMBER NUMERAL] [^ORGAN]{0,6} [COMMA SEMICOLON]")
_NEW_LESION = grammar("[^NEGATION]*? [LESION DIAGNOSIS VAGUE]")


class OrganScope(NamedTuple):
    """`source` is "sentence", "heading", "previous" or "report"; `organ` is empty where nothing tells."""

    organ: str
    source: str
    named: tuple[str, ...]


def organ_of(value: str) -> str:
    """The organ of a term's value: a concept, or a site's own "name | organ | FMA id | RadLex id"."""
    return value.split("|")[1].strip() if "|" in value else wholes(value)[-1]


def find_organ_scopes(doc: Doc) -> list[OrganScope]:
    terms, bounds, kinds = TERMS.get(doc), BOUNDS.get(doc), TERMS.get(doc).kinds
    signs = _signs(terms, bounds)
    every = {organ for named, _ in signs for organ in named}
    # The paper falls back on the liver. We do so only if the report names it, or has segments and no other lobes.
    in_liver = LIVER in every or any(lobed for _, lobed in signs) and every.isdisjoint(LOBED)
    default = OrganScope(LIVER if in_liver else "", "report", ())
    scopes: list[OrganScope] = []
    carried, section, lesion_organ = default, "", ""
    for sentence, first, stop, (named, lobed) in zip(SENTENCES.get(doc), bounds, bounds[1:], signs, strict=False):
        is_new_point = sentence.opens == "item" and sentence.section != "findings" and carried.organ != LIVER
        if sentence.section != section or is_new_point or sentence.opens == "paragraph" and carried.organ != LIVER:
            carried, section = default, sentence.section
        if lobed and in_liver and LIVER not in named and not _has_own_lobes(named, carried, kinds, bounds, len(scopes)):
            named.append(LIVER)
        if LIVER not in named and lesion_organ == LIVER and _refers_back(terms, first, stop, carried):
            scopes.append(OrganScope(LIVER, "previous", tuple(named)))
            carried = carried if carried.source == "heading" else OrganScope(LIVER, "previous", ())
            continue
        if _NEW_LESION.match(kinds, first, stop) and sentence.section in STATING:
            lesion_organ = LIVER if LIVER in named else named[0] if named else carried.organ
        if not named:
            scopes.append(carried)
            continue
        heading = _HEADING.match(kinds, first, stop)
        heads = heading is not None and K.ORGAN in heading[0]
        scopes.append(OrganScope(LIVER if LIVER in named else named[0], "sentence", tuple(named)))
        source = "heading" if heads or carried[:2] == (scopes[-1].organ, "heading") else "previous"
        if heads or carried[:2] != (LIVER, "heading") or sentence.opens:
            carried = OrganScope(scopes[-1].organ, source, ())
    return scopes


def _refers_back(terms: Terms, first: int, stop: int, carried: OrganScope) -> bool:
    """Whether a sentence goes on about the last lesion: "The kidney is displaced by the mass", "It abuts the colon"."""
    known = _KNOWN_LESION.search(terms.kinds, first, stop)
    if known and terms.values[known.start()] in ("definite", "one", "many"):
        return True
    if (
        carried.source != "heading"
        and K.ORGAN not in terms.kinds[first:stop]
        and _READS_IT.match(terms.kinds, first, stop)
    ):
        return True
    return carried.organ == LIVER and _GOES_ON.match(terms.kinds, first, stop) is not None


def _signs(terms: Terms, bounds: list[int]) -> list[tuple[list[str], bool]]:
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
        if sign.lastindex == 2:
            lobed[sentence] = True
        elif kind == K.ORGAN:
            named[sentence].append(value)
        elif kind == K.PLACE:
            if value != "porta hepatis" and not value.endswith("vein"):
                lobed[sentence] |= value.startswith(("dome", "caudate"))
                named[sentence] += [] if value.startswith(("dome", "caudate")) else [organ_of(value)]
        elif (
            kind == K.CATEGORY
            or value == "hcc"
            or kind == K.EXTENT
            and value != "confluent"
            or terms.words[index].startswith(_LIVER_TREATMENTS)
        ):
            named[sentence].append(LIVER)
    return list(zip(named, lobed, strict=True))


def _has_own_lobes(named: list[str], carried: OrganScope, kinds: str, bounds: list[int], sentence: int) -> bool:
    """Whether "left lobe" or "segment 6" belongs to another organ here."""
    if named:
        is_afterthought = carried.organ == LIVER and _SEGMENT_FIRST.match(kinds, bounds[sentence], bounds[sentence + 1])
        return named[0] in LOBED and not is_afterthought
    if carried.organ != "lung" or carried.source == "heading":
        return carried.organ in LOBED
    return K.LESION in kinds[bounds[sentence - 1] : bounds[sentence]]  # "Lung bases are clear" closes the subject


ORGANS = Slot("organs", find_organ_scopes, list[OrganScope])
