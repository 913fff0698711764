"""The end of step one: the classifier is blended with a ridge regression, which is steadier on rare classes."""

from dataclasses import dataclass

import torch
from torch import Tensor

from hf_models.encoder import Encoded, GraphEncoder


@dataclass(kw_only=True)
class Ridge:
    penalty: float
    share: float


@torch.no_grad()
def blend_with_ridge(encoder: GraphEncoder, encoded: Encoded, view_mask: Tensor, targets: Tensor, ridge: Ridge) -> None:
    """The regression reads the global node, as `encoder.classifier` does, so the blend needs no layer of its own."""
    features = encoder.across_views(encoded.nodes[:, :, 0].float(), view_mask)
    mean, spread = features.mean(0), features.std(0) + 1e-3
    inputs = (features - mean) / spread
    penalty = ridge.penalty * inputs.shape[1] * torch.eye(inputs.shape[1])
    weight = torch.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ (targets - targets.mean(0)))
    weight *= encoded.logits.std(0) / (inputs @ weight).std(0).clamp_min(1e-9)
    weight = (weight / spread[:, None]).T
    layer = encoder.classifier
    layer.weight.lerp_(weight.to(layer.weight), ridge.share)
    layer.bias.lerp_((encoded.logits.mean(0) - weight @ mean).to(layer.bias), ridge.share)
    encoder.node_classifier.mul_(1 - ridge.share)
