"""The reference resolver (Yim et al., section 4): a linear SVM scores each relation of a mention to each cluster."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ...core import linear
from ...core.batching import Batched
from ...core.lexicon import Offsets
from ...core.saving import SavedAsJson, shipped_state
from ...core.store import Slot
from .clusters import EQUIV, SUBSETOF, SUPERSETOF, Cluster, Link, allowed_relations, is_certain
from .decoding import Scores, best_readings, greedy_reading, replay
from .features import mention_features, nearby, pair_features
from .mentions import Mention, find_mentions
from .similarity import ngram_features, similarity_features

CERTAIN = 2.0  # twice the SVM's margin

_SECTIONS = ("within", "across")


class References(NamedTuple):
    """`particularizations` holds (set, member) pairs of indexes into `clusters`, members of members included."""

    clusters: list[list[Offsets]]
    particularizations: list[tuple[int, int]]


def _as_references(clusters: list[Cluster]) -> References:
    offsets = [sorted(cluster.offsets) for cluster in clusters]
    return References(offsets, [(whole, part) for whole, c in enumerate(clusters) for part in sorted(c.members)])


def follow(mentions: list[Mention], references: References) -> list[tuple[list[Cluster], list[Link]]]:
    """Replay given references over the mentions that they overlap. The last step holds the finished clusters."""
    spans = [(start, end, index) for index, cluster in enumerate(references.clusters) for start, end in cluster]
    exact = {span[:2]: span[2] for span in spans}
    cluster_of = {}
    for number, mention in enumerate(mentions):
        start, end = mention.template[:2]
        overlapping = (index for first, stop, index in spans if first < end and start < stop)
        cluster_of[number] = exact[start, end] if (start, end) in exact else next(overlapping, -1 - number)
    within = set(references.particularizations)
    while wider := {(a, d) for a, b in within for c, d in within if b == c} - within:
        within |= wider
    return replay(mentions, cluster_of, within)


class Resolver(Batched, SavedAsJson):
    """`tables` has a table for each relation and pair of sections, such as "EQUIV across"."""

    def __init__(self, decoder: str = "consistent", features: Iterable[str] = ("tables",)) -> None:
        if decoder not in ("consistent", "greedy", "none"):
            raise ValueError(f"The decoder is 'consistent', 'greedy' or 'none', not '{decoder}'.")
        self.decoder, self.features = decoder, list(features)
        self.tables: dict[str, linear.Scorer] = {}  # the shipped ones, until trained or loaded

    def __call__(self, doc: Doc) -> Doc:
        found = self.resolve(find_mentions(doc))
        REFERENCES.set(doc, references := _as_references(found[0]))
        READINGS.set(doc, (references, found))
        return doc

    def resolve(self, mentions: list[Mention]) -> list[list[Cluster]]:
        """The best clusters, then those of any close call."""
        if not self.tables:
            self.set_state(shipped_state("references"))

        scorer = partial(self._scores, mentions)
        return [greedy_reading(mentions, scorer)] if self.decoder == "greedy" else best_readings(mentions, scorer)

    def _scores(self, mentions: list[Mention], number: int, clusters: list[Cluster]) -> Scores:
        mention = mentions[number]
        links = self._links(mention, clusters) if clusters and self.decoder != "none" else []
        static = self._static(mentions, number) if links else []
        scores: Scores = {}
        bases: dict[str, float] = {}  # what the static features give in each table
        for link, table, row in links:
            if is_certain(mention, clusters[link[0]], link[1]):
                scores[link] = CERTAIN
                continue
            if table not in bases:
                bases[table] = self.tables[table].score(static)
            scores[link] = bases[table] + self.tables[table].score(row)
        return scores

    def _static(self, mentions: list[Mention], number: int) -> list[linear.Feature]:
        return ["bias", *(mention_features(mentions[number], number, mentions) if "tables" in self.features else ())]

    def _links(self, mention: Mention, clusters: list[Cluster]) -> list[tuple[Link, str, list[linear.Feature]]]:
        """Each link that a mention may have, with the name of its table and the features of the pair."""
        allowed = {i: found for i in nearby(mention, clusters) if (found := allowed_relations(mention, clusters[i]))}
        rows = pair_features(mention, clusters, allowed) if allowed and "tables" in self.features else {}
        links = []
        for index, relations in allowed.items():
            cluster, row = clusters[index], rows.get(index, [])
            if "similarity" in self.features:
                row += similarity_features(mention, cluster)
            if "ngrams" in self.features:
                row += ngram_features(mention, cluster)
            sections = _SECTIONS[mention.section > cluster.mentions[0].section]
            for relation in relations:
                links.append(((index, relation), f"{relation} {sections}", row))
        return links

    def fit(self, examples: Iterable[tuple[Doc, References]], cost: float = 0.003) -> None:
        """Learn from documents that have templates, each with its true references."""
        preferences: list[tuple[list[str], list[str]]] = []
        for doc, references in examples:
            mentions = find_mentions(doc)
            for number, (clusters, links) in enumerate(follow(mentions, references)[:-1]):
                # A feature's weight is the sum of a shared one, the relation's, and the relation's in these sections.
                static, rows = self._static(mentions, number), {}
                for link, table, row in self._links(mentions[number], clusters):
                    names = map(linear.name_of, row + static)
                    rows[link] = [f"{scope}|{name}" for name in names for scope in ("", link[1], table)]
                if self.decoder == "greedy":  # it takes every link above zero, so each is classified alone
                    preferences += [(row, []) if link in links else ([], row) for link, row in rows.items()]
                else:
                    preferences += _preferences(rows, links)
        self.set_state({"features": self.features, "weights": _fold(linear.fit(preferences, cost))})

    def get_state(self) -> dict[str, Any]:
        weights = {name: table.weights for name, table in self.tables.items()}
        return {"features": self.features, "weights": weights} if weights else shipped_state("references")

    def set_state(self, state: dict[str, Any]) -> None:
        self.features = state["features"]
        self.tables = {name: linear.Scorer(weights) for name, weights in state["weights"].items()}


def _preferences(rows: dict[Link, list[str]], links: list[Link]) -> list[tuple[list[str], list[str]]]:
    """A true link must beat NONE and its rivals. A false one may be as good as NONE, if the true one excludes it."""
    same = [link for link in links if link[1] == EQUIV]
    true = [rows[link] for link in same or links if link in rows]
    found: list[tuple[list[str], list[str]]] = [(row, []) for row in true]
    for link, row in rows.items():
        if link not in links:
            found.append((true[0] if true and (same or link[1] == EQUIV) else [], row))
        elif same and true and link not in same:
            found.append((true[0], row))
    return found


def _fold(weights: linear.Weights) -> dict[str, linear.Weights]:
    tables: dict[str, linear.Weights] = {
        f"{r} {s}": defaultdict(float) for r in (EQUIV, SUBSETOF, SUPERSETOF) for s in _SECTIONS
    }
    for key, weight in weights.items():
        scope, name = key.split("|", 1)
        for table in tables:
            if table.startswith(scope):
                tables[table][name] += weight
    return {table: {name: round(weight, 3) for name, weight in sorted(row.items())} for table, row in tables.items()}


def _resolve_by_default(doc: Doc) -> References:
    return REFERENCES.get(Resolver()(doc))


def readings(doc: Doc) -> list[list[Cluster]]:
    """The clusters of the Doc's references, whoever set them; then those of the resolver's close calls."""
    references = REFERENCES.get(doc)
    resolved, found = READINGS.get(doc)
    return found if resolved is references else [follow(find_mentions(doc), references)[-1][0]]


REFERENCES = Slot("references", _resolve_by_default, References)
READINGS: Slot[tuple[References | None, list[list[Cluster]]]] = Slot("readings", lambda doc: (None, []))
