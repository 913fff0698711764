"""Spread beyond the lesions: into veins, neighbouring organs, nodes and distant sites."""

from collections.abc import Iterator
from itertools import compress, count
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ...anatomy.organs import LIVER
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import Offsets, Terms
from ...core.matcher import TERMS
from ...core.store import Slot
from ...core.words import preceding
from ...sections import ADDENDUM
from .history import earlier_treatments
from .statements import Statement, statements
from .types import Spread
from .veins import VeinFinding, vein_findings, vein_level

_TRIGGER = grammar(
    """[THROMBUS INVASION DIAGNOSIS READING CATEGORY] | VEIN .* [LESION PART HEDGED] | [LESION PART] .* [VEIN PLACE]
    | TRAIT .* LESION | LESION .* TRAIT"""
)
_SUBJECT = grammar("[VEIN PLACE THROMBUS INVASION]")
_TELLING = frozenset(["metastasis", "distant spread", "nodal spread", "lymph node", "LR-TIV", "rupture"])
_REGIONAL = frozenset(["regional", "porta hepatis"])
_DISTANT = frozenset(["distant", "peritoneum", "chest", "pelvis", "neck"])
_ORIGINS = ("colorectal", "colon", "breast", "pancreatic", "gastric", "rectal")
_CLAUSE_BREAK = K.SEMICOLON + K.BUT
# "..., and the bone lesions are probably" metastases
_NEW_SUBJECT = grammar("BE [^BE]* AND ARTICLE ([ORGAN WORD TRAIT SIDE]{1,4}) LESION BE FAVOR? $")
_NEIGHBOURS = ("diaphragm", "stomach", "intestine", "kidney", "adrenal gland", "pancreas", "body wall")
_INVADED = grammar("[OF TO IN ARTICLE WORD SIDE]{0,5} (ORGAN)")  # "invasion" of the right diaphragm
_SITE_BEFORE = grammar("[ORGAN TRAIT AND COMMA SLASH WORD SIDE READING QUANTITY]* $")  # "lung and bone"
# "metastatic" deposits are seen in both lungs
_SITE_AFTER = grammar("""[WORD LESION VAGUE ORGAN DIAGNOSIS TRAIT SIDE]{0,4}
    (?:[BE VERB]{0,2} [IN TO OF] [ARTICLE SIDE WORD QUANTITY ORGAN AND COMMA TRAIT IN]*)?""")

Said = tuple[str, bool | None, int]  # a field, its status, and the term that says so


class Claim(NamedTuple):
    """What some words say of a field of `Spread`."""

    field: str
    status: bool | None
    offsets: Offsets
    section: int


def find_spread(doc: Doc) -> Spread:
    claims: list[Claim] = []
    veins: list[VeinFinding] = []
    words: list[str] = []
    for statement in statements(doc, _subjects(TERMS.get(doc)), _TRIGGER):
        if K.VEIN in statement.shape or K.THROMBUS in statement.shape or "LR-TIV" in statement.values:
            veins += vein_findings(statement)
            words += statement.words
        for field, status, index in (*_metastases(statement), *_invaded_organs(statement), *_ruptures(statement)):
            claims.append(Claim(field, status, statement.offsets(index), statement.section))
    tumor = _tumor_in_veins(veins)
    claims += _vein_claims(veins, tumor)
    values: dict[str, Any] = {}
    evidence: dict[str, tuple[Offsets, ...]] = {}
    for field in sorted({claim.field for claim in claims}):
        values[field], offsets = _settle([claim for claim in claims if claim.field == field])
        evidence |= {field: offsets} if offsets else {}
    if values.get("vascular_invasion", False) is not False:
        values["vein"] = vein_level([finding for finding in tumor if finding.status is not False], words)
    if treatments := earlier_treatments(doc):
        values["earlier_treatment"], evidence["earlier_treatment"] = True, treatments
    return Spread(**values, evidence=evidence)


def _subjects(terms: Terms) -> list[int]:
    """The terms that a sentence on spread has one of."""
    found = [match.start() for match in _SUBJECT.finditer(terms.kinds)]
    return [*found, *compress(count(), map(_TELLING.__contains__, terms.values))]


def _vein_claims(veins: list[VeinFinding], tumor: list[VeinFinding]) -> Iterator[Claim]:
    """Tumor in a vein that is never named may be in the portal vein."""
    for finding in tumor:
        yield Claim("vascular_invasion", finding.status, finding.offsets, finding.section)
    is_named = any(finding.veins for finding in tumor)
    for finding in veins:
        is_portal = any(place.organ == "portal vein" for place in finding.veins)
        if is_portal or finding.kind == "tumor" and not is_named:
            yield Claim("portal_thrombosis", finding.status and (is_portal or None), finding.offsets, finding.section)


def _tumor_in_veins(veins: list[VeinFinding]) -> list[VeinFinding]:
    """An enhancing thrombus is tumor, unless the report itself calls it bland or denies tumor in a vein."""
    stated = [finding for finding in veins if finding.kind == "tumor"]
    is_denied = stated or any(finding.kind == "bland" and finding.status for finding in veins)
    signs_count = not is_denied or any(finding.status for finding in stated)
    return stated + [finding for finding in veins if signs_count and finding.kind == "signs of tumor"]


def _settle(claims: list[Claim]) -> tuple[bool | None, tuple[Offsets, ...]]:
    """What is affirmed anywhere holds, unless an addendum takes it back or the impression only hedges it."""
    last = max(claim.section for claim in claims)
    latest = [claim for claim in claims if claim.section == last]
    if last == ADDENDUM or any(claim.status is None for claim in latest):
        claims = latest
    for status in (True, None):
        if offsets := tuple(sorted({claim.offsets for claim in claims if claim.status is status})):
            return status, offsets
    return False, ()


def _metastases(statement: Statement) -> Iterator[Said]:
    values = statement.values
    if _TELLING.isdisjoint(values):
        return
    for index, value in enumerate(values):
        if value in ("distant spread", "nodal spread"):
            is_far = value == "distant spread" or "distant" in values and "regional" not in values
            yield "distant_metastasis" if is_far else "regional_nodes", statement.status(index), index
        elif value == "metastasis" or value in ("suspicious", "cancer") and "lymph node" in values:
            yield from _by_site(statement, index)


def _by_site(statement: Statement, index: int) -> Iterator[Said]:
    """A node in no named place is regional, and may be distant."""
    status, sites = statement.status(index), _sites(statement, index)
    if status and _is_differential(statement, index):
        status = None
    places = {statement.values[i] for i, kind in enumerate(statement.shape) if kind == K.TRAIT}
    places |= {place.name for _, place in statement.places}
    is_node, is_regional, is_far = "lymph node" in sites, places & _REGIONAL, places & _DISTANT
    if is_node and (is_regional or not is_far):
        yield "regional_nodes", status, index
    if statement.values[index] == "metastasis" and sites - _REGIONAL - {LIVER, "lymph node"} or is_node and is_far:
        yield "distant_metastasis", status, index
    elif is_node and not is_regional:
        yield "distant_metastasis", status and None, index


def _is_differential(statement: Statement, index: int) -> bool:
    """As in "reactive or metastatic" and "indeterminate for metastasis"."""
    shape, values = statement.shape, statement.values
    is_alternative = K.OR in shape[max(index - 2, 0) : index + 2] and "benign" in values
    return is_alternative or "indeterminate" in values and K.FAVOR not in shape[:index]


def _sites(statement: Statement, index: int) -> set[str]:
    """Where a metastasis is: as its own phrase says, or else as its clause or its heading does."""
    shape, values = statement.shape, statement.values

    def named(first: int, stop: int) -> set[str]:
        return {values[i] for i in range(first, stop) if shape[i] == K.ORGAN or values[i] in ("outside", "distant")}

    before, after = _SITE_BEFORE.search(shape, max(index - 8, 0), index), _SITE_AFTER.match(shape, index + 1)
    assert before and after
    is_of_origin = "from" in statement.words[index : index + 3] or preceding(statement.words, index) in _ORIGINS
    if own := named(before.start(), after.end()):
        return own - {"intestine", "breast", "pancreas", "stomach"} if is_of_origin else own
    clause = max(shape.rfind(mark, 0, index) for mark in _CLAUSE_BREAK) + 1
    if (subject := _NEW_SUBJECT.search(shape, clause, index)) and (own := named(*subject.span(1))):
        return own
    names_liver = LIVER in values or any(place.organ == LIVER != place.name for _, place in statement.places)
    if statement.scope.organ == LIVER and (names_liver or "hcc" not in values):
        others = named(clause, index)
        return others if LIVER not in others and "lymph node" in others else {LIVER}
    return named(clause, index) or {statement.scope.organ or LIVER}


def _invaded_organs(statement: Statement) -> Iterator[Said]:
    """As in "the mass invades the diaphragm", or "diaphragmatic invasion" with no other lesion named."""
    shape, values = statement.shape, statement.values
    if K.INVASION not in shape:
        return
    in_liver = statement.scope.organ == LIVER
    for index, value in enumerate(values):
        if value != "invades":
            continue
        after = _INVADED.match(shape, index + 1) if in_liver else None
        is_compound = statement.words[index] == "invasion" and index > 0 and (in_liver or K.LESION not in shape)
        if after and values[after.start(1)] in _NEIGHBOURS or is_compound and values[index - 1] in _NEIGHBOURS:
            yield "organ_invasion", statement.status(index), index


def _ruptures(statement: Statement) -> Iterator[Said]:
    """A ruptured tumor is T4 if it has torn the visceral peritoneum, which a report seldom says."""
    if "rupture" in statement.values and statement.scope.organ == LIVER and "benign" not in statement.values:
        index = statement.values.index("rupture")
        yield "organ_invasion", statement.status(index) and None, index


SPREAD = Slot("spread", find_spread, Spread)
