"""Tumor characteristics (Yim et al., section 5): counts, the largest malignant size, and more than half of the liver."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ...anatomy.organs import LIVER
from ...assertion import CUES
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.matcher import TERMS
from ...core.store import Slot
from ..malignancy import CLASSES
from ..references.clusters import Cluster
from ..references.resolver import readings
from ..templates.finder import TEMPLATES
from .consolidation import consolidate
from .spread import SPREAD
from .types import Count, Lesion, Spread, TumorSummary

_DIAGNOSIS = grammar("DIAGNOSIS")
HALF_MM = 100.0
HALF_SEGMENTS = 4
_EXTENTS = {"most": "most of the liver", "right lobe": "whole right lobe", "throughout": "throughout the liver"}


def lesions_of(doc: Doc, clusters: list[Cluster], lr4: str = "malignant") -> list[Lesion]:
    lesions = consolidate(
        clusters,
        [template for template in TEMPLATES.get(doc) if template.kind == "evidence"],
        _known_cancer(doc) if clusters else None,
    )
    return [lesion._replace(malignancy=lr4) if lesion.category == "LR-4" else lesion for lesion in lesions]


def _known_cancer(doc: Doc) -> str | None:
    """ "hcc" if that is the only cancer that the report affirms, history included; "cancer" if there is another."""
    terms, cues = TERMS.get(doc), CUES.get(doc)
    found = set()
    for match in _DIAGNOSIS.finditer(terms.kinds):
        index = match.start()
        if cues["negated"][index] is None and cues["hedged"][index] is None and cues["hypothetical"][index] is None:
            is_of_another_organ = (
                terms.kinds[index - 1] == K.ORGAN
                and terms.values[index - 1] != LIVER
                and terms.values[index] == "cancer"
            )
            found.add(
                "other cancer"
                if is_of_another_organ or terms.words[index + 1 : index + 2] == ["from"]
                else terms.values[index]
            )
    if "hcc" in found and "other cancer" not in found:
        return "hcc"
    return "cancer" if found & {"hcc", "other cancer", "metastasis"} else None


def find_lesions(doc: Doc, lr4: str = "malignant") -> list[Lesion]:
    return lesions_of(doc, readings(doc)[0], lr4)


def add_counts(counts: Iterable[Count]) -> Count:
    least, most = 0, 0
    is_open = False
    for low, high in counts:
        least, most, is_open = least + low, most + (high or 0), is_open or high is None
    return least, None if is_open else most


def summarize(
    lesions: list[Lesion], spread: Spread, half_mm: float = HALF_MM, half_segments: int = HALF_SEGMENTS
) -> TumorSummary:
    malignant = [lesion for lesion in lesions if lesion.malignancy == "malignant"]
    largest = max((lesion.size_mm for lesion in malignant if lesion.size_mm), default=None)
    reason, words = _over_half(malignant, half_mm, half_segments)
    outside = spread.regional_nodes, spread.distant_metastasis
    evidence = spread.evidence | ({"over_half": words.evidence} if words else {})
    return TumorSummary(
        {name: add_counts(lesion.count for lesion in lesions if lesion.malignancy == name) for name in CLASSES},
        largest, reason is not None, reason, spread.vascular_invasion, spread.vein, spread.portal_thrombosis,
        any(outside) or (None if None in outside else False), *outside, spread.organ_invasion, evidence,
    )  # fmt: skip


def _over_half(malignant: list[Lesion], half_mm: float, half_segments: int) -> tuple[str | None, Lesion | None]:
    """The clause that fired, and its lesion. The paper's own rule is in a figure, so this is a reconstruction."""
    for lesion in malignant:
        if lesion.extent:
            return _EXTENTS[lesion.extent], lesion
    for lesion in malignant:
        if (lesion.size_mm or 0) >= half_mm:
            return "size", lesion
        if lesion.count == (1, 1) and len({segment[0] for segment in lesion.segments}) >= half_segments:
            return "segments", lesion
    return None, None


def find_summary(doc: Doc, half_mm: float = HALF_MM, half_segments: int = HALF_SEGMENTS) -> TumorSummary:
    return summarize(LESIONS.get(doc), SPREAD.get(doc), half_mm, half_segments)


LESIONS = Slot("lesions", find_lesions, list[Lesion])
SUMMARY = Slot("summary", find_summary, TumorSummary)
