"""The frozen part of the backbone runs once for each image, and its output is kept on disk."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from hf_models.densenet import DenseNet
from radspan.chest.radiographs import read_pixels

VIEWS = ("frontal", "lateral")


class FeatureCache:
    """Maps after the first `blocks` dense blocks. Files are named by content, so none can be stale.

    `earlier` is a cache of fewer blocks with the same weights, from which this one goes on.
    """

    def __init__(
        self, root: Path, backbone: DenseNet, blocks: int, image_size: int, earlier: "FeatureCache | None" = None
    ):
        self.backbone, self.blocks, self.image_size, self.earlier = backbone, blocks, image_size, earlier
        frozen = list(backbone.features)[: backbone.cut(blocks)]
        self.folder = root / f"{image_size}px-{blocks}blocks-{fingerprint(frozen)}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def file(self, image: str) -> Path:
        return self.folder / f"{hashlib.sha256(Path(image).read_bytes()).hexdigest()[:32]}.npy"

    def files(self, studies: Iterable[dict]) -> list[list[str]]:
        """The cached maps of each study's views, computed where they are missing."""
        progress = tqdm(studies, "Backbone features", unit=" studies", disable=None, leave=False)
        return [[str(self.fill(study[view])) for view in VIEWS if study[view]] for study in progress]

    @torch.no_grad()
    def fill(self, image: str) -> Path:
        file = self.file(image)
        if file.exists():
            return file
        if self.earlier:
            start, maps = self.earlier.blocks, load_maps([self.earlier.fill(image)])
        else:
            start, maps = 0, read_pixels(Path(image), self.image_size)[None, None]
        maps = self.backbone.eval().between(maps.to(next(self.backbone.parameters()).device), start, self.blocks)
        partial = file.with_suffix(".partial.npy")
        np.save(partial, maps[0].half().contiguous().cpu().numpy())
        return partial.replace(file)


def load_maps(files: Iterable[str | Path]) -> Tensor:
    return torch.from_numpy(np.stack([np.load(file) for file in files])).float()


def batch_of(studies: list[list[str]]) -> dict[str, Tensor]:
    return {"maps": load_maps(file for files in studies for file in files), "view_mask": view_mask_of(studies)}


def fingerprint(modules: Iterable[nn.Module], *settings: object) -> str:
    digest = hashlib.sha256("".join(map(repr, settings)).encode())
    for module in modules:
        for weight in module.state_dict().values():
            digest.update(weight.cpu().contiguous().numpy().tobytes())
    return digest.hexdigest()[:16]


def view_mask_of(studies: list[list[str]]) -> Tensor:
    return torch.tensor([[True, len(files) > 1] for files in studies])
