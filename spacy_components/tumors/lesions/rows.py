"""A row of the lesion table: its class after treatment, and the one size that counts."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ...anatomy.graph import segment_of
from ...core.lexicon import Offsets
from ..malignancy import is_treated
from ..profiles import Profile, locate
from ..templates.types import Attribute
from .types import Lesion

EXTENTS = {"most": "most of the liver", "right lobe": "whole right lobe", "throughout": "throughout the liver"}
_JUST = 0.1  # mm between a strict bound and the nearest size that keeps it


@dataclass(slots=True, eq=False)
class Row:
    """A row while it is being worked out."""

    profile: Profile
    mentions: list[Offsets]
    evidence: list[Offsets]
    section: int = 0  # where it is first mentioned
    has_a_noun: bool = True  # one that always means a lesion

    def update(self, **fields: Any) -> None:
        """Change its profile, which a mention or another row may share."""
        self.profile = self.profile.replace(**fields)


def counting_size(profile: Profile, malignancy: str) -> Attribute | None:
    """The viable part of a treated lesion; otherwise the whole, at its largest."""
    is_viable = malignancy == "malignant" and (
        is_treated(profile.traits) or "viable" in profile.traits and bool(profile.sizes)
    )
    sizes = (profile.part_sizes or profile.sizes) if is_viable else (profile.sizes or profile.part_sizes)
    if len(sizes) < 2:
        return sizes[0] if sizes else None
    return max(sizes, key=lambda size: (size.value != "less", max(size.mm)))


def _bounds(size: Attribute | None) -> tuple[float, float | None]:
    if size is None:
        return 0.0, None
    mm = max(size.mm)
    match size.value:
        case "less":
            return 0.0, mm - _JUST
        case "least":
            return mm, None
        case "more":
            return mm + _JUST, None
    return mm, mm


@lru_cache(4096)
def _segments_and_lobes(*places: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    segments = set(filter(None, map(segment_of, places)))
    if "4a" in segments or "4b" in segments:
        segments.discard("4")
    return tuple(sorted(segments)), tuple(sorted(locate(frozenset(places))[1]))


def as_lesion(row: Row) -> Lesion:
    profile, reading = row.profile, row.profile.verdict
    size = counting_size(profile, reading.malignancy)
    dimensions = size.mm if size and size.value != "less" else ()
    segments, lobes = _segments_and_lobes(*[place.value for place in profile.places])
    return Lesion(
        malignancy=reading.malignancy,
        count=profile.count,
        size_mm=max(dimensions) if dimensions else None,
        segments=segments,
        lobes=lobes,
        dimensions_mm=dimensions,
        size_bounds_mm=_bounds(size),
        prior_size_mm=max(profile.prior_sizes[0].mm) if profile.prior_sizes else None,
        category=reading.category,
        optn_class=reading.optn_class,
        diagnosis=reading.diagnosis,
        name=min(profile.names) if profile.names else None,
        treated=is_treated(profile.traits),
        new="new" in profile.traits,
        extent=next(filter(profile.traits.__contains__, EXTENTS), None),
        mentions=tuple(sorted(set(row.mentions))),
        evidence=tuple(sorted(set(row.evidence))),
    )
