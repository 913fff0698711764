"""One profile as a row of the lesion table: its class after treatment, and the one size that counts."""

from ...anatomy.graph import segment_of
from ..malignancy import is_treated
from ..profiles import Profile, locate
from ..templates.types import Attribute
from .types import Lesion, Offsets

_JUST = 0.1  # mm between a strict bound and the nearest size that keeps it


def counting_size(profile: Profile, malignancy: str) -> Attribute | None:
    """The viable part of a treated lesion; otherwise the whole, at its largest."""
    is_viable = malignancy == "malignant" and (
        is_treated(profile.traits) or "viable" in profile.traits and bool(profile.sizes)
    )
    sizes = (profile.part_sizes or profile.sizes) if is_viable else (profile.sizes or profile.part_sizes)
    return max(sizes, key=lambda size: (size.value != "less", max(size.mm)), default=None)


def as_lesion(profile: Profile, mentions: list[Offsets], evidence: list[Offsets]) -> Lesion:
    reading = profile.verdict
    size = counting_size(profile, reading.malignancy)
    mm = max(size.mm) if size else 0.0
    bounds = (
        {"less": (0.0, mm - _JUST), "least": (mm, None), "more": (mm + _JUST, None)}.get(size.value, (mm, mm))
        if size
        else (0.0, None)
    )
    names = frozenset(place.value for place in profile.places)
    segments = {segment for segment in map(segment_of, names) if segment}
    if segments & {"4a", "4b"}:
        segments.discard("4")
    return Lesion(
        reading.malignancy, profile.count, mm if size and size.value != "less" else None, tuple(sorted(segments)), tuple(sorted(locate(names)[1])),
        size.mm if size and size.value != "less" else (), bounds, max(profile.prior_sizes[0].mm) if profile.prior_sizes else None,
        reading.category, reading.optn_class, reading.diagnosis, min(profile.names, default=None), is_treated(profile.traits), "new" in profile.traits,
        next((extent for extent in ("most", "right lobe", "throughout") if extent in profile.traits), None),
        tuple(sorted(set(mentions))), tuple(sorted(set(evidence))),
    )  # fmt: skip
