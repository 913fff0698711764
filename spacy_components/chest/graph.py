"""The knowledge graph of Wang et al. (AMIA 2022, section 2.2): an expert graph, plus concepts mined from reports."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Any

import networkx as nx
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import InputError
from ..sections import SECTIONS, STATING
from . import labeler
from .classes import ABNORMAL, CLASSES
from .concepts import CATEGORIES

# The graph of Zhang et al. (AAAI 2020) links every pair inside a group.
EXPERT_GROUPS = [
    ["effusion", "thickening", "pneumothorax"],
    ["hernia", "calcinosis"],
    ["emphysema", "pneumonia", "edema", "atelectasis", "cicatrix", "opacity", "lesion"],
    ["airspace_disease", "hypoinflation"],
]


def expert_graph() -> nx.Graph:
    """The 20 primary nodes, in class order, and their 26 edges. The model adds the global node."""
    graph = nx.Graph()
    graph.add_nodes_from(CLASSES)
    graph.add_edges_from(pair for group in EXPERT_GROUPS for pair in combinations(group, 2))
    return graph


def mine_graph(
    texts: Iterable[str],
    size: int = 30,
    radlex: str | Path | None = None,
    *,
    categories: Collection[str] = CATEGORIES,
    min_reports: int = 2,
    min_lift: float = 1.5,
) -> nx.Graph:
    """Add the concepts that most of these training reports affirm to the expert graph, up to `size` nodes.

    A mined node is linked to each node that it shares `min_reports` reports with, if that is also `min_lift` times
    what chance would give. With 1 and 0, any shared report makes an edge, as in the authors' matrices.
    """
    if size < len(CLASSES):
        raise InputError(f"a graph has at least the {len(CLASSES)} primary nodes, not {size}")
    nlp = concept_pipeline(radlex)
    reports = [affirmed_nodes(doc, categories) for doc in nlp.pipe(texts)]
    counts = Counter(node for nodes in reports for node in nodes)
    # Ties go by name, so that the order of the reports does not matter.
    ranked = sorted(counts.keys() - CLASSES, key=lambda concept: (-counts[concept], concept))
    mined = [concept for concept in ranked if not nlp(concept)._.findings.keys() & ABNORMAL][: size - len(CLASSES)]
    if len(CLASSES) + len(mined) < size:
        raise InputError(f"these reports have concepts for a graph of at most {len(CLASSES) + len(mined)} nodes")
    graph = expert_graph()
    graph.add_nodes_from(mined)
    shared = Counter(pair for nodes in reports for pair in combinations(sorted(nodes.intersection(graph)), 2))
    for (one, other), together in sorted(shared.items()):
        by_chance = counts[one] * counts[other] / len(reports)
        if (one in mined or other in mined) and together >= max(min_reports, min_lift * by_chance):
            graph.add_edge(one, other)
    return graph


def mentioned_concepts(
    texts: Iterable[str], concepts: Sequence[str], radlex: str | Path | None = None
) -> list[list[int]]:
    """For each text, a 1 for each of the concepts that it affirms: targets for the auxiliary nodes."""
    reports = map(affirmed_nodes, concept_pipeline(radlex).pipe(texts))
    return [[int(concept in nodes) for concept in concepts] for nodes in reports]


@lru_cache(maxsize=1)
def concept_pipeline(radlex: str | Path | None) -> Language:
    nlp = labeler()
    matcher: Any = nlp.add_pipe("radspan_concepts")
    if radlex:
        matcher.load_table(radlex)
    return nlp


def affirmed_nodes(doc: Doc, categories: Collection[str] = CATEGORIES) -> set[str]:
    """The classes and concepts that a report states or suspects."""
    concepts = {span.id_ for span in doc.spans["concepts"] if span.label_ in categories and is_affirmed(span)}
    return concepts.difference(CLASSES) | {name for name, status in doc._.findings.items() if status != "negative"}


def is_affirmed(span: Span) -> bool:
    assertion = span._.radspan_assertion
    stated = any(part.start <= span.start_char < part.end for part in SECTIONS.get(span.doc) if part.name in STATING)
    return stated and not (assertion.is_negated or assertion.is_hypothetical or assertion.is_historical)
