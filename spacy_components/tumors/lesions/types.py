"""The results that users read."""

from typing import NamedTuple

from ...core.lexicon import Offsets

Count = tuple[int, int | None]  # at least and at most; None is open-ended


class Lesion(NamedTuple):
    """One lesion, or a group that the report does not tell apart. Every field is in docs/components/lesions.md."""

    malignancy: str
    count: Count  # type: ignore[assignment]  # shadows tuple.count
    size_mm: float | None = None
    segments: tuple[str, ...] = ()
    lobes: tuple[str, ...] = ()
    dimensions_mm: tuple[float, ...] = ()
    size_bounds_mm: tuple[float, float | None] = (0.0, None)
    prior_size_mm: float | None = None
    category: str | None = None
    optn_class: str | None = None
    diagnosis: str | None = None
    name: str | None = None
    treated: bool = False
    new: bool = False
    extent: str | None = None
    mentions: tuple[Offsets, ...] = ()
    evidence: tuple[Offsets, ...] = ()


class Spread(NamedTuple):
    """What lies beyond the lesions themselves. None is unknown: hedged, or not assessable."""

    vascular_invasion: bool | None = False
    vein: str | None = None
    portal_thrombosis: bool | None = False
    regional_nodes: bool | None = False
    distant_metastasis: bool | None = False
    organ_invasion: bool | None = False
    evidence: dict[str, tuple[Offsets, ...]] = {}
    earlier_treatment: bool = False


class TumorSummary(NamedTuple):
    counts: dict[str, Count]
    largest_malignant_mm: float | None
    over_half: bool
    over_half_reason: str | None
    vascular_invasion: bool | None
    vein: str | None
    portal_thrombosis: bool | None
    extrahepatic_spread: bool | None
    regional_nodes: bool | None
    distant_metastasis: bool | None
    organ_invasion: bool | None
    evidence: dict[str, tuple[Offsets, ...]]
    earlier_treatment: bool = False
