"""Readings pass from a set to its members, and from a summary to the lesions that have none."""

from collections.abc import Iterable

from ...anatomy.graph import segment_of
from ...sections import FINDINGS, IMPRESSION
from ..malignancy import FIRM, HINT, Reading, is_treated, overrule, read_evidence
from ..profiles import VIABILITY, Profile
from ..references.agreement import places_agree, readings_agree
from ..templates.types import Template
from .rows import EXTENTS, Row

SHARED_TRAITS = frozenset(["treated", "procedure", "new", "most", "right lobe", "throughout", "cystic"])


def inherit(part: Row, whole: Row, whole_is_later: bool) -> None:
    own, given = part.profile, whole.profile
    reading = _inherited_reading(own.reading, given, whole_is_later)
    traits = own.traits | given.traits & SHARED_TRAITS
    if given.verdict.malignancy == "benign":  # a cancer among countless regenerative nodules has not their extent
        traits -= EXTENTS.keys() - own.traits
    if "untreated" in own.traits or own.reading.category and not is_treated(own.traits):
        traits -= {"treated", "procedure"}
    if is_treated(given.traits) and given.traits & VIABILITY and (whole_is_later or not own.traits & VIABILITY):
        traits = traits - VIABILITY | given.traits & VIABILITY
    if "viable" in given.traits and not (is_treated(traits) or reading.strength):
        traits |= {"viable"}
    part.update(reading=reading, traits=traits)
    if reading != own.reading:
        part.evidence = part.evidence + whole.evidence


def _inherited_reading(own: Reading, whole: Profile, whole_is_later: bool) -> Reading:
    """A member keeps its own reading, unless its set is read more firmly in a later section."""
    given, is_mixed = whole.reading, len({category.value for category in whole.categories}) > 1
    if is_mixed and own.strength:
        return own
    is_open = own.strength <= HINT or own.malignancy == given.malignancy
    is_doubtful = own.strength < FIRM or own.malignancy == "indeterminate" and not own.category
    if whole_is_later and is_doubtful or is_open and own.strength < given.strength:
        return overrule(own, given)
    return overrule(given, own) if is_open else own


def absorb_restatements(table: list[Row]) -> list[Row]:
    """An impression's "multifocal HCC", with no size or segment, reads the findings' lesions and adds none."""
    kept: list[Row] = []
    for row in table:
        profile = row.profile
        is_vague = row.section == IMPRESSION and not profile.diameters and not any(map(segment_of, profile.concepts))
        fitting = [other for other in kept if _may_restate(profile, other)] if is_vague else []
        if not fitting:
            kept.append(row)
            continue
        for other in [other for other in fitting if other.profile.verdict.strength > HINT] or fitting:
            inherit(other, row, whole_is_later=True)
    return kept


def _may_restate(summary: Profile, row: Row) -> bool:
    return (
        row.section == FINDINGS
        and places_agree(summary.concepts, row.profile.concepts)[1] >= 0
        and readings_agree(summary.verdict, row.profile.verdict)[1] >= 0
    )


def apply_loose(table: list[Row], loose: list[Template]) -> None:
    """A reading of no named lesion goes to the lesions that have none, if no lesion has it already."""
    said = [attribute for template in loose for attribute in template.attributes]
    reading = read_evidence([attribute for attribute in said if attribute.relation == "hasTumEvid"])
    if reading.strength and not any(row.profile.verdict.malignancy == reading.malignancy for row in table):
        for row in table:
            stays_a_cyst = reading.strength == HINT and "cystic" in row.profile.traits
            if row.profile.verdict.strength <= HINT and not stays_a_cyst:
                row.update(reading=reading)
                row.evidence = row.evidence + [template[:2] for template in loose]
    if extents := {attribute.value for attribute in said if attribute.relation == "hasExtent"}:
        for row in table:
            row.update(traits=row.profile.traits | extents)


def apply_summaries(table: list[Row], summaries: Iterable[Profile]) -> None:
    """A "multifocal HCC" reads each enhancing lesion that has no reading yet, and a bare "HCC" reads the largest."""
    unread = [row for row in table if "enhancing" in row.profile.traits and not row.profile.verdict.strength]
    if not unread:
        return
    largest = max(table, key=lambda row: max(row.profile.diameters, default=0))
    for summary in summaries:
        if summary.reading.malignancy == "malignant" and not summary.reading.category:
            for row in unread:
                if row is largest or _sweeps(summary, row):
                    row.update(reading=summary.reading)


def _sweeps(summary: Profile, row: Row) -> bool:
    is_general = not summary.diameters and not summary.places and (summary.count[1] is None or not summary.counted)
    return is_general and (summary.is_set or "confluent" in summary.traits or row.profile.is_set)


def read_satellites(table: list[Row]) -> None:
    """Satellites of a cancer are that cancer, and "a similar nodule" is read as the lesion before it."""
    cancer = next((row.profile.reading for row in table if row.profile.reading.malignancy == "malignant"), None)
    for before, row in zip([None, *table], table, strict=False):
        traits = row.profile.traits
        like = cancer if "satellite" in traits else before.profile.reading if before and "similar" in traits else None
        if like and not row.profile.verdict.strength:
            row.update(reading=like._replace(category=None, optn_class=None))


def name_cancers(table: list[Row], known_cancer: str) -> None:
    """In a patient with a cancer, "the tumor" is one; and with HCC alone, "deposits" in the liver are HCC."""
    for row in table:
        if "tumor" in row.profile.traits and not row.profile.verdict.strength:
            row.update(reading=Reading("malignant", HINT))
        elif row.profile.reading.diagnosis == "metastasis" and known_cancer == "hcc":
            row.update(reading=row.profile.reading._replace(diagnosis="hcc"))
