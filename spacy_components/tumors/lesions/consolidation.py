"""Consolidation (Yim et al., sections 5.1 and 5.3): readings pass along references, and each lesion counts once."""

from itertools import chain
from operator import attrgetter

from ...sections import IMPRESSION
from ..profiles import Profile, profile_of
from ..references.clusters import Cluster
from ..templates.types import Template
from .readings import absorb_restatements, apply_loose, apply_summaries, inherit, name_cancers, read_satellites
from .rows import Row, as_lesion
from .sets import expand
from .types import Lesion

_COUNTLESS = ("innumerable", "diffuse", "countless", "uncountable", "myriad")
_offsets = attrgetter("start", "end")


def consolidate(clusters: list[Cluster], loose: list[Template], known_cancer: str | None) -> list[Lesion]:
    """`loose` are readings that name no lesion, such as an impression of "Findings consistent with HCC".

    `known_cancer` is the one kind of cancer that the report affirms anywhere, if any.
    """
    rows = [_row(cluster) for cluster in clusters]
    sets = [index for index, cluster in enumerate(clusters) if cluster.members]
    for whole in sorted(sets, key=lambda index: len(clusters[index].members)):
        for part in clusters[whole].members:
            is_later = clusters[whole].mentions[-1].section > clusters[part].mentions[-1].section
            inherit(rows[part], rows[whole], is_later)
    table = absorb_restatements(_rows_under(None, _introduced_by(clusters), rows))
    table = [row for row in table if row.has_a_noun or _is_pinned_down(row.profile)]
    # "The mass", with nothing said of it, points at a lesion that is listed already.
    table = [row for row in table if _says_something(row.profile)] or table[:1]
    if loose:
        apply_loose(table, loose)
    summaries = (m.profile for cluster in clusters for m in cluster.mentions if m.section == IMPRESSION)
    apply_summaries(table, chain(summaries, (profile_of(template, plural=False) for template in loose)))
    read_satellites(table)
    if known_cancer:
        name_cancers(table, known_cancer)
    return list(map(as_lesion, table))


def _row(cluster: Cluster) -> Row:
    row = Row(profile := cluster.profile, [], [], cluster.mentions[0].section, has_a_noun=False)
    for mention in cluster.mentions:
        row.mentions.append(mention.template[:2])
        row.has_a_noun = row.has_a_noun or mention.kind in ("lesion", "diagnosis", "site")
        row.evidence += map(_offsets, mention.template.evidence)
    if profile.counted in _COUNTLESS or profile.count[1] is None and "confluent" in profile.traits:
        row.update(traits=profile.traits | {"throughout"})
    return row


def _introduced_by(clusters: list[Cluster]) -> dict[int | None, list[int]]:
    """Each cluster under the smallest set that introduces it, or under None.

    A set that comes before its members introduces them. One that comes after them only regroups them, and is left out.
    """
    kept = [index for index, cluster in enumerate(clusters) if not cluster.members or min(cluster.members) >= index]
    holders: dict[int, int] = {}
    for whole in sorted(kept, key=lambda index: -len(clusters[index].members)):
        holders |= dict.fromkeys(clusters[whole].members, whole)
    children: dict[int | None, list[int]] = {}
    for index in kept:
        children.setdefault(holders.get(index), []).append(index)
    return children


def _rows_under(whole: int | None, children: dict[int | None, list[int]], rows: list[Row]) -> list[Row]:
    table = []
    for index in children.get(whole, ()):
        members = _rows_under(index, children, rows)
        is_inner_sample = whole is not None and "sample" in rows[index].profile.traits  # "index lesions:"
        table += members if is_inner_sample and members else expand(rows[index], members)
    return table


def _is_pinned_down(profile: Profile) -> bool:
    """An "area" or "some" with no size, place or reading is more often a manner of speaking than a lesion."""
    is_measured = profile.sizes or profile.part_sizes or profile.counted == "stated"
    return bool(is_measured or profile.places or profile.verdict.strength)


def _says_something(profile: Profile) -> bool:
    is_described = profile.sizes or profile.part_sizes or profile.places or profile.traits - {"tumor"}
    return bool(is_described or profile.reading.strength or profile.counted or profile.names)
