"""Clusters of mentions, and the constraints on linking a further mention to one (Yim et al., section 8.1)."""

from typing import NamedTuple

from ..profiles import Mention, Profile, merge
from .agreement import places_agree, sizes_agree

EQUIV, SUBSETOF, SUPERSETOF = "EQUIV", "SUBSETOF", "SUPERSETOF"
Link = tuple[int, str]  # a cluster's index, and the new mention's relation to it


class Cluster(NamedTuple):
    mentions: tuple[Mention, ...]
    profile: Profile
    members: frozenset[int] = frozenset()  # indexes of the clusters within this one, at any depth
    claimed: int = 0  # the latest section in which it was mentioned, or a set that holds it was


def allowed_relations(mention: Mention, cluster: Cluster) -> tuple[str, ...]:
    """ "Lesion 1" is never "Lesion 2" or in two lobes, a single lesion has no members, and three lesions are not within two."""
    new, old = mention.profile, cluster.profile
    if new.names and old.names and new.names.isdisjoint(old.names):
        return ()
    is_opposed = {new.verdict.malignancy, old.verdict.malignancy} == {"benign", "malignant"}
    if is_opposed and mention.section < 2 and not (new.diameters & old.diameters or mention.kind == "rank"):
        is_anaphor = mention.determiner == "definite" and not (new.sizes or new.places) and mention.kind != "diagnosis"
        if not (
            is_anaphor
            or mention.section > cluster.mentions[-1].section
            and places_agree(new.concepts, old.concepts)[1] > 2
        ):
            return ()
    if not old.is_set:
        is_elsewhere = mention.section < 2 and places_agree(new.concepts, old.concepts)[1] < -2
        is_introduced = (
            mention.determiner in ("indefinite", "bare") and mention.section == cluster.mentions[-1].section == 0
        )
        is_elsewhere |= (
            "another" in (mention.rank, mention.word)
            and mention.section == cluster.mentions[-1].section
            and mention.determiner != "definite"
        )
        is_elsewhere |= is_introduced and sizes_agree(new, old)[1] < -1
        return () if is_elsewhere and not new.is_set else (SUPERSETOF, EQUIV) if new.is_set else (EQUIV,)
    if not new.is_set:
        return SUBSETOF, EQUIV
    if new.count[1] is not None and new.count[1] <= old.count[0]:
        return (
            (EQUIV,)
            if old.count[1] == new.count[1]
            else (EQUIV, SUBSETOF)
            if new.count[1] == old.count[0]
            else (SUBSETOF, EQUIV)
        )
    return (
        (EQUIV, SUPERSETOF)
        if old.count[1] is not None and old.count[1] <= new.count[0]
        else (EQUIV, SUBSETOF, SUPERSETOF)
    )


def is_certain(mention: Mention, cluster: Cluster, relation: str) -> bool:
    """ "Lesion 1" is "Lesion 1" again, and what follows "Two lesions:" in the same sentence is among them."""
    new, old, first = mention.profile, cluster.profile, cluster.mentions[0]
    if relation == EQUIV:
        return bool(new.names) and new.names == old.names
    return relation == SUBSETOF and first.is_heading and first.sentence == mention.sentence and old.counted == "stated"


def apply_links(clusters: list[Cluster], mention: Mention, links: list[Link]) -> list[Cluster]:
    """The clusters after one more mention. Only the first EQUIV link counts."""
    clusters = clusters.copy()
    own = next((index for index, relation in links if relation == EQUIV), len(clusters))
    if own == len(clusters):
        clusters.append(Cluster((mention,), mention.profile))
    else:
        mentions, profile, members, _ = clusters[own]
        profile = merge(profile, mention.profile, mention.section, mentions[0].section == mention.section)
        clusters[own] = Cluster((*mentions, mention), profile, members)
    for index, relation in links:
        if relation != EQUIV:
            _nest(clusters, *((own, index) if relation == SUPERSETOF else (index, own)))
    if mention.section:
        for index in (own, *clusters[own].members):
            clusters[index] = clusters[index]._replace(claimed=mention.section)
    return clusters


def _nest(clusters: list[Cluster], whole: int, part: int) -> None:
    if whole != part and whole not in clusters[part].members:
        added = clusters[part].members | {part}
        for index, cluster in enumerate(clusters):
            if index == whole or whole in cluster.members:
                clusters[index] = cluster._replace(members=cluster.members | added)


def lesions_within(clusters: list[Cluster], members: frozenset[int] | set[int]) -> int:
    """The least number of lesions in some clusters, counting none twice."""
    inner = {index for member in members for index in clusters[member].members}
    return sum(clusters[index].profile.count[0] for index in members if index not in inner)
