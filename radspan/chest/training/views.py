"""Training the view check. Pictures that are no chest radiograph are made up: noise, shapes and spoiled chests."""

from pathlib import Path

import torch
from datasets import Dataset
from torch import Tensor, nn
from torch.nn import functional as F

from hf_models.view_check import FRONTAL, LATERAL, OTHER, THUMBNAIL, ViewCheck
from radspan.chest.radiographs import read_pixels
from radspan.chest.training.features import VIEWS
from radspan.chest.training.fitting import Schedule, fit

MOST_STUDIES = 4000
LEAST_ROWS = 1024


class ViewLoss(nn.Module):
    def __init__(self, check: ViewCheck):
        super().__init__()
        self.check = check

    def forward(self, pixels: Tensor, kinds: Tensor) -> dict[str, Tensor]:
        return {"loss": F.cross_entropy(self.check(pixels), kinds, label_smoothing=0.02)}


def train_view_check(check: ViewCheck, studies: Dataset, schedule: Schedule, work: Path, seed: int) -> None:
    studies = studies.select(range(min(len(studies), MOST_STUDIES)))
    images = [(study[view], kind) for study in studies for kind, view in enumerate(VIEWS) if study[view]]
    chests = torch.stack([read_pixels(Path(file), 2 * THUMBNAIL).half() for file, _ in images])
    frontal_rows = torch.tensor([row for row, (_, kind) in enumerate(images) if kind == FRONTAL])

    def collate(rows: list[dict]) -> dict[str, Tensor]:
        real = chests[[row["image"] for row in rows]].float()[:, None]
        kinds = torch.tensor([row["kind"] for row in rows])
        # A patient who cannot stand has the lateral view taken reclining or lying.
        tilt = torch.where((kinds == LATERAL) & (torch.rand(len(rows)) < 0.3), 1.6, 0.15)[:, None, None, None]
        frontal = chests[frontal_rows[torch.randint(len(frontal_rows), (len(rows),))]].float()[:, None]
        pixels = retouched(torch.cat([reframed(real, 0.75, 1.25, tilt=tilt), not_chests(real, frontal)]))
        return {"pixels": pixels[:, 0], "kinds": F.pad(kinds, (0, len(rows)), value=OTHER)}

    rows = [{"image": number, "file": file, "kind": kind} for number, (file, kind) in enumerate(images)]
    fit(ViewLoss(check), Dataset.from_list(rows * (1 + LEAST_ROWS // len(rows))), collate, schedule, work, seed)


def uniform(low: float, high: float, like: Tensor) -> Tensor:
    return low + (high - low) * torch.rand(len(like), 1, 1, 1)


def reframed(
    images: Tensor, least: float, most: float, shift: float = 0.12, down: float = 0, tilt: Tensor | float = 0.15
) -> Tensor:
    """A thumbnail of a turned field between `least` and `most` of the image's width, perhaps mirrored."""
    width, height = uniform(least, most, images) * uniform(-1, 1, images).sign(), uniform(least, most, images)
    turn, x, y = tilt * uniform(-1, 1, images), uniform(-shift, shift, images), uniform(-shift, shift, images) + down
    matrix = torch.cat(
        [width * turn.cos(), -height * turn.sin(), x, width * turn.sin(), height * turn.cos(), y], 1
    ).view(-1, 2, 3)
    grid = F.affine_grid(matrix, [len(images), 1, 2 * THUMBNAIL, 2 * THUMBNAIL], align_corners=False)
    # The border is black, or now and then white.
    border = images.amin((2, 3), keepdim=True).where(uniform(0, 1, images) < 0.85, images.amax((2, 3), keepdim=True))
    return F.avg_pool2d(F.grid_sample(images - border, grid, align_corners=False) + border, 2)


def retouched(images: Tensor) -> Tensor:
    """Scanners differ in tone curve and in how far they even out the large shapes."""
    low, high = images.amin((2, 3), keepdim=True), images.amax((2, 3), keepdim=True)
    images = ((images - low) / (high - low + 1e-6)) ** uniform(-0.8, 1, images).exp()
    return images - uniform(-0.3, 0.6, images).relu() * smooth(F.adaptive_avg_pool2d(images, 6))


def smooth(coarse: Tensor) -> Tensor:
    return F.interpolate(coarse, size=THUMBNAIL, mode="bilinear")


def clouds(like: Tensor) -> Tensor:
    """Noise with anything from a photograph's spectrum to white."""
    roughness = uniform(-1.3, 0.2, like)
    return torch.stack(
        [smooth(torch.randn(len(like), 1, side, side)) * side**roughness for side in (2, 4, 8, 16, 64)]
    ).sum(0)


def shapes(like: Tensor) -> Tensor:
    """A mottled ellipse or bar on black, as are a skull, a limb and a CT slice. Half are symmetric."""
    axis = torch.linspace(-1, 1, THUMBNAIL)
    radius = (axis / uniform(0.2, 1.3, like)).square() + (axis[:, None] / uniform(0.5, 1.6, like)).square()
    texture = F.layer_norm(clouds(like), [THUMBNAIL] * 2)
    texture = texture.where(uniform(0, 1, like) < 0.5, texture + texture.flip(3))
    return (radius + 0.1 * texture < 1) * (1.5 + (texture * uniform(0.2, 3, like)).tanh())


def not_chests(real: Tensor, frontal: Tensor) -> Tensor:
    makers = [
        lambda chests: reframed(frontal[: len(chests)], 0.8, 1.1).rot90(int(torch.randint(1, 4, ())), (2, 3)),
        lambda chests: -reframed(chests, 0.8, 1.1),
        lambda chests: reframed(chests, 0.12, 0.35, shift=0.65),
        lambda chests: reframed(chests, 0.3, 0.55, shift=0.1, down=0.65),
        lambda chests: reframed(frontal[-len(chests) :], 0.8, 1.1).roll(torch.randint(24, 40, (2,)).tolist(), (2, 3)),
        clouds,
        lambda chests: (clouds(chests) * 20).tanh() + 0.5 * clouds(chests),
        shapes,
    ]
    return torch.cat([make(chests) for make, chests in zip(makers, real.chunk(len(makers)), strict=False)])
