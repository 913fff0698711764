"""The entities of a sentence that can be related to a lesion, each with the term where it starts."""

from operator import itemgetter

from ...anatomy.normalizer import Place
from ...anatomy.organs import LIVER
from ...core import kinds as K
from ...core.kinds import any_of, grammar
from ...core.words import preceding, word_set
from .measurements import measurements
from .passages import Passage
from .phrases import Parse, was_once
from .types import Attribute

_TELLING = grammar("[DIAGNOSIS READING CATEGORY TREATMENT VIABILITY ENHANCEMENT TRAIT CHANGE EXTENT LESION RANK]")
_DESCRIBING = any_of("TRAIT CHANGE RANK")
# "HCC is most likely."
_FAVORED_AFTER = grammar("COMMA? BE{0,2} WORD? FAVOR (?:[STOP COMMA CLOSE SEMICOLON NEGATION] | $)")
_LANDMARK = grammar("NEAR [ARTICLE WORD SIDE TRAIT]{0,3} $")  # "abutting the"
_TAKES_UP = ("replac", "occup", "involv", "infiltrat", "through", "fill", "tak", "affect", "across")
_DONE = word_set("after following post p prior previous since underwent undergone recent interval received subjected")
_LIES_AT = ("falciform", "gallbladder", "dome")  # a lesion near one of these is placed by it

Told = tuple[str, str, str] | None  # a relation, its value and its detail


def entities(passage: Passage) -> list[tuple[int, Attribute]]:
    parse = passage.parse
    found = list(measurements(passage)) if parse.sizes else []
    for index, places in parse.places.items():
        if _locates(parse, index, places[0]):
            for start, end, group, name, *_ in places:
                found.append((index, Attribute("locatedIn", start, end, name, str(group))))
    starts, ends = parse.terms.starts, parse.terms.ends
    for match in _TELLING.finditer(parse.shape):
        index = match.start()
        if told := _told(passage, index):
            relation, value, detail = told
            found.append((index, Attribute(relation, starts[index], ends[index], value, detail)))
    found.sort(key=itemgetter(0))
    return found


def _locates(parse: Parse, index: int, place: Place) -> bool:
    if place.organ != LIVER or place.name == LIVER or preceding(parse.words, index) == "not":
        return False
    return not _is_landmark(parse, index) or place.name.startswith(_LIES_AT) or parse.words[index - 1] == "between"


def _is_landmark(parse: Parse, index: int) -> bool:
    return K.NEAR in parse.shape and _LANDMARK.search(parse.shape, index - 4, index) is not None


def _told(passage: Passage, index: int) -> Told:
    parse, cues = passage.parse, passage.cues[index]
    kind, value = parse.shape[index], parse.values[index]
    if "hypothetical" in cues:
        return ("hasTumEvid", "work-up", "stated") if _is_to_be_excluded(passage, index) else None
    if "historical" in cues or value == "calcification" and _is_a_feature(parse, index):
        return None
    denied = "negated" in cues and not _names_the_lesion(parse, index)  # "no response of the HCC"
    if kind in _DESCRIBING:
        return None if denied else ("hasTrait", value, "")
    if kind == K.ENHANCEMENT:
        return "hasViability", "not enhancing" if denied or value == "none" else "enhancing", ""
    if kind == K.TREATMENT:
        return _treatment(parse, index, denied)
    if kind == K.EXTENT:
        return ("hasExtent", value, "") if not denied and _is_taken_up(parse, index) else None
    if kind == K.VIABILITY or value == "recurrence" or value == "tumor" and denied:
        return _viability(passage, index, denied)
    if parse.words[index].startswith("satellite"):
        return "hasTrait", "satellite", ""
    if denied or kind == K.LESION and value != "tumor" or kind == K.CATEGORY and _was_earlier(passage, index):
        return None
    return "hasTumEvid", value, certainty(passage, index)


def _names_the_lesion(parse: Parse, index: int) -> bool:
    return parse.shape[index] == K.DIAGNOSIS and any(p.head == index and p.role == "tumor" for p in parse.phrases)


def _is_a_feature(parse: Parse, index: int) -> bool:
    """Whether a calcification is only something that a lesion has."""
    return preceding(parse.shape, index) not in (K.BE, K.FAVOR, K.ARTICLE) and not _names_the_lesion(parse, index)


def _is_to_be_excluded(passage: Passage, index: int) -> bool:
    """As in "MRI to exclude HCC"."""
    cue = passage.parse.words[passage.cue("hypothetical", index) or 0]
    return passage.parse.shape[index] in (K.DIAGNOSIS, K.READING) and cue.endswith(("exclude", "rule out"))


def _treatment(parse: Parse, index: int, denied: bool) -> Told:
    def modifies_a_lesion(reach: int) -> bool:
        return any(kind in (K.LESION, K.SITE) for kind in parse.shape[index : index + reach])

    value = parse.values[index]
    if denied and value == "treated" and not modifies_a_lesion(6):
        return "hasTreatment", "untreated", ""
    if _is_landmark(parse, index) and not modifies_a_lesion(3) or value == "procedure" and not _was_done(parse, index):
        return None
    return "hasTreatment", value, ""


def _was_done(parse: Parse, index: int) -> bool:
    """Whether a procedure lies in the past, and is not merely proposed."""
    names_a_site = parse.shape[index + 1 : index + 2] in (K.SITE, K.LESION, K.VAGUE) or K.SITE in parse.shape[:index]
    has_effect = parse.words[index + 1 : index + 2] in (["effect"], ["response"])
    return names_a_site or has_effect or is_done(parse.words[:index])


def is_done(lead: list[str]) -> bool:
    """Whether the words before a procedure put it in the past."""
    return not _DONE.isdisjoint(lead[-4:])


def _is_taken_up(parse: Parse, index: int) -> bool:
    around = parse.words[max(index - 4, 0) : index + 7]
    return parse.values[index] == "confluent" or any(word.startswith(_TAKES_UP) for word in around)


def _viability(passage: Passage, index: int, denied: bool) -> Told:
    if passage.parse.values[index] == "nonviable":
        return "hasViability", "viable" if passage.cue("negated", index) == index - 1 else "nonviable", "stated"
    return ("hasViability", "nonviable", "") if denied else ("hasViability", "viable", certainty(passage, index))


def _was_earlier(passage: Passage, index: int) -> bool:
    """A category such as the first in "upgraded from LR-3 to LR-5"."""
    parse = passage.parse
    is_replaced = preceding(parse.words, index) in ("from", "was") and parse.shape.count(K.CATEGORY) > 1
    is_dated = "ago" in parse.words[index : index + 4]
    return is_replaced or "prior" in passage.cues[index] or was_once(parse, index) or is_dated


def certainty(passage: Passage, index: int) -> str:
    """One of "stated", "favored", "possible" (one of a differential) or "doubtful" (not excluded)."""
    shape, values = passage.parse.shape, passage.parse.values
    if _FAVORED_AFTER.match(shape, index + 1):
        return "favored"
    if (cue := passage.cue("hedged", index)) is not None:
        is_to_rule_out = "work-up" in values and "r / o" in passage.parse.words
        return "doubtful" if is_to_rule_out or values[cue] in ("doubtful", "unassessed") else "possible"
    lead = shape[max(index - 6, 0) : index]
    if K.OR in lead[-4:] or shape.startswith((K.OR, K.LESION + K.OR), index + 1):
        return "possible"
    return "favored" if K.FAVOR in lead else "stated"
