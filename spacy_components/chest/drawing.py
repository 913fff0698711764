"""A picture of the knowledge graph."""

import textwrap
from pathlib import Path

import networkx as nx

from .classes import DISPLAY_NAMES

EXPERT, MINED = "#1f5fa8", "#d9822b"


def draw_graph(graph: nx.Graph, path: str | Path, kind: str | None = None) -> None:
    """Save the nodes on a circle, the expert graph in blue and what was mined in orange. `kind` is "png" or such."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 9))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-1.7, 1.7), ylim=(-1.7, 1.7))
    axes.set_axis_off()
    places = nx.circular_layout(graph)
    for first, second in graph.edges:
        expert = first in DISPLAY_NAMES and second in DISPLAY_NAMES
        style: dict = {"color": EXPERT, "linewidth": 1.6, "zorder": 2} if expert else {"color": MINED, "linewidth": 0.4}
        axes.plot(*zip(places[first], places[second], strict=True), **style)
    for number, (node, (x, y)) in enumerate(places.items()):
        axes.scatter(x, y, s=90, color=EXPERT if node in DISPLAY_NAMES else MINED, zorder=3)
        angle = 360 * number / len(graph)
        upright: dict = {"rotation": angle, "ha": "left"} if x >= 0 else {"rotation": angle + 180, "ha": "right"}
        name = textwrap.fill(DISPLAY_NAMES.get(node, node), 26)
        axes.text(1.05 * x, 1.05 * y, name, va="center", rotation_mode="anchor", parse_math=False, **upright)
    figure.savefig(path, format=kind, dpi=90, bbox_inches="tight")
