"""Assertion: the stretches of a sentence that are negated, hedged, prior, historical or hypothetical, and why."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from spacy.tokens import Doc, Span

from .core import kinds as K
from .core.kinds import any_of, grammar
from .core.lexicon import Terms
from .core.matcher import TERMS
from .core.store import Slot
from .sections import SECTIONS
from .sentences import BOUNDS

_STATUS = {
    K.NEGATION: "negated",
    K.NEGATED: "negated",
    K.HEDGE: "hedged",
    K.HEDGED: "hedged",
    K.QUERY: "hedged",
    K.PRIOR: "prior",
    K.HEADER: "prior",
    K.HISTORY: "historical",
    K.HYPOTHESIS: "hypothetical",
}
STATUSES = tuple(dict.fromkeys(_STATUS.values()))
_CUE = grammar("[NEGATION NEGATED HEDGE HEDGED QUERY PRIOR HISTORY HYPOTHESIS HEADER]")
# "; ", ", which", ", and the spleen is", " - likely"
_NEW_CLAUSE = """[SEMICOLON BUT THERE CLOSE ARROW] | [COMMA AND] [NOW PRONOUN] | COMMA [WHICH CATEGORY]
    | [COMMA AND] ARTICLE [^COMMA OR AND]{1,8} BE | DASH WORD? [VIABILITY FAVOR CATEGORY DIAGNOSIS HEDGE QUERY]"""
# ", likely", ", 2 cm", "and several"
_NEW_FINDING = """[COMMA AND] AND?
    ([FAVOR HEDGE WITH BE VERB QUERY] | NUMBER [UNIT TIMES] | [CHANGE READING QUANTITY] (?![^BE VERB]{0,9} OR))"""
_DENIAL = f"""{_NEW_CLAUSE} | {_NEW_FINDING} | COLON | OPEN (CATEGORY | [^CLOSE]{{0,6}} UNIT) | BE VERB? [COMMA AND]
    | COMMA AND? ARTICLE | COMMA [^OR NEGATION]* [BE VERB] [^OR]* UNIT"""
# "Without" denies a feature; the sentence then goes on about the thing that lacks it.
_LACK_END = grammar(f"""{_DENIAL} | [BE VERB CATEGORY DASH]
    | COMMA (?! [^BE VERB FAVOR UNIT]{{0,12}} OR | [WORD FINDING TRAIT ORGAN COMMA AND]{{1,9}} STOP)
    | (?<![LESION VAGUE HEADER]) FAVOR (?!VIABILITY)""")
_ENDS = {
    "negated": grammar(_DENIAL),
    "hedged": grammar(f"{_NEW_CLAUSE} | COMMA [WITH CHANGE NEGATION] | COMMA? FAVOR"),
    "prior": grammar(
        f"{_NEW_CLAUSE} | [NOW COMMA CHANGE LESION SITE TREATMENT DIAGNOSIS] | (?<!PRIOR) BE | AND [VERB WITH]"
    ),
    "historical": grammar("[SEMICOLON BUT THERE CLOSE NOW COMMA BE COLON]"),
    "hypothetical": grammar("[SEMICOLON BUT THERE CLOSE] | COMMA ARTICLE"),
}
# Up to "ascites" in "The liver is small and ascites is not seen".
_CLAUSE_START = grammar(""".* (WHICH (?=ARTICLE) | [SEMICOLON BUT OPEN] (?![^CLOSE]* CLOSE) | [SEMICOLON BUT]
    | [BE VERB UNIT] [^COMMA AND]* [COMMA AND] (?= AND? [^BE VERB AND WHICH COMMA]))""")
_LABEL_REST = grammar("[WORD AND]{0,4} COLON [^NOW SEMICOLON]* $")  # "Pretreatment" category and size: LR-5, 2.3 cm
# Up to "capsule" in "Washout: yes, capsule: no".
_FIELD_START = grammar(".* (COLON [^COMMA SEMICOLON]* [COMMA SEMICOLON] | SEMICOLON | CLOSE COMMA | UNIT COMMA)")
_CLOSING = any_of("STOP COMMA SEMICOLON CLOSE")
_ASKING = any_of("COLON DASH QUERY")
_FARTHEST = 60  # terms from a cue

Cues = Mapping[str, int]  # each status that a term has, with the cue term that gives it


class Scope(NamedTuple):
    status: str
    start: int
    end: int
    cue_start: int
    cue_end: int


class Assertion(NamedTuple):
    """What is asserted of a span. `cues` are the scopes that hold its last word."""

    is_negated: bool
    is_hedged: bool
    is_prior: bool
    is_historical: bool
    is_hypothetical: bool
    cues: tuple[Scope, ...]


def find_scopes(doc: Doc) -> list[Scope]:
    terms, bounds = TERMS.get(doc), BOUNDS.get(doc)
    kinds, starts, ends = terms.kinds, terms.starts, terms.ends
    scopes = [Scope("historical", s.start, s.end, s.start, s.start) for s in SECTIONS.get(doc) if s.name == "history"]
    for match in _CUE.finditer(kinds):
        cue = match.start()
        if kinds[cue] == K.HEADER and terms.values[cue] != "comparison":  # "prior exam" is a cue as well as a header
            continue
        if terms.values[cue] == "either side" and _ends_a_compound(terms.text, starts[cue]):
            continue
        sentence = bisect_right(bounds, cue)
        first, stop = _reach(terms, cue, bounds[sentence - 1], bounds[sentence])
        if first < stop:
            scopes.append(Scope(_STATUS[kinds[cue]], starts[first], ends[stop - 1], starts[cue], ends[cue]))
    return scopes


def _ends_a_compound(text: str, start: int) -> bool:
    """As "negative" does in "PET-negative"."""
    return text.endswith("-", 0, start) and text[start - 2 : start - 1].isalpha()


def _reach(terms: Terms, cue: int, first: int, stop: int) -> tuple[int, int]:
    """The terms that a cue governs, within its sentence."""
    if stop - first > _FARTHEST:
        first, stop = max(first, cue - _FARTHEST), min(stop, cue + _FARTHEST)
    start = _reach_back(terms, cue, first, stop)
    if start is None:
        return cue + 1, _reach_ahead(terms, cue, first, stop)
    is_qualified = terms.words[cue] == "none" and cue + 1 < stop and terms.kinds[cue + 1] not in _CLOSING
    return start, _reach_ahead(terms, cue, first, stop) if is_qualified else cue  # "Nodes: none suspicious"


def _reach_back(terms: Terms, cue: int, first: int, stop: int) -> int | None:
    """Where the scope of a cue starts, or None if it looks ahead."""
    kinds, kind = terms.kinds, terms.kinds[cue]
    closes = cue + 1 == stop or kinds[cue + 1] in _CLOSING
    is_answer = cue > first and kinds[cue - 1] in _ASKING  # "Tumor in vein: no"
    if is_answer and (kind == K.NEGATED or kind in (K.NEGATION, K.HEDGE) and (closes or terms.words[cue] == "none")):
        field = _FIELD_START.match(kinds, first, cue - 1)
        return field.end() if field else first
    if kind == K.QUERY and terms.glued(cue) and kinds[cue - 1] not in (K.OPEN, K.COLON, K.COMMA, K.QUERY, K.DASH):
        return max(first, *(kinds.rfind(mark, first, cue) + 1 for mark in (K.COLON, K.DASH, K.OPEN, K.COMMA)))
    if kind in (K.NEGATED, K.HEDGED):
        is_predicate = closes or kinds[cue - 1] == K.BE or kinds[cue + 1] in (K.IN, K.PREPOSITION)
        if is_predicate or terms.values[cue] != "either side":
            clause = _CLAUSE_START.match(kinds, first, cue)
            return clause.end() if clause else first
    return None


def _reach_ahead(terms: Terms, cue: int, first: int, stop: int) -> int:
    kinds, status, value, start = terms.kinds, _STATUS[terms.kinds[cue]], terms.values[cue], cue + 1
    if value == "prefix":
        return min(start + 1, stop)
    if status == "prior" and _LABEL_REST.match(kinds, start, stop) and not kinds[first:cue].strip(K.DASH + K.BULLET):
        return stop
    if kinds.startswith((K.FAVOR, K.VERB, K.BE, K.COLON, K.THERE), start, stop):  # "not typical of", "if there is"
        start += 1
    elif kinds.startswith(K.ARTICLE + K.VERB, start):  # "without a demonstrated"
        start += 2
    ending = _LACK_END if status == "negated" and value in ("lacks", "not") else _ENDS[status]
    end = ending.search(kinds, start, stop)
    return end.start() if end else stop


SCOPES = Slot("scopes", find_scopes, list[Scope])


def cues_by_term(doc: Doc) -> list[Cues]:
    terms = TERMS.get(doc)
    cues: list[Cues] = [{}] * len(terms.kinds)
    for status, start, end, cue_start, _ in SCOPES.get(doc):
        first, stop = terms.between(start, end)
        cue, held = {status: bisect_right(terms.starts, cue_start) - 1}, cues[first:stop]
        cues[first:stop] = [{**earlier, **cue} for earlier in held] if any(held) else [cue] * len(held)
    return cues


CUES = Slot("cues", cues_by_term)


def assertion_of(span: Span) -> Assertion:
    held = tuple(scope for scope in SCOPES.get(span.doc) if scope.start < span.end_char <= scope.end)
    statuses = {scope.status for scope in held}
    negated, hedged, prior, historical, hypothetical = (status in statuses for status in STATUSES)
    return Assertion(negated, hedged, prior, historical, hypothetical, held)
