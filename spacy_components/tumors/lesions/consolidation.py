"""Consolidation (Yim et al., sections 5.1 and 5.3): readings pass along references, and each lesion counts once."""

from dataclasses import dataclass, replace
from itertools import groupby

from ...anatomy.graph import segment_of
from ..malignancy import FIRM, HINT, Reading, is_treated, overrule, read_evidence
from ..profiles import ONE, Count, Profile, merge, profile_of
from ..references.agreement import places_agree, readings_agree, sizes_agree
from ..references.clusters import Cluster
from ..templates.types import Attribute, Template
from .rows import as_lesion
from .types import Lesion, Offsets

_PASSED_DOWN = frozenset(["treated", "procedure", "new", "most", "right lobe", "throughout", "cystic"])
_VIABILITY = frozenset(["viable", "nonviable", "maybe viable"])


@dataclass(slots=True, eq=False)
class Row:
    profile: Profile
    mentions: list[Offsets]
    evidence: list[Offsets]
    section: int = 0  # where it is first mentioned


def consolidate(clusters: list[Cluster], loose: list[Template], known_cancer: str | None) -> list[Lesion]:
    """`loose` are readings that name no lesion, such as an impression of "Findings consistent with HCC".

    `known_cancer` is the one kind of cancer that the report affirms anywhere, if any.
    """
    rows = [_row(cluster) for cluster in clusters]
    for whole in sorted(range(len(clusters)), key=lambda index: len(clusters[index].members)):
        for part in clusters[whole].members:
            _inherit(
                rows[part], rows[whole], clusters[whole].mentions[-1].section > clusters[part].mentions[-1].section
            )
    # A set that comes before its members introduces them; one that comes after them only regroups them.
    regrouping = {index for index, cluster in enumerate(clusters) if cluster.members and min(cluster.members) < index}
    children: dict[int | None, list[int]] = {}
    for index in range(len(clusters)):
        if index not in regrouping:
            holders = [i for i, cluster in enumerate(clusters) if index in cluster.members and i not in regrouping]
            children.setdefault(min(holders, key=lambda i: (len(clusters[i].members), -i), default=None), []).append(
                index
            )

    def expand(index: int) -> list[Row]:
        members = [row for child in children.get(index, []) for row in expand(child)]
        is_inner_sample = index not in children[None] and "sample" in rows[index].profile.traits  # "index lesions:"
        return members if is_inner_sample and members else _expand(rows[index], members)

    table = [row for index in children.get(None, []) for row in expand(index)]
    table = _absorb_restatements(table)
    # "The mass", with nothing said of it, points at a lesion that is listed already.
    table = [row for row in table if _says_something(row.profile)] or table[:1]
    _apply_loose(table, loose)
    _apply_summaries(
        table, [mention.profile for cluster in clusters for mention in cluster.mentions if mention.section == 1], loose
    )
    _read_satellites(table)
    _name_cancers(table, known_cancer)
    return [as_lesion(row.profile, row.mentions, row.evidence) for row in table]


def _absorb_restatements(table: list[Row]) -> list[Row]:
    """An impression's "multifocal HCC", with no size or segment of its own, reads the findings' lesions and adds none."""
    kept = []
    for row in table:
        profile = row.profile
        is_vague = row.section == 1 and not profile.diameters and not any(segment_of(name) for name in profile.concepts)
        fitting = [
            other for other in kept
            if other.section == 0 and places_agree(profile.concepts, other.profile.concepts)[1] >= 0
            and readings_agree(profile.verdict, other.profile.verdict)[1] >= 0
        ] if is_vague else []  # fmt: skip
        read_alike = [other for other in fitting if other.profile.verdict.strength > HINT]
        for other in read_alike or fitting:
            _inherit(other, row, True)
        kept += [] if fitting else [row]
    return kept


def _apply_summaries(table: list[Row], summaries: list[Profile], loose: list[Template]) -> None:
    """ "Multifocal HCC" reads each enhancing lesion that has no reading yet, and a bare "HCC" reads the largest."""
    unread = [row for row in table if "enhancing" in row.profile.traits and not row.profile.verdict.strength]
    if not unread:
        return
    largest = max(table, key=lambda row: max(row.profile.diameters, default=0))
    for summary in summaries + [profile_of(template, False) for template in loose]:
        if summary.reading.malignancy == "malignant" and not summary.reading.category:
            is_sweeping = (
                not summary.diameters and not summary.places and (summary.count[1] is None or summary.counted == "")
            )
            for row in unread:
                if (
                    row is largest
                    or is_sweeping
                    and (summary.is_set or "confluent" in summary.traits or row.profile.is_set)
                ):
                    row.profile = replace(row.profile, reading=summary.reading)


def _name_cancers(table: list[Row], known_cancer: str | None) -> None:
    """In a patient with a cancer, "the tumor" is one; and with HCC alone, "deposits" in the liver are HCC."""
    for row in table if known_cancer else ():
        reading = row.profile.reading
        if "tumor" in row.profile.traits and not row.profile.verdict.strength:
            reading = Reading("malignant", HINT)
        if reading.diagnosis == "metastasis" and known_cancer == "hcc":
            reading = reading._replace(diagnosis="hcc")
        row.profile = replace(row.profile, reading=reading)


def _read_satellites(table: list[Row]) -> None:
    """Satellites of a cancer are that cancer, and "a similar nodule" is read as the lesion before it."""
    cancer = next((row.profile.reading for row in table if row.profile.reading.malignancy == "malignant"), None)
    for before, row in zip([None, *table], table, strict=False):
        traits = row.profile.traits
        like = cancer if "satellite" in traits else before.profile.reading if before and "similar" in traits else None
        if like and not row.profile.verdict.strength:
            row.profile = replace(row.profile, reading=like._replace(category=None, optn_class=None))


def _says_something(profile: Profile) -> bool:
    return bool(
        profile.sizes
        or profile.part_sizes
        or profile.places
        or profile.reading.strength
        or profile.traits - {"tumor"}
        or profile.counted
        or profile.names
    )


def _row(cluster: Cluster) -> Row:
    templates = [mention.template for mention in cluster.mentions]
    evidence = [(a.start, a.end) for template in templates for a in template.attributes if a.is_evidence]
    profile = cluster.profile
    if (
        profile.counted in ("innumerable", "diffuse", "countless", "uncountable", "myriad")
        or profile.is_set
        and profile.count[1] is None
        and "confluent" in profile.traits
    ):
        profile = replace(profile, traits=profile.traits | {"throughout"})
    return Row(profile, [template[:2] for template in templates], evidence, cluster.mentions[0].section)


def _inherit(part: Row, whole: Row, whole_is_later: bool) -> None:
    """A member keeps its own reading, unless its set is read more firmly in a later section."""
    own, given = part.profile, whole.profile
    is_open = own.reading.strength <= HINT or own.reading.malignancy == given.reading.malignancy
    is_mixed = len({category.value for category in given.categories}) > 1
    is_doubtful = own.reading.strength < FIRM or own.reading.malignancy == "indeterminate" and not own.reading.category
    yields = whole_is_later and is_doubtful
    reading = own.reading
    if is_mixed and reading.strength:
        pass
    elif yields or is_open and own.reading.strength < given.reading.strength:
        reading = overrule(own.reading, given.reading)
    elif is_open:
        reading = overrule(given.reading, own.reading)
    traits = own.traits | given.traits & _PASSED_DOWN
    if "untreated" in own.traits or own.reading.category and not is_treated(own.traits):
        traits -= {"treated", "procedure"}
    if is_treated(given.traits) and (whole_is_later or not own.traits & _VIABILITY) and given.traits & _VIABILITY:
        traits = traits - _VIABILITY | given.traits & _VIABILITY
    if "viable" in given.traits and not (is_treated(traits) or reading.strength):
        traits |= {"viable"}
    part.profile = replace(own, reading=reading, traits=traits)
    if reading != own.reading:
        part.evidence = part.evidence + whole.evidence


def _expand(whole: Row, members: list[Row]) -> list[Row]:
    """The rows of one cluster, given the rows of the members that it introduces."""
    profile = whole.profile
    if parts := _split(whole):
        return _match(parts, members)
    if not profile.is_set:
        return [whole]
    least, most = profile.count
    held = sum(member.profile.count[0] for member in members)
    is_sample = any(member.profile.traits & {"sample", "largest"} for member in members)
    is_listed = most is None and not profile.counted and held >= 2 and not is_sample
    if members and (is_listed or most is not None and held >= most):
        return [
            replace(member, mentions=member.mentions + whole.mentions) if len(members) == 1 else member
            for member in members
        ]
    malignancy = profile.verdict.malignancy
    if not profile.reading.strength and members and all(m.profile.count == ONE for m in members) and len(members) == 1:
        profile = replace(profile, reading=members[0].profile.reading)  # "the largest, typical of HCC" speaks for all
        malignancy = profile.verdict.malignancy
    alike = [member for member in members if member.profile.verdict.malignancy == malignancy]
    apart = [member for member in members if member not in alike]
    gone = sum(member.profile.count[0] for member in apart)
    if most is None and not profile.reading.strength and gone >= least and not alike:
        return apart
    count: Count = (
        max(least - gone * (profile.counted == "stated"), held - gone, 1),
        None if most is None else max(most - gone, 1),
    )
    for member in alike:
        mine = member.profile
        profile = replace(
            profile,
            sizes=profile.sizes + mine.sizes,
            part_sizes=profile.part_sizes + mine.part_sizes,
            places=profile.places + mine.places,
            traits=profile.traits | mine.traits & _PASSED_DOWN,
        )
    mentions = [offsets for row in (whole, *alike) for offsets in row.mentions]
    return [
        Row(replace(profile, count=count), mentions, [offsets for row in (whole, *alike) for offsets in row.evidence]),
        *apart,
    ]


def _split(whole: Row) -> list[Row]:
    """ "Two lesions in segments 2 and 5, 8 and 14 mm" is two rows, with sizes and places paired in order."""
    profile = whole.profile
    sizes = [size for size in profile.sizes if size.value != "less"]
    segments = [place for place in profile.places if segment_of(place.value)] or profile.places
    places = [list(group) for _, group in groupby(segments, key=lambda place: (place.start, place.detail))]
    least, most = profile.count
    total = len(sizes)
    if not profile.is_set:  # "a cyst of 6 mm in segment 3 and 9 mm in segment 6"
        if (
            total < 2
            or total != len(places)
            or not sizes[0].start < places[0][0].start < sizes[1].start < places[1][0].start
        ):
            return []
    elif total < 2 or not (least <= total <= (most or total) and (most or not profile.counted)):
        return []
    priors = profile.prior_sizes if len(profile.prior_sizes) == total else []
    rows = []
    for index, size in enumerate(sizes):
        part = _narrow(
            profile,
            size,
            places[index] if len(places) == total else segments if len(places) == 1 else [],
            priors[index : index + 1],
        )
        if len(profile.categories) == total:
            part = replace(part, reading=read_evidence([profile.categories[index]]))
        rows.append(Row(part, whole.mentions, whole.evidence, whole.section))
    return rows


def _narrow(profile: Profile, size: Attribute, places: list[Attribute], priors: list[Attribute]) -> Profile:
    return replace(
        profile, count=ONE, counted="", names=frozenset(), sizes=[size], part_sizes=[], prior_sizes=priors, places=places,
        diameters=frozenset([max(size.mm)]), concepts=frozenset(place.value for place in places),
    )  # fmt: skip


def _match(parts: list[Row], members: list[Row]) -> list[Row]:
    """Give each later mention of a member to the part that it fits best."""
    by_size = sorted(parts, key=lambda part: max(part.profile.diameters))
    for member in members:
        own = member.profile

        def fit(part: Row, own: Profile = own) -> float:
            ranked = "largest" in own.traits and part is by_size[-1] or "smallest" in own.traits and part is by_size[0]
            return (
                sizes_agree(own, part.profile)[1]
                + places_agree(own.concepts, part.profile.concepts)[1]
                + 2 * ranked
                - 0.1 * len(part.mentions)
            )

        for part in sorted(parts, key=fit, reverse=True)[: own.count[0]]:
            part.profile = replace(
                merge(part.profile, replace(own, count=ONE, counted=""), 1, False),
                reading=own.reading if own.reading.strength else part.profile.reading,
            )
            part.mentions, part.evidence = part.mentions + member.mentions, part.evidence + member.evidence
    return parts


def _apply_loose(table: list[Row], loose: list[Template]) -> None:
    """A reading of no named lesion goes to the lesions that have none, if no lesion has it already."""
    reading = read_evidence([a for template in loose for a in template.attributes if a.relation == "hasTumEvid"])
    offsets = [template[:2] for template in loose]
    if reading.strength and not any(row.profile.verdict.malignancy == reading.malignancy for row in table):
        for row in table:
            if row.profile.verdict.strength <= HINT and not (
                reading.strength == HINT and "cystic" in row.profile.traits
            ):
                row.profile, row.evidence = replace(row.profile, reading=reading), row.evidence + offsets
    extents = frozenset(a.value for template in loose for a in template.attributes if a.relation == "hasExtent")
    for row in table if extents else ():
        row.profile = replace(row.profile, traits=row.profile.traits | extents)
