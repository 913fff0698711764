"""Backbone maps made small: fewer places, and a few principal components in place of 1,024 channels."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from datasets import Dataset
from PIL import Image
from torch import Tensor
from torch.nn import functional as F

from hf_models.images import MIN_SIDE
from radspan.chest.radiographs import read_pixels
from radspan.chest.training.features import VIEWS, FeatureCache, fingerprint, load_maps


class NarrowMaps:
    """Stands in for a `FeatureCache`. The components are those of the training images' mean features."""

    def __init__(self, cache: FeatureCache, training: Dataset, components: int, grid: int):
        components = min(components, cache.backbone.channels)
        self.cache, self.grid, self.channels = cache, grid, 2 * components
        files = [file for views in cache.files(training) for file in views]
        means = torch.stack([load_maps([file])[0].relu().mean((1, 2)) for file in files])
        self.center = means.mean(0)
        variances, axes = torch.linalg.eigh(means.T.cov())
        self.axes = axes[:, -components:] / (variances[-components:].abs() + 1e-4 * variances[-1]).sqrt()
        self.folder = cache.folder / f"narrow-{fingerprint([], files, components, grid)}"
        self.folder.mkdir(exist_ok=True)
        self.known: dict[str, str] = {}

    def files(self, studies: Iterable[dict]) -> list[list[str]]:
        return [[self.file(study[view]) for view in VIEWS if study[view]] for study in studies]

    def file(self, image: str) -> str:
        if image not in self.known:
            wide = self.cache.fill(image)
            self.known[image] = str(self.folder / wide.name)
            np.save(self.known[image], self.narrowed(load_maps([wide])[0]).half().numpy())
        return self.known[image]

    def narrowed(self, maps: Tensor) -> Tensor:
        places = F.adaptive_avg_pool2d(maps.relu(), self.grid).movedim(0, -1)
        components = ((places - self.center) @ self.axes).movedim(-1, 0)
        # The encoder starts with a ReLU, so each sign needs a channel.
        return torch.cat([components, -components]).contiguous()

    def summaries(self, studies: Dataset) -> Tensor:
        """One unit vector for each study: the mean over its views and places."""
        return F.normalize(torch.stack([load_maps(views).mean((0, 2, 3)) for views in self.files(studies)]))


def with_noise(studies: Dataset, sigma: float, size: int, folder: Path) -> Dataset:
    """The studies with Gaussian noise on copies of their images. `sigma` is in each image's standard deviations."""
    folder.mkdir(parents=True, exist_ok=True)
    chance = torch.Generator().manual_seed(0)
    rows = studies.to_list()
    for number, row in enumerate(rows):
        for view in filter(row.get, VIEWS):
            pixels = read_pixels(Path(row[view]), max(size, MIN_SIDE))
            row[view] = str(folder / f"{number}-{view}.tiff")
            Image.fromarray((pixels + sigma * torch.randn(pixels.shape, generator=chance)).numpy()).save(row[view])
    return Dataset.from_list(rows, studies.features)
