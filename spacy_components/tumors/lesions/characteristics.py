"""Tumor characteristics (Yim et al., section 5): counts, the largest malignant size, and over half of the liver."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ...anatomy.organs import LIVER
from ...assertion import CUES
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import Terms
from ...core.matcher import TERMS
from ...core.store import Slot
from ...core.words import preceding
from ..malignancy import CLASSES
from ..references.clusters import Cluster
from ..references.resolver import readings
from ..templates.finder import TEMPLATES
from .consolidation import consolidate
from .rows import EXTENTS
from .spread import SPREAD
from .types import Count, Lesion, Spread, TumorSummary

_DIAGNOSIS = grammar("DIAGNOSIS")
_NOT_AFFIRMED = frozenset(["negated", "hedged", "hypothetical"])
HALF_MM = 100.0
HALF_SEGMENTS = 4


def lesions_of(doc: Doc, clusters: list[Cluster], lr4: str = "malignant") -> list[Lesion]:
    lesions = consolidate(
        clusters,
        [template for template in TEMPLATES.get(doc) if template.kind == "evidence"],
        _known_cancer(doc) if clusters else None,
    )
    return [lesion._replace(malignancy=lr4) if lesion.category == "LR-4" else lesion for lesion in lesions]


def _known_cancer(doc: Doc) -> str | None:
    """What the report affirms, history included: "hcc" if that is the only cancer, else "cancer" or None."""
    terms, cues = TERMS.get(doc), CUES.get(doc)
    found = set()
    for match in _DIAGNOSIS.finditer(terms.kinds):
        index = match.start()
        if _NOT_AFFIRMED.isdisjoint(cues[index]):
            found.add("other cancer" if _is_from_elsewhere(terms, index) else terms.values[index])
    if "hcc" in found and "other cancer" not in found:
        return "hcc"
    return "cancer" if found & {"hcc", "other cancer", "metastasis"} else None


def _is_from_elsewhere(terms: Terms, index: int) -> bool:
    """As in "colon cancer" and "metastases from"."""
    follows_organ = preceding(terms.kinds, index) == K.ORGAN and terms.values[index - 1] != LIVER
    return follows_organ and terms.values[index] == "cancer" or terms.words[index + 1 : index + 2] == ["from"]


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
    counts = dict.fromkeys(CLASSES, add_counts([]))
    for lesion in lesions:
        counts[lesion.malignancy] = add_counts([counts[lesion.malignancy], lesion.count])
    return TumorSummary(
        counts=counts,
        largest_malignant_mm=largest,
        over_half=reason is not None,
        over_half_reason=reason,
        vascular_invasion=spread.vascular_invasion,
        vein=spread.vein,
        portal_thrombosis=spread.portal_thrombosis,
        extrahepatic_spread=any(outside) or (None if None in outside else False),
        regional_nodes=spread.regional_nodes,
        distant_metastasis=spread.distant_metastasis,
        organ_invasion=spread.organ_invasion,
        evidence=evidence,
        earlier_treatment=spread.earlier_treatment,
    )


def _over_half(malignant: list[Lesion], half_mm: float, half_segments: int) -> tuple[str | None, Lesion | None]:
    """The clause that fired, and its lesion. The paper's own rule is in a figure, so this is a reconstruction."""
    for lesion in malignant:
        if lesion.extent:
            return EXTENTS[lesion.extent], lesion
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
