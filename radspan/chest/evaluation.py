"""Drafts for a corpus's held-out studies, from cached backbone maps."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset

from hf_models import RadspanConfig, RadspanModel
from radspan.chest.drafting import readings
from radspan.chest.training.features import FeatureCache, batch_of
from radspan.errors import InputError
from radspan.streams import batched


def refuse_overlap(config: RadspanConfig, ids: Iterable[str]) -> None:
    if seen := set(ids) & set(config.training_ids):
        raise InputError(f"the model was trained on {len(seen):,} of these studies, such as {min(seen)}")


@torch.no_grad()
def draft_corpus(
    model: RadspanModel, studies: Dataset, work: Path, features: FeatureCache | None = None, **search: Any
) -> list[dict[str, Any]]:
    """The id, report and findings of each study. The corpus's word on which view is which is taken unchecked."""
    config = model.config
    refuse_overlap(config, studies["id"])
    backbone = model.eval().encoder.backbone
    features = features or FeatureCache(work / "features", backbone, len(config.blocks), config.image_size)
    drafts: list[tuple[str, dict[str, float]]] = []
    for files in batched(features.files(studies), 64):
        maps, view_mask = (part.to(model.device) for part in batch_of(files).values())
        drafts += readings(model, model.write(model.encoder(maps, view_mask), view_mask, **search))
    rows = zip(studies["id"], drafts, strict=True)
    return [{"id": study, "report": report, "findings": findings} for study, (report, findings) in rows]
