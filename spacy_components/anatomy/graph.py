"""The part-of graph: segment, section, lobe and organ."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..core.lexicon import read_yaml

if TYPE_CHECKING:
    import networkx as nx


class Concept(NamedTuple):
    part_of: str = ""
    fma: str = ""
    radlex: str = ""


CONCEPTS = {name: Concept(*row) for name, row in read_yaml(Path(__file__).with_name("concepts.yaml")).items()}


@cache
def wholes(name: str) -> tuple[str, ...]:
    """A concept, then each larger one that holds it."""
    whole = CONCEPTS.get(name, Concept()).part_of
    return (name, *wholes(whole)) if whole else (name,)


@cache
def segment_of(name: str) -> str | None:
    """The Couinaud segment that a concept names. The caudate lobe is segment 1."""
    if name == "caudate lobe of liver":
        return "1"
    return name.split()[1] if name.startswith("segment") and name.endswith("liver") else None


@cache
def lobe_of(name: str) -> str | None:
    """The liver lobe that holds a concept: right, left or caudate."""
    chain = wholes(name)
    return chain[-2].split()[0] if len(chain) > 1 and chain[-2].endswith("lobe of liver") else None


def anatomy_graph() -> "nx.DiGraph":
    """Every concept with its `fma` and `radlex` ids, and an edge from each part to its whole."""
    import networkx as nx  # importing it takes longer than loading the whole pipeline

    graph = nx.DiGraph((name, concept.part_of) for name, concept in CONCEPTS.items() if concept.part_of)
    graph.add_nodes_from((name, {"fma": concept.fma, "radlex": concept.radlex}) for name, concept in CONCEPTS.items())
    return graph
