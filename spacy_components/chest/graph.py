"""The knowledge graph of Wang et al. (AMIA 2022, section 2.2): an expert graph, plus concepts mined from reports."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path

import networkx as nx

from spacy_components.chest.classes import CLASSES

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
