"""Clusters of mentions, and the constraints on linking a further mention to one (Yim et al., section 8.1)."""

from typing import NamedTuple

from ...core.lexicon import Offsets
from ...sections import ADDENDUM, FINDINGS
from ..profiles import Profile, merge
from .agreement import places_agree, sizes_agree
from .mentions import Mention

EQUIV, SUBSETOF, SUPERSETOF = "EQUIV", "SUBSETOF", "SUPERSETOF"
Link = tuple[int, str]  # a cluster's index, and the new mention's relation to it

_AT_ODDS = (("benign", "malignant"), ("malignant", "benign"))


class Cluster(NamedTuple):
    mentions: tuple[Mention, ...]
    profile: Profile
    members: frozenset[int] = frozenset()  # indexes of the clusters within this one, at any depth
    claimed: int = 0  # the latest section in which it was mentioned, or a set that holds it was

    @property
    def offsets(self) -> tuple[Offsets, ...]:
        return tuple([mention.template[:2] for mention in self.mentions])


def allowed_relations(mention: Mention, cluster: Cluster) -> tuple[str, ...]:
    """Two names are two lesions, a single lesion has no members, and three lesions are not within two."""
    new, old = mention.profile, cluster.profile
    if new.names and old.names and new.names.isdisjoint(old.names) or _is_read_otherwise(mention, cluster):
        return ()
    if not new.is_set:
        return (SUBSETOF, EQUIV) if old.is_set else () if _is_another(mention, cluster) else (EQUIV,)
    if not old.is_set:
        return SUPERSETOF, EQUIV
    (least, most), (old_least, old_most) = new.count, old.count
    if most is not None and most < old_least and mention.rank == "other":  # "the other two" are never all three
        return (SUBSETOF,)
    if most is not None and most <= old_least:
        return (EQUIV,) if most == old_most else (EQUIV, SUBSETOF) if most == old_least else (SUBSETOF, EQUIV)
    return (EQUIV, SUPERSETOF) if old_most is not None and old_most <= least else (EQUIV, SUBSETOF, SUPERSETOF)


def _is_read_otherwise(mention: Mention, cluster: Cluster) -> bool:
    """A cyst is not the cancer, unless a size, "the lesion" or a later section's segment says that it is."""
    new, old = mention.profile, cluster.profile
    if (new.verdict.malignancy, old.verdict.malignancy) not in _AT_ODDS or mention.section == ADDENDUM:
        return False
    is_anaphor = mention.determiner == "definite" and not (new.sizes or new.places) and mention.kind != "diagnosis"
    is_restated = mention.section > cluster.mentions[-1].section and places_agree(new.concepts, old.concepts)[1] > 2
    return not (new.diameters & old.diameters or mention.kind == "rank" or is_anaphor or is_restated)


def _is_another(mention: Mention, cluster: Cluster) -> bool:
    """Whether a single lesion is told apart from another by its place, by "another", or by its size."""
    new, old, last = mention.profile, cluster.profile, cluster.mentions[-1]
    if mention.section != ADDENDUM and places_agree(new.concepts, old.concepts)[1] < -2:
        return True
    if mention.section == ADDENDUM and mention.rank in ("another", "next") and mention.determiner != "definite":
        return True
    if last.sentence == mention.sentence and "near" in (mention.governor, last.governor):  # a landmark of the other
        return True
    if mention.section != last.section:
        return False
    if mention.determiner == "definite":
        categories = {new.reading.category, old.reading.category} - {None}
        return len(categories) > 1 and sizes_agree(new, old)[1] < -1
    is_introduced = mention.determiner in ("indefinite", "bare") and last.section == FINDINGS
    return "another" in (mention.rank, mention.word) or is_introduced and sizes_agree(new, old)[1] < -1


def is_certain(mention: Mention, cluster: Cluster, relation: str) -> bool:
    """A name means one lesion throughout. What follows "Lesion 1:" is that lesion, and "Two lesions:" a member."""
    new, old, first = mention.profile, cluster.profile, cluster.mentions[0]
    if relation == EQUIV:
        is_labelled = first.is_heading and first.sentence == mention.sentence and mention.governor == "colon"
        return (
            bool(old.names)
            and (new.names == old.names or is_labelled and not old.is_set)
            or _is_predicate(mention, cluster)
        )
    is_listed = first.is_heading and first.sentence == mention.sentence
    is_picked = mention.word == "number" and not new.is_set and 0 <= mention.sentence - first.sentence <= 1
    return (
        relation == SUBSETOF
        and old.counted == "stated"
        and (is_listed or is_picked and not new.places and not new.sizes)
    )


def _is_predicate(mention: Mention, cluster: Cluster) -> bool:
    """As in "one is a 3 cm HCC"."""
    subject = cluster.mentions[-1]
    is_bare = subject.kind in ("rank", "number") and not (cluster.profile.is_set or cluster.profile.sizes)
    return (
        is_bare
        and subject.sentence == mention.sentence
        and (mention.governor, mention.determiner) == ("be", "indefinite")
    )


def apply_links(clusters: list[Cluster], mention: Mention, links: list[Link]) -> list[Cluster]:
    """The clusters after one more mention. Only the first EQUIV link counts."""
    clusters = clusters.copy()
    for own, relation in links:
        if relation == EQUIV:
            mentions, profile, members, _ = clusters[own]
            profile = merge(profile, mention.profile, mention.section, mentions[0].section == mention.section)
            clusters[own] = Cluster((*mentions, mention), profile, members, mention.section)
            break
    else:
        own = len(clusters)
        clusters.append(Cluster((mention,), mention.profile, claimed=mention.section))
    for index, relation in links:
        if relation != EQUIV:
            _nest(clusters, *((own, index) if relation == SUPERSETOF else (index, own)))
    if mention.section:
        for index in clusters[own].members:
            clusters[index] = Cluster(*clusters[index][:3], claimed=mention.section)
    return clusters


def _nest(clusters: list[Cluster], whole: int, part: int) -> None:
    if whole != part and whole not in clusters[part].members:
        added = clusters[part].members | {part}
        for index, cluster in enumerate(clusters):
            if index == whole or whole in cluster.members:
                clusters[index] = Cluster(cluster.mentions, cluster.profile, cluster.members | added, cluster.claimed)


def lesions_within(clusters: list[Cluster], members: frozenset[int] | set[int]) -> int:
    """The least number of lesions in some clusters, counting none twice."""
    outermost, total = members, 0
    for index in members:
        if inner := clusters[index].members:
            outermost = outermost - inner
    for index in outermost:
        total += clusters[index].profile.count[0]
    return total
