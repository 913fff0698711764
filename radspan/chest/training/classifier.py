"""Step one: the image encoder and the graph learn to classify findings."""

import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from datasets import Dataset
from torch import Tensor, nn
from torch.nn import functional as F

from hf_models.encoder import Encoded, GraphEncoder
from radspan.chest.training.features import batch_of
from radspan.chest.training.fitting import Schedule, fit


@dataclass(kw_only=True)
class ClassifierSchedule(Schedule):
    frozen_blocks: int
    graph_size: int
    backbone_learning_rate: float | None = None
    crop: float = 1.0
    zoom: float = 0.0
    degrees: float = 0.0
    channel_dropout: float = 0.0
    lateral_dropout: float = 0.0
    positive_weight_power: float = 0.5
    view_loss_weight: float = 0.5
    auxiliary_loss_weight: float = 0.5


class Classifier(nn.Module):
    """The encoder from its cached maps on, with augmentation and the loss."""

    positive_weight: Tensor

    def __init__(self, encoder: GraphEncoder, schedule: ClassifierSchedule, targets: Tensor):
        super().__init__()
        self.encoder, self.schedule = encoder, schedule
        positives = targets.sum(0)
        odds = (len(targets) - positives + 1) / (positives + 1)
        self.register_buffer("positive_weight", odds**schedule.positive_weight_power)
        encoder.requires_grad_()
        for layer in list(encoder.backbone.features)[: encoder.backbone.cut(schedule.frozen_blocks)]:
            layer.requires_grad_(False)

    def forward(self, maps: Tensor, view_mask: Tensor, targets: Tensor) -> dict[str, Tensor]:
        maps = F.dropout2d(jittered(maps, self.schedule), self.schedule.channel_dropout)
        maps = self.encoder.backbone.between(maps, self.schedule.frozen_blocks, len(self.encoder.config.blocks))
        encoded = self.encoder(maps, view_mask)
        each_view = self.loss(encoded.view_logits[view_mask], targets[view_mask.nonzero()[:, 0]])
        return {"loss": self.loss(encoded.logits, targets).lerp(each_view, self.schedule.view_loss_weight)}

    def loss(self, logits: Tensor, targets: Tensor) -> Tensor:
        losses = F.binary_cross_entropy_with_logits(logits, targets, pos_weight=self.positive_weight, reduction="none")
        primary = len(self.encoder.config.findings)
        total = losses[:, :primary].sum() + self.schedule.auxiliary_loss_weight * losses[:, primary:].sum()
        return total / (len(losses) * primary)


def jittered(maps: Tensor, schedule: ClassifierSchedule) -> Tensor:
    """A random crop, zoom and turn of each map, which stands in for the same change to its image."""
    if (schedule.crop, schedule.zoom, schedule.degrees) == (1, 0, 0):
        return maps
    noise = 2 * torch.rand(5, len(maps), device=maps.device) - 1
    width, height = schedule.crop * (1 + schedule.zoom * noise[:2])
    angle = math.radians(schedule.degrees) * noise[2]
    x, y = (1 - schedule.crop) * noise[3:]
    rows = [width * angle.cos(), -height * angle.sin(), x, width * angle.sin(), height * angle.cos(), y]
    side = round(maps.shape[-1] * schedule.crop)
    grid = F.affine_grid(torch.stack(rows, 1).view(-1, 2, 3), [*maps.shape[:2], side, side], align_corners=False)
    return F.grid_sample(maps, grid, padding_mode="border", align_corners=False)


def collate(rows: list[dict], lateral_dropout: float) -> dict[str, Tensor]:
    """Leaving out some lateral views makes an epoch shorter, and prepares for studies that have none."""
    views = [row["maps"][: 1 if torch.rand(()) < lateral_dropout else 2] for row in rows]
    return {**batch_of(views), "targets": torch.tensor([row["targets"] for row in rows]).float()}


def train_classifier(
    encoder: GraphEncoder, maps: list[list[str]], targets: Tensor, schedule: ClassifierSchedule, work: Path, seed: int
) -> None:
    """`maps` holds each study's files from a `FeatureCache`, and `targets` a 0 or 1 for each of `config.outputs`."""
    rows = Dataset.from_dict({"maps": maps, "targets": targets.tolist()})
    rates = {"backbone": schedule.backbone_learning_rate or schedule.learning_rate}
    batches = partial(collate, lateral_dropout=schedule.lateral_dropout)
    fit(Classifier(encoder, schedule, targets), rows, batches, schedule, work, seed, rates)


@torch.no_grad()
def encode(encoder: GraphEncoder, maps: list[list[str]], batch_size: int = 32) -> Encoded:
    """The encoder's output for studies whose final backbone maps are cached. Nodes are kept in half precision."""
    device = encoder.classifier.weight.device
    parts = []
    for start in range(0, len(maps), batch_size):
        batch = batch_of(maps[start : start + batch_size])
        encoded = encoder.eval()(batch["maps"].to(device), batch["view_mask"].to(device))
        parts.append([part.cpu() for part in encoded._replace(nodes=encoded.nodes.half())])
    return Encoded(*map(torch.cat, zip(*parts, strict=True)))
