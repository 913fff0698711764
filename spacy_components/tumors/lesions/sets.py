"""The rows of a set of lesions, so that it and its members count once."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from ...anatomy.graph import segment_of
from ...sections import IMPRESSION
from ..malignancy import read_evidence
from ..profiles import ONE, Profile, merge
from ..references.agreement import places_agree, sizes_agree
from ..templates.types import Attribute
from .readings import SHARED_TRAITS
from .rows import Row


def expand(whole: Row, members: list[Row]) -> list[Row]:
    """The rows of one cluster, given the rows of the members that it introduces."""
    profile = whole.profile
    if parts := _split(whole):
        return _match(parts, members)
    if not profile.is_set:
        return [whole]
    if members and _is_exhausted(profile, members):
        return [replace(members[0], mentions=members[0].mentions + whole.mentions)] if len(members) == 1 else members
    if not profile.reading.strength and len(members) == 1 and not members[0].profile.is_set:
        profile = profile.replace(reading=members[0].profile.reading)  # "the largest, typical of HCC" speaks for all
    alike = [member for member in members if member.profile.verdict.malignancy == profile.verdict.malignancy]
    apart = [member for member in members if member not in alike]
    (least, most), gone = profile.count, _least(apart)
    if most is None and not profile.reading.strength and gone >= least and not alike:
        return apart
    least = max(least - gone if profile.counted == "stated" else least, _least(alike), 1)
    group = Row(profile, whole.mentions, whole.evidence)
    group.update(count=(least, None if most is None else max(most - gone, 1)))
    for member in alike:
        _absorb(group, member)
    return [group, *apart]


def _least(rows: list[Row]) -> int:
    return sum(row.profile.count[0] for row in rows)


def _is_exhausted(whole: Profile, members: list[Row]) -> bool:
    """Whether the members are all of a set: they fill its count, or are listed under a bare plural."""
    if whole.count[1] is not None:
        return _least(members) >= whole.count[1]
    is_sample = any(member.profile.traits & {"sample", "largest"} for member in members)
    return not whole.counted and _least(members) >= 2 and not is_sample


def _absorb(group: Row, member: Row) -> None:
    ours, its = group.profile, member.profile
    group.update(
        sizes=ours.sizes + its.sizes,
        part_sizes=ours.part_sizes + its.part_sizes,
        places=ours.places + its.places,
        traits=ours.traits | its.traits & SHARED_TRAITS,
    )
    group.mentions, group.evidence = group.mentions + member.mentions, group.evidence + member.evidence


def _split(whole: Row) -> list[Row]:
    """The rows of "two lesions in segments 2 and 5, 8 and 14 mm", with sizes and places paired in order."""
    profile = whole.profile
    sizes = [size for size in profile.sizes if size.value != "less"]
    if (total := len(sizes)) < 2:
        return []
    segments = [place for place in profile.places if segment_of(place.value)] or profile.places
    places = [list(group) for _, group in groupby(segments, key=lambda place: (place.start, place.detail))]
    if not _has_a_size_each(profile, sizes, places):
        return []
    rows = []
    for index, size in enumerate(sizes):
        own = places[index] if len(places) == total else segments if len(places) == 1 else []
        part = profile.replace(
            count=ONE,
            counted="",
            names=frozenset(),
            sizes=[size],
            part_sizes=[],
            prior_sizes=[profile.prior_sizes[index]] if len(profile.prior_sizes) == total else [],
            places=own,
            reading=read_evidence([profile.categories[index]]) if len(profile.categories) == total else profile.reading,
            diameters=frozenset([max(size.mm)]),
            concepts=frozenset(place.value for place in own),
        )
        rows.append(replace(whole, profile=part))
    return rows


def _has_a_size_each(profile: Profile, sizes: list[Attribute], places: list[list[Attribute]]) -> bool:
    least, most = profile.count
    if profile.is_set:
        return least <= len(sizes) <= most if most else least <= len(sizes) and not profile.counted
    # "a cyst of 6 mm in segment 3 and 9 mm in segment 6"
    return len(sizes) == len(places) and sizes[0].start < places[0][0].start < sizes[1].start < places[1][0].start


def _match(parts: list[Row], members: list[Row]) -> list[Row]:
    """Give each later mention of a member to the part that it fits best."""
    by_size = sorted(parts, key=lambda part: max(part.profile.diameters))
    for member in members:
        own = member.profile
        for part in sorted(parts, key=partial(_fit, own, by_size), reverse=True)[: own.count[0]]:
            reading = own.reading if own.reading.strength else part.profile.reading
            part.profile = merge(part.profile, own.replace(count=ONE, counted=""), IMPRESSION, same_section=False)
            part.update(reading=reading)
            part.mentions, part.evidence = part.mentions + member.mentions, part.evidence + member.evidence
    return parts


def _fit(own: Profile, by_size: list[Row], part: Row) -> float:
    ranked = "largest" in own.traits and part is by_size[-1] or "smallest" in own.traits and part is by_size[0]
    agreement = sizes_agree(own, part.profile)[1] + places_agree(own.concepts, part.profile.concepts)[1]
    return agreement + 2 * ranked - 0.1 * len(part.mentions)
