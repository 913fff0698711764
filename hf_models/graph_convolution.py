"""Message passing over the knowledge graph."""

import torch
from torch import Tensor, nn

from .configuration_radspan import RadspanConfig


def adjacency(config: RadspanConfig) -> Tensor:
    """The graph with self-links. The global node comes first, and hears every other node."""
    index = {name: number for number, name in enumerate(config.nodes, 1)}
    links = torch.eye(len(index) + 1)
    links[0] = 1
    for one, other in config.edges:
        links[index[one], index[other]] = links[index[other], index[one]] = 1
    return links


def normalized(links: Tensor) -> Tensor:
    scale = links.sum(1).rsqrt()
    return scale[:, None] * links * scale


class NodeMap(nn.Module):
    """The paper's Conv1d and batch norm: one linear map for all nodes."""

    def __init__(self, inputs: int, outputs: int):
        super().__init__()
        self.linear = nn.Linear(inputs, outputs, bias=False)
        self.norm = nn.BatchNorm1d(outputs)

    def forward(self, nodes: Tensor) -> Tensor:
        return self.norm(self.linear(nodes).flatten(0, 1)).unflatten(0, nodes.shape[:2])


class GraphLayer(nn.Module):
    """The paper's layer has one linear message. That of Zhang et al. (2020) has a normalized one each way."""

    def __init__(self, channels: int, hidden: int, zhang: bool):
        super().__init__()
        self.own = NodeMap(channels, hidden)
        messages = [NodeMap(channels, hidden) for _ in range(2)] if zhang else [nn.Linear(channels, hidden)]
        self.messages = nn.ModuleList(messages)
        self.update = NodeMap((1 + len(messages)) * hidden, channels)

    def forward(self, nodes: Tensor, directions: list[Tensor]) -> Tensor:
        heard = [links @ message(nodes) for links, message in zip(directions, self.messages, strict=True)]
        return (nodes + self.update(torch.cat([self.own(nodes), *heard], -1).relu())).relu()


class GraphConvolution(nn.Module):
    links: Tensor

    def __init__(self, config: RadspanConfig, channels: int):
        super().__init__()
        self.zhang = {"ours": False, "zhang": True}[config.graph_layer]
        self.layers = nn.ModuleList(
            GraphLayer(channels, config.graph_hidden_size, self.zhang) for _ in range(config.graph_layers)
        )
        self.register_buffer("links", adjacency(config))

    def forward(self, nodes: Tensor) -> Tensor:
        directions = [self.links, self.links.T] if self.zhang else [torch.maximum(self.links, self.links.T)]
        directions = [normalized(links) for links in directions]
        for layer in self.layers:
            nodes = layer(nodes, directions)
        return nodes
