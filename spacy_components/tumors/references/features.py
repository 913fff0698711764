"""The features of Tables 6 and 7 of Yim et al., for one mention against each cluster. Numbers are binned."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from jellyfish import jaro_winkler_similarity

from ...core.linear import Feature
from ..profiles import Mention
from .agreement import counts_agree, places_agree, readings_agree, sizes_agree, traits_agree
from .clusters import Cluster, lesions_within

NEAREST = 25  # clusters that a mention is compared with; keeps long reports near linear


def mention_features(mention: Mention, number: int, mentions: list[Mention]) -> list[Feature]:
    """Static features: the same against every cluster."""
    profile = mention.profile
    return [
        ("word", mention.word), ("kind", mention.kind), ("summaryOf", mention.determiner), ("rank", mention.rank),
        ("kind determiner rank", mention.kind, mention.determiner, mention.rank), ("header", mention.is_heading), ("opens", mention.opens),
        ("malignancy", profile.reading.malignancy), ("numOfMeas", min(len(profile.sizes), 3)), ("counted", bool(profile.counted)),
        ("sized placed", mention.determiner, bool(profile.sizes), bool(profile.places)),
        ("nthTemplate", min(number, 4)), ("totalNumOfTemp", min(len(mentions) // 3, 4)),
        ("totalNumOfImpTemp", min(sum(m.section > 0 for m in mentions[-5:]), 4)), ("new", "new" in profile.traits), ("section", mention.section),
    ]  # fmt: skip


def nearby(mention: Mention, clusters: list[Cluster]) -> list[int]:
    """The clusters worth comparing: the latest, and any with the mention's name or size."""
    new, far = mention.profile, max(len(clusters) - NEAREST, 0)
    alike = [
        i for i in range(far) if new.names & clusters[i].profile.names or new.diameters & clusters[i].profile.diameters
    ]
    return [*range(min(far, 3)), *[i for i in alike if i >= 3][-NEAREST:], *range(far, len(clusters))]


def pair_features(mention: Mention, clusters: list[Cluster], indexes: Iterable[int]) -> dict[int, list[Feature]]:
    """Agreement, position and relative features against some clusters."""
    new = mention.profile
    features, fits, verdict = {}, {}, new.verdict
    given = {member: c.profile.reading for c in clusters if c.profile.reading.strength for member in c.members}
    for index in indexes:
        old = clusters[index].profile
        names = (
            ("name: same", 5) if new.names & old.names else ("name: only new", 0) if new.names else ("name: none", 0)
        )
        verdicts = (sizes_agree(new, old), places_agree(new.concepts, old.concepts), readings_agree(verdict, old.verdict if old.verdict.strength else given.get(index, old.reading)),
                    *traits_agree(new.traits, old.traits), counts_agree(new.count, old.count), names)  # fmt: skip
        said, points = zip(*verdicts, strict=True)
        fits[index] = sum(points), min(points) < -1
        features[index] = [
            *said,
            ("fit", max(min(sum(points), 6), -4)),
            ("clash", min(points) < -1),
            (
                "described fit",
                mention.determiner,
                bool(new.sizes or new.places or verdict.strength),
                max(min(sum(points), 2), -1),
            ),
            *["fits" if sum(points) > 0 else "misfits"] * abs(sum(points)),
        ]
    _add_relative(mention, clusters, features, fits)
    return features


def _add_relative(
    mention: Mention, clusters: list[Cluster], features: dict[int, list[Feature]], fits: dict[int, tuple[int, bool]]
) -> None:
    new = mention.profile
    by_recency = sorted(
        features,
        key=lambda index: (-clusters[index].mentions[-1].section, -clusters[index].mentions[-1].template.start),
    )
    is_free = {index: not mention.section or clusters[index].claimed != mention.section for index in features}
    fitting = [index for index in by_recency if not fits[index][1]]
    free = [index for index in fitting if is_free[index] and not clusters[index].members]
    rivals = {
        is_set: sorted(
            (fits[i][0] + is_free[i] for i in features if clusters[i].profile.is_set == is_set), reverse=True
        )
        for is_set in (False, True)
    }
    same_class = [
        i for i in features if new.reading.strength and clusters[i].profile.reading.malignancy == new.reading.malignancy
    ]
    same_size = [i for i in features if new.diameters & clusters[i].profile.diameters]
    sized = [i for i in fitting if clusters[i].profile.diameters and not clusters[i].profile.is_set]
    by_size = sorted(sized, key=lambda index: max(clusters[index].profile.diameters))
    free_count = lesions_within(clusters, set(free))
    room = (
        "open"
        if new.count[1] is None
        else "exact"
        if free_count == new.count[0]
        else "more"
        if free_count > new.count[0]
        else "fewer"
    )
    inner = {index for cluster in clusters for index in cluster.members}
    for recency, index in enumerate(by_recency):
        cluster, row = clusters[index], features[index]
        old, last = cluster.profile, cluster.mentions[-1]
        ranking, own = rivals[old.is_set], fits[index][0] + is_free[index]
        lead = "only" if len(ranking) == 1 else str(max(min(own - ranking[own == ranking[0]], 2), -2))
        distance = min(mention.sentence - last.sentence, 4) if last.section == mention.section else "far"
        size_rank = "largest" if by_size[-1:] == [index] else "smallest" if by_size[:1] == [index] else ""
        row += [
            ("nextBestSim", lead), ("lead clash free", lead, fits[index][1], is_free[index]), ("closestTempDist", distance),
            ("recency", min(recency, 2), mention.determiner), ("numOfCand", min(len(features), 4)), ("numOfTempInCluster", min(len(cluster.mentions), 3)),
            ("fitting", min(len(fitting), 3) if not fits[index][1] else 0, mention.determiner), ("free", min(len(free), 3) if index in free else 0),
            ("room", room, index in free), ("isSuperset", bool(cluster.members)), ("isMember", index in inner), ("malignancyOfCandCluster", old.reading.malignancy),
            ("onlySameMal", same_class == [index]), ("onlySameMeas", same_size == [index]), ("rank rank size_rank", mention.rank, size_rank),
            ("rank after", mention.rank, last.rank), ("UMLS", last.word == mention.word, mention.determiner), ("reading", new.reading.diagnosis, _look(old.traits)),
            ("governor", mention.governor, mention.determiner, distance == 0), ("bare recency", not (new.sizes or new.places), mention.determiner, min(recency, 2)),
            ("word recency", mention.word if mention.kind == "rank" else "", min(recency, 2)),
            ("numbers", new.is_set, old.is_set, mention.kind),
        ]  # fmt: skip
        if old.is_set:
            row += _set_features(mention, clusters, cluster, distance)


def _look(traits: frozenset[str]) -> str:
    return (
        "cystic"
        if "cystic" in traits
        else "enhancing"
        if "enhancing" in traits
        else "not enhancing"
        if "not enhancing" in traits
        else ""
    )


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


def similarity_features(mention: Mention, cluster: Cluster) -> list[Feature]:
    """Table 7's vector, each dimension the best over the cluster's mentions, and its norm."""
    vector = [max(column) for column in zip(*(_similarity(mention, other) for other in cluster.mentions), strict=True)]
    norm = sum(value * value for value in vector) ** 0.5
    return [("sim", round(norm * 3)), *(("simvec ", axis, round(value * 4)) for axis, value in enumerate(vector))]


def _similarity(a: Mention, b: Mention) -> tuple[float, ...]:
    new, old, words, others = a.profile, b.profile, set(a.words), set(b.words)
    matching = sum(any(abs(x - y) <= 1 for y in old.diameters) for x in new.diameters)
    anatomy = sum(_jaro_winkler(x, y) for x in new.concepts for y in old.concepts)
    sizes = len(new.diameters), len(old.diameters)
    return (
        len(words & others) / len(words | others), _jaro_winkler(a.word, b.word), abs(sizes[0] - sizes[1]) / max(*sizes, 1),
        abs(new.count[0] - old.count[0]) / max(new.count[0], old.count[0]), matching / max(sizes[0], 1), matching / max(sizes[1], 1),
        min(anatomy / max(len(new.concepts), 1), 1), min(anatomy / max(len(old.concepts), 1), 1), new.reading.malignancy == old.reading.malignancy,
    )  # fmt: skip


_jaro_winkler = lru_cache(8192)(jaro_winkler_similarity)


def ngram_features(mention: Mention, cluster: Cluster) -> list[Feature]:
    """The paper's baseline: 1- to 3-grams of both sentences, and those that they share."""
    own, other = _ngrams(tuple(mention.words)), _ngrams(tuple(cluster.mentions[-1].words))
    return [*(f"own:{g}" for g in own), *(f"other:{g}" for g in other), *(f"both:{g}" for g in own & other)]


@lru_cache(256)
def _ngrams(words: tuple[str, ...]) -> set[str]:
    return {" ".join(words[start : start + n]) for n in (1, 2, 3) for start in range(len(words) - n + 1)}
