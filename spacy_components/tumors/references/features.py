"""The features of Table 6 of Yim et al., for one mention against each cluster. Numbers are binned."""

from bisect import insort
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...core.linear import Feature
from ..malignancy import Reading
from ..profiles import Profile
from .agreement import Verdict, counts_agree, places_agree, readings_agree, sizes_agree, traits_agree
from .clusters import Cluster, lesions_within
from .mentions import Mention

NEAREST = 25  # clusters that a mention is compared with; keeps long reports near linear


def mention_features(mention: Mention, number: int, mentions: list[Mention]) -> list[Feature]:
    """Static features: the same against every cluster."""
    profile = mention.profile
    return [
        ("word", mention.word),
        ("kind", mention.kind),
        ("summaryOf", mention.determiner),
        ("rank", mention.rank),
        ("kind determiner rank", mention.kind, mention.determiner, mention.rank),
        ("header", mention.is_heading),
        ("opens", mention.opens),
        ("malignancy", profile.reading.malignancy),
        ("numOfMeas", min(len(profile.sizes), 3)),
        ("counted", bool(profile.counted)),
        ("sized placed", mention.determiner, bool(profile.sizes), bool(profile.places)),
        ("nthTemplate", min(number, 4)),
        ("totalNumOfTemp", min(len(mentions) // 3, 4)),
        ("totalNumOfImpTemp", len([m for m in mentions[-4:] if m.section])),
        ("new", "new" in profile.traits),
        ("section", mention.section),
    ]


def nearby(mention: Mention, clusters: list[Cluster]) -> list[int]:
    """The clusters worth comparing: the latest, and any with the mention's name or size."""
    if len(clusters) <= NEAREST:
        return list(range(len(clusters)))
    new, far = mention.profile, len(clusters) - NEAREST
    alike = [
        i for i in range(far) if new.names & clusters[i].profile.names or new.diameters & clusters[i].profile.diameters
    ]
    return [*range(min(far, 3)), *[i for i in alike if i >= 3][-NEAREST:], *range(far, len(clusters))]


@dataclass(slots=True)
class _Candidate:
    """A cluster, and how well a mention agrees with it."""

    index: int
    cluster: Cluster
    features: list[Feature]
    fit: int
    clashes: bool
    is_free: bool  # not yet mentioned in this section


def pair_features(mention: Mention, clusters: list[Cluster], indexes: Iterable[int]) -> dict[int, list[Feature]]:
    """Agreement, position and relative features against some clusters."""
    new, candidates = mention.profile, []
    is_described = bool(new.sizes or new.places or new.verdict.strength)
    given = {member: c.profile.reading for c in clusters for member in c.members if c.profile.reading.strength}
    for index in indexes:
        cluster = clusters[index]
        old = cluster.profile
        reading = old.verdict if old.verdict.strength else given.get(index, old.reading)
        features, fit, clashes = _agreement(mention.determiner, is_described, *_verdicts(new, old, reading))
        is_free = not mention.section or cluster.claimed != mention.section
        candidates.append(_Candidate(index, cluster, features.copy(), fit, clashes, is_free))
    _add_relative(mention, clusters, sorted(candidates, key=_last_mentioned, reverse=True))
    return {candidate.index: candidate.features for candidate in candidates}


def _verdicts(new: Profile, old: Profile, reading: Reading) -> tuple[Verdict, ...]:
    return (
        sizes_agree(new, old),
        places_agree(new.concepts, old.concepts),
        readings_agree(new.verdict, reading),
        *traits_agree(new.traits, old.traits),
        counts_agree(new.count, old.count),
        ("name: same", 5) if new.names & old.names else ("name: only new", 0) if new.names else ("name: none", 0),
    )


@lru_cache(8192)
def _agreement(determiner: str, is_described: bool, *verdicts: Verdict) -> tuple[list[Feature], int, bool]:
    """The features, the sum of the points, and whether any verdict is strongly against."""
    said, points = zip(*verdicts, strict=True)
    fit, clashes = sum(points), min(points) < -1
    features: list[Feature] = [
        *said,
        ("fit", _clip(fit, -4, 6)),
        ("clash", clashes),
        ("described fit", determiner, is_described, _clip(fit, -1, 2)),
        *["fits" if fit > 0 else "misfits"] * abs(fit),
    ]
    return features, fit, clashes


def _clip(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


def _last_mentioned(candidate: _Candidate) -> tuple[int, int]:
    last = candidate.cluster.mentions[-1]
    return last.section, last.template.start


class _Rivals:
    """How the candidates stand among each other. Clusters are given by index."""

    def __init__(self, new: Profile, candidates: list[_Candidate]) -> None:
        self.scores: tuple[list[int], list[int]] = [], []  # of single lesions and of sets, the best last
        self.same_class: list[int] = []
        self.same_size: list[int] = []
        self.free: set[int] = set()
        self.fitting = 0
        sized: list[tuple[float, int, int]] = []
        for candidate in candidates:
            index, old = candidate.index, candidate.cluster.profile
            insort(self.scores[old.is_set], candidate.fit + candidate.is_free)
            if new.reading.strength and old.reading.malignancy == new.reading.malignancy:
                self.same_class.append(index)
            if new.diameters & old.diameters:
                self.same_size.append(index)
            if not candidate.clashes:
                self.fitting += 1
                if candidate.is_free and not candidate.cluster.members:
                    self.free.add(index)
                if old.diameters and not old.is_set:
                    sized.append((max(old.diameters), len(sized), index))
        self.size_ranks = {min(sized)[-1]: "smallest", max(sized)[-1]: "largest"} if sized else {}

    def lead(self, candidate: _Candidate) -> int | str:
        """How far a candidate is ahead of the best other one of its number."""
        scores, own = self.scores[candidate.cluster.profile.is_set], candidate.fit + candidate.is_free
        if len(scores) == 1:
            return "only"
        return _clip(own - scores[-2 if own == scores[-1] else -1], -2, 2)


def _add_relative(mention: Mention, clusters: list[Cluster], latest_first: list[_Candidate]) -> None:
    new, determiner = mention.profile, mention.determiner
    rivals = _Rivals(new, latest_first)
    spare = lesions_within(clusters, rivals.free) - new.count[0]
    room = "open" if new.count[1] is None else "more" if spare > 0 else "fewer" if spare else "exact"
    inner = {index for cluster in clusters for index in cluster.members}
    total, fitting, free = min(len(latest_first), 4), min(rivals.fitting, 3), min(len(rivals.free), 3)
    for place, candidate in enumerate(latest_first):
        index, cluster, recency = candidate.index, candidate.cluster, min(place, 2)
        old, last, lead = cluster.profile, cluster.mentions[-1], rivals.lead(candidate)
        distance: int | str = min(mention.sentence - last.sentence, 4) if last.section == mention.section else "far"
        candidate.features += [
            ("nextBestSim", lead),
            ("lead clash free", lead, candidate.clashes, candidate.is_free),
            ("closestTempDist", distance),
            ("recency", recency, determiner),
            ("numOfCand", total),
            ("numOfTempInCluster", min(len(cluster.mentions), 3)),
            ("fitting", 0 if candidate.clashes else fitting, determiner),
            ("free", free if index in rivals.free else 0),
            ("room", room, index in rivals.free),
            ("isSuperset", bool(cluster.members)),
            ("isMember", index in inner),
            ("malignancyOfCandCluster", old.reading.malignancy),
            ("onlySameMal", rivals.same_class == [index]),
            ("onlySameMeas", rivals.same_size == [index]),
            ("rank rank size_rank", mention.rank, rivals.size_ranks.get(index, "")),
            ("rank after", mention.rank, last.rank),
            ("UMLS", last.word == mention.word, determiner),
            ("reading", new.reading.diagnosis, _look(old.traits)),
            ("governor", mention.governor, determiner, distance == 0),
            ("bare recency", not (new.sizes or new.places), determiner, recency),
            ("word recency", mention.word if mention.kind == "rank" else "", recency),
            ("numbers", new.is_set, old.is_set, mention.kind),
        ]
        if old.is_set:
            candidate.features += _set_features(mention, clusters, cluster, distance)


@lru_cache(4096)
def _look(traits: frozenset[str]) -> str:
    for look in ("cystic", "enhancing", "not enhancing"):
        if look in traits:
            return look
    return ""


def _set_features(
    mention: Mention, clusters: list[Cluster], cluster: Cluster, distance: int | str
) -> Iterator[Feature]:
    old, first = cluster.profile, cluster.mentions[0]
    held = lesions_within(clusters, cluster.members)
    state = "open" if old.count[1] is None else "full" if held >= old.count[1] else "has room"
    described = bool(old.sizes) + bool(old.places)
    listing = bool(cluster.members) and max(cluster.members) == len(clusters) - 1
    yield ("set held", state, min(held, 2))
    yield ("set", state, mention.determiner, mention.rank)
    yield ("set described", state, described)
    yield ("set distance listing", state, distance, listing)
    yield ("Underheading", first.is_heading, mention.opens)
    yield ("set counted listing", bool(old.counted), listing, mention.opens)
    is_after_colon = first.is_heading and first.sentence == mention.sentence
    yield ("listed after a colon", is_after_colon, state)
    if listing:
        sibling = clusters[-1].mentions[0]
        yield (
            "like sibling",
            sibling.opens == mention.opens,
            sibling.kind == mention.kind,
            sibling.profile.reading.malignancy == mention.profile.reading.malignancy,
        )
