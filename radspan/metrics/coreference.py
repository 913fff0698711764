"""MUC, B³ and CEAF as the CoNLL reference scorer defines them (Pradhan et al. 2014), and particularization links."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment

Clusters = Sequence[Sequence[Hashable]]
Offsets = tuple[int, int]
Figures = dict[str, float]

AVERAGED = ("muc", "b_cubed", "ceaf_e")


class Tally(NamedTuple):
    """Recall is `recalled / wanted` and precision `right / given`. A corpus is scored on its reports' sums."""

    recalled: float = 0
    wanted: float = 0
    right: float = 0
    given: float = 0


def pooled(tallies: Iterable[Tally]) -> Figures:
    total = Tally(*map(sum, zip(*tallies, strict=True)))
    precision, recall = total.right / (total.given or 1), total.recalled / (total.wanted or 1)
    return {"precision": precision, "recall": recall, "f1": 2 * precision * recall / (precision + recall or 1)}


def best_matching(weights: Mapping[tuple[int, int], float]) -> float:
    """The greatest total weight of pairs that use no row or column twice."""
    if not weights:
        return 0.0
    rows, columns = np.array(list(weights)).T
    matrix = np.zeros((rows.max() + 1, columns.max() + 1))
    matrix[rows, columns] = list(weights.values())
    return float(matrix[linear_sum_assignment(matrix, maximize=True)].sum())


def cluster_tallies(key: Clusters, response: Clusters) -> dict[str, Tally]:
    """All four metrics follow from how many mentions each pair of clusters shares."""
    home = {mention: index for index, cluster in enumerate(key) for mention in cluster}
    shared = Counter((home[m], index) for index, cluster in enumerate(response) for m in cluster if m in home)
    wanted, given = sum(map(len, key)), sum(map(len, response))
    links = shared.total() - len(shared)
    recalled = sum(n * n / len(key[k]) for (k, _), n in shared.items())
    right = sum(n * n / len(response[r]) for (_, r), n in shared.items())
    mentions = best_matching(shared)
    entities = best_matching({(k, r): 2 * n / (len(key[k]) + len(response[r])) for (k, r), n in shared.items()})
    return {
        "mentions": Tally(shared.total(), wanted, shared.total(), given),
        "muc": Tally(links, wanted - len(key), links, given - len(response)),
        "b_cubed": Tally(recalled, wanted, right, given),
        "ceaf_m": Tally(mentions, wanted, mentions, given),
        "ceaf_e": Tally(entities, len(key), entities, len(response)),
    }


def align(key: Sequence[Sequence[Offsets]], response: Sequence[Sequence[Offsets]]) -> Clusters:
    """The response, with each mention renamed for the first mention of the key that it overlaps and is not taken."""
    free = dict.fromkeys(sorted((start, end) for cluster in key for start, end in cluster))

    def rename(start: int, end: int) -> Hashable:
        if taken := next((other for other in free if max(start, other[0]) < min(end, other[1])), None):
            del free[taken]
        return taken or ("spurious", start, end)

    return [[rename(*mention) for mention in cluster] for cluster in response]


def particularization_links(clusters: Clusters, pairs: Iterable[Sequence[int]]) -> set[tuple[Hashable, Hashable]]:
    """Every mention of a set, with every mention of its members at any depth."""
    within = nx.transitive_closure(nx.DiGraph([tuple(pair) for pair in pairs])).edges
    return {(a, b) for whole, part in within for a in clusters[whole] for b in clusters[part]}


def reference_tallies(gold: Mapping[str, Any], got: Mapping[str, Any]) -> dict[str, Tally]:
    key = [[(start, end) for start, end in cluster] for cluster in gold["clusters"]]
    response = align(key, got["clusters"])
    wanted = particularization_links(key, gold["particularizations"])
    given = particularization_links(response, got["particularizations"])
    hits = len(wanted & given)
    tallies = cluster_tallies([c for c in key if c], [c for c in response if c])
    return tallies | {"particularization": Tally(hits, len(wanted), hits, len(given))}


def score_references(pairs: Iterable[tuple[Mapping[str, Any], Mapping[str, Any]]]) -> dict[str, Figures]:
    """Each pair is a report's labels and its prediction, with `clusters` and `particularizations`."""
    reports = [reference_tallies(gold, got) for gold, got in pairs]
    if not reports:
        return {}
    scores = {name: pooled(report[name] for report in reports) for name in reports[0]}
    return scores | {"coreference": {"f1": sum(scores[name]["f1"] for name in AVERAGED) / len(AVERAGED)}}
