"""From scored links to clusters: our best consistent set of links, and the paper's greedy merging."""

from collections.abc import Callable
from operator import itemgetter

from .clusters import EQUIV, SUBSETOF, SUPERSETOF, Cluster, Link, apply_links, lesions_within
from .mentions import Mention

Scores = dict[Link, float]
Scorer = Callable[[int, list[Cluster]], Scores]

BEAM = 3
CLOSE = 0.2  # a reading of the report whose score is within this of the best is a close call
_total = itemgetter(0)


def best_readings(mentions: list[Mention], scorer: Scorer) -> list[list[Cluster]]:
    """Beam search over consistent sets of links. The best comes first, then any close calls."""
    beam: list[tuple[float, list[Cluster]]] = [(0.0, [])]
    for number, mention in enumerate(mentions):
        options = []
        for total, clusters in beam:
            for gain, links in _consistent_choices(mention, clusters, scorer(number, clusters)):
                options.append((total + gain, clusters, links))
        options.sort(key=_total, reverse=True)
        beam = []
        for total, clusters, links in options[:BEAM]:
            if total >= options[0][0] - CLOSE:
                beam.append((total, apply_links(clusters, mention, links)))
    return [clusters for _, clusters in beam]


def _consistent_choices(mention: Mention, clusters: list[Cluster], scores: Scores) -> list[tuple[float, list[Link]]]:
    """A mention is one known lesion or set, or else a new one with its sets and members."""
    choices, is_nested = [], False
    for link, score in scores.items():
        if link[1] != EQUIV:
            is_nested = is_nested or score > 0
        elif score > -CLOSE:
            choices.append((score, [link]))
    links = _nesting(mention, clusters, scores) if is_nested else []
    return [*choices, (max(map(scores.__getitem__, links)) if links else 0.0, links)]


def _nesting(mention: Mention, clusters: list[Cluster], scores: Scores) -> list[Link]:
    """The links of a new cluster to its members, and to the sets that have room for it."""
    members = _members(mention, clusters, scores) if mention.profile.is_set else []
    inner = {index for member in members for index in (member, *clusters[member].members)}
    holders = [index for (index, relation), score in scores.items() if relation == SUBSETOF and score > 0]
    sets = [index for index in holders if index not in inner and _has_room(mention, clusters, index, members)]
    return [(member, SUPERSETOF) for member in members] + [(index, SUBSETOF) for index in sets]


def _members(mention: Mention, clusters: list[Cluster], scores: Scores) -> list[int]:
    """The best members that fit a set's count. Once it has one, a stated count is filled from near misses."""
    least, most = mention.profile.count
    ranked = sorted(
        ((score, index) for (index, relation), score in scores.items() if relation == SUPERSETOF), reverse=True
    )
    chosen: set[int] = set()
    for score, index in ranked:
        wanted = score > 0 or score > -0.8 and bool(chosen) and lesions_within(clusters, chosen) < least
        if wanted and (most is None or lesions_within(clusters, chosen | {index}) <= most):
            chosen.add(index)
    return sorted(chosen)


def _has_room(mention: Mention, clusters: list[Cluster], index: int, members: list[int]) -> bool:
    most = clusters[index].profile.count[1]
    held = lesions_within(clusters, clusters[index].members - set(members))
    return most is None or held + mention.profile.count[0] <= most


def greedy_reading(mentions: list[Mention], scorer: Scorer) -> list[Cluster]:
    """Section 4.1: classify against each cluster on its own, take every link, and merge what forms a cycle."""
    import networkx as nx

    graph = nx.DiGraph()  # over mentions; an edge runs from a set to a member, and both ways for EQUIV
    clusters: list[Cluster] = []
    groups: list[list[int]] = []
    for number in range(len(mentions)):
        graph.add_node(number)
        ranked = sorted(scorer(number, clusters).items(), key=lambda item: item[1])
        for index, relation in {index: relation for (index, relation), score in ranked if score > 0}.items():
            if relation != SUBSETOF:
                graph.add_edge(number, groups[index][0])
            if relation != SUPERSETOF:
                graph.add_edge(groups[index][0], number)
        groups = sorted(map(sorted, nx.strongly_connected_components(graph)))
        place = {member: index for index, group in enumerate(groups) for member in group}
        clusters = build_clusters(mentions, groups, [(place[a], place[b]) for a, b in graph.edges])
    return clusters


def replay(
    mentions: list[Mention], cluster_of: dict[int, int], within: set[tuple[int, int]]
) -> list[tuple[list[Cluster], list[Link]]]:
    """For each mention, the clusters before it and its links to them, given the finished references."""
    steps: list[tuple[list[Cluster], list[Link]]] = []
    clusters: list[Cluster] = []
    known: list[int] = []
    for number, mention in enumerate(mentions):
        own = cluster_of[number]
        links = [(index, relation) for index, other in enumerate(known) if (relation := _relation(own, other, within))]
        steps.append((clusters, links))
        clusters = apply_links(clusters, mention, links)
        known += [] if own in known else [own]
    return [*steps, (clusters, [])]


def _relation(own: int, other: int, within: set[tuple[int, int]]) -> str | None:
    if own == other:
        return EQUIV
    return SUBSETOF if (other, own) in within else SUPERSETOF if (own, other) in within else None


def build_clusters(mentions: list[Mention], groups: list[list[int]], within: list[tuple[int, int]]) -> list[Cluster]:
    cluster_of = {number: index for index, group in enumerate(groups) for number in group}
    return replay(mentions[: len(cluster_of)], cluster_of, set(within))[-1][0]
