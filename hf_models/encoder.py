"""From radiographs to the states of the knowledge graph's nodes, and to a score for each finding."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .configuration_radspan import RadspanConfig
from .densenet import DenseNet
from .graph_convolution import GraphConvolution


class Encoded(NamedTuple):
    """A batch of studies. The second axis is the view, frontal then lateral, and a missing view holds zeros."""

    nodes: Tensor  # study, view, global node and the others, channel
    attention: Tensor  # study, view, node, row, column
    view_logits: Tensor  # study, view, output
    logits: Tensor  # study, output


class GraphEncoder(nn.Module):
    def __init__(self, config: RadspanConfig):
        super().__init__()
        self.config = config
        self.backbone = DenseNet(config.blocks, config.growth)
        channels, nodes = self.backbone.channels, len(config.nodes)
        self.attention = nn.Conv2d(channels, nodes, 1, bias=False)
        self.graph = GraphConvolution(config, channels)
        self.dropout = nn.Dropout(config.classifier_dropout)
        self.classifier = nn.Linear(channels, len(config.outputs))
        self.node_classifier = nn.Parameter(torch.zeros(nodes, channels))
        self.view_embedding = nn.Parameter(torch.zeros(2, 1, channels))

    def forward(self, maps: Tensor, view_mask: Tensor) -> Encoded:
        """`maps` is the backbone's output for each view that is present, in the order of `view_mask`."""
        maps = maps.relu()
        places = maps.flatten(2).mT
        attention = self.attention(maps).flatten(2).softmax(-1)
        nodes = torch.cat([places.mean(1, keepdim=True), attention @ places], 1)
        nodes = self.graph(nodes + self.view_embedding[view_mask.nonzero()[:, 1]])
        view_logits = by_study(self.classify(self.dropout(nodes)), view_mask)
        logits = self.across_views(view_logits, view_mask)
        attention = attention.unflatten(-1, maps.shape[2:])
        return Encoded(by_study(nodes, view_mask), by_study(attention, view_mask), view_logits, logits)

    def across_views(self, values: Tensor, view_mask: Tensor) -> Tensor:
        weights = view_mask * values.new_tensor([1 - self.config.lateral_weight, self.config.lateral_weight])
        return (values * weights[..., None]).sum(1) / weights.sum(1, keepdim=True)

    def classify(self, nodes: Tensor) -> Tensor:
        if not self.config.tied_nodes:
            return self.classifier(nodes.mean(1))
        # Each node scores its own concept, which makes its attention map an account of that score.
        own = (nodes[:, 1:] * self.node_classifier).sum(-1)
        return self.classifier(nodes[:, 0]) + nn.functional.pad(own, (0, len(self.config.details)))


def by_study(values: Tensor, view_mask: Tensor) -> Tensor:
    spread = values.new_zeros(*view_mask.shape, *values.shape[1:])
    spread[view_mask] = values
    return spread
