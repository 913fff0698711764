"""Spread beyond the lesions: into veins, neighbouring organs, nodes and distant sites."""

from collections.abc import Iterator

from spacy.tokens import Doc

from ...anatomy.organs import LIVER
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.store import Slot
from .statements import Statement, statements
from .types import Offsets, Spread
from .veins import VeinFinding, vein_findings, vein_level

Claim = tuple[str, bool | None, Offsets, int]  # a field, its value, the words, and their section

_TRIGGER = grammar(
    "[THROMBUS INVASION DIAGNOSIS READING CATEGORY] | VEIN .* [LESION PART] | [LESION PART] .* [VEIN PLACE]"
)
_CLAUSE_BREAK = K.SEMICOLON + K.BUT
_NEIGHBOURS = ("diaphragm", "stomach", "intestine", "kidney", "adrenal gland", "pancreas", "body wall")
_INVADED = grammar("[OF TO IN ARTICLE WORD SIDE]{0,5} (ORGAN)")
_SITE_BEFORE = grammar("[ORGAN TRAIT AND COMMA SLASH WORD SIDE READING QUANTITY]* $")
_SITE_AFTER = grammar(
    "[WORD LESION VAGUE ORGAN DIAGNOSIS TRAIT SIDE]{0,4} (?:[BE VERB]{0,2} [IN TO OF] [ARTICLE SIDE WORD QUANTITY ORGAN AND COMMA TRAIT IN]*)?"
)


def find_spread(doc: Doc) -> Spread:
    claims: list[Claim] = []
    veins: list[tuple[int, VeinFinding]] = []
    words: list[str] = []
    for statement in statements(doc, _TRIGGER):
        if K.VEIN in statement.shape or K.THROMBUS in statement.shape or "LR-TIV" in statement.values:
            veins += [(statement.section, finding) for finding in vein_findings(statement)]
            words += statement.words
        claims += _metastases(statement)
        if K.INVASION in statement.shape and statement.scope.organ == LIVER:
            claims += _invaded_organs(statement)
    tumor = _tumor_in_veins(veins)
    claims += [("vascular_invasion", finding.status, finding.offsets, section) for section, finding in tumor]
    for section, finding in veins:
        is_portal = any(place.organ == "portal vein" for place in finding.veins)
        if is_portal or not finding.veins and finding.kind == "tumor" and not any(f.veins for _, f in tumor):
            claims.append(("portal_thrombosis", finding.status and (is_portal or None), finding.offsets, section))
    fields = {name: _settle([claim for claim in claims if claim[0] == name]) for name in {claim[0] for claim in claims}}
    evidence = {name: offsets for name, (_, offsets) in sorted(fields.items()) if offsets}
    values = {name: value for name, (value, _) in fields.items()}
    level = (
        vein_level([f for _, f in tumor if f.status is not False], words)
        if values.get("vascular_invasion", False) is not False
        else None
    )
    return Spread(**values, vein=level, evidence=evidence)


def _tumor_in_veins(veins: list[tuple[int, VeinFinding]]) -> list[tuple[int, VeinFinding]]:
    """An enhancing thrombus is tumor, unless the report itself calls it bland or denies tumor in a vein."""
    stated = [item for item in veins if item[1].kind == "tumor"]
    is_denied = any(finding.kind == "bland" and finding.status for _, finding in veins) or stated
    is_affirmed = any(finding.status for _, finding in stated)
    return stated + [item for item in veins if item[1].kind == "signs of tumor" and (is_affirmed or not is_denied)]


def _settle(claims: list[Claim]) -> tuple[bool | None, tuple[Offsets, ...]]:
    """What is affirmed anywhere holds, unless an addendum takes it back or the impression only hedges it."""
    last = max(claim[3] for claim in claims)
    if last == 2 or any(claim[1] is None and claim[3] == last for claim in claims):
        claims = [claim for claim in claims if claim[3] == last]
    for value in (True, None):
        if offsets := tuple(sorted({claim[2] for claim in claims if claim[1] is value})):
            return value, offsets
    return False, ()


def _metastases(statement: Statement) -> Iterator[Claim]:
    shape, values = statement.shape, statement.values
    for index, value in enumerate(values):
        if value == "distant spread":
            yield "distant_metastasis", statement.status(index), statement.offsets(index), statement.section
        if value == "nodal spread":
            is_far = "distant" in values and "regional" not in values
            yield (
                "distant_metastasis" if is_far else "regional_nodes",
                statement.status(index),
                statement.offsets(index),
                statement.section,
            )
        is_named = value == "metastasis"
        if not (is_named or value in ("suspicious", "cancer") and "lymph node" in values):
            continue
        status, sites = statement.status(index), _sites(statement, index)
        if status and (
            K.OR in shape[max(index - 2, 0) : index + 2]
            and "benign" in values
            or "indeterminate" in values
            and K.FAVOR not in shape[:index]
        ):
            status = None
        is_node = "lymph node" in sites
        places = {values[i] for i, code in enumerate(shape) if code == K.TRAIT} | {
            place.name for _, place in statement.places
        }
        is_regional = bool(places & {"regional", "porta hepatis"})
        is_far = bool(places & {"distant", "peritoneum", "chest", "pelvis", "neck"})
        claim = statement.offsets(index), statement.section
        if is_node and (is_regional or not is_far):
            yield "regional_nodes", status, *claim
        if is_named and sites - {LIVER, "lymph node", "regional", "porta hepatis"} or is_node and is_far:
            yield "distant_metastasis", status, *claim
        elif is_node and not is_regional:
            yield "distant_metastasis", status and None, *claim


def _sites(statement: Statement, index: int) -> set[str]:
    """Where a metastasis is: as its own phrase says, or else as its clause or its heading does."""
    shape, values = statement.shape, statement.values

    def named(first: int, stop: int) -> set[str]:
        return {values[i] for i in range(first, stop) if shape[i] == K.ORGAN or values[i] in ("outside", "distant")}

    before, after = _SITE_BEFORE.search(shape, max(index - 8, 0), index), _SITE_AFTER.match(shape, index + 1)
    assert before and after
    is_of_origin = "from" in statement.words[index : index + 3] or statement.words[index - 1] in (
        "colorectal",
        "colon",
        "breast",
        "pancreatic",
        "gastric",
        "rectal",
    )
    if own := named(before.start(), after.end()):
        return own - {"intestine", "breast", "pancreas", "stomach"} if is_of_origin else own
    clause = max(shape.rfind(mark, 0, index) for mark in _CLAUSE_BREAK) + 1
    if statement.scope.organ == LIVER and (
        "hcc" not in values
        or any(place.organ == LIVER and place.name != LIVER for _, place in statement.places)
        or LIVER in values
    ):
        others = named(clause, index)
        return others if others and LIVER not in others and "lymph node" in others else {LIVER}
    return named(clause, index) or {statement.scope.organ or LIVER}


def _invaded_organs(statement: Statement) -> Iterator[Claim]:
    for index, value in enumerate(statement.values):
        if value == "invades" and (organ := _INVADED.match(statement.shape, index + 1)):
            if statement.values[organ.start(1)] in _NEIGHBOURS:
                yield "organ_invasion", statement.status(index), statement.offsets(index), statement.section


SPREAD = Slot("spread", find_spread, Spread)
