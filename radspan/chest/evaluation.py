"""Drafts for a corpus's held-out studies, from cached backbone maps."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset

from hf_models import RadspanConfig, RadspanModel
from radspan.chest.checkpoints import processor_for
from radspan.chest.drafting import rounded
from radspan.chest.training.classifier import batch_of
from radspan.chest.training.features import FeatureCache
from radspan.errors import InputError
from radspan.writers.tables import batched


def refuse_overlap(config: RadspanConfig, ids: Iterable[str]) -> None:
    if seen := set(ids) & set(config.training_ids):
        raise InputError(f"the model was trained on {len(seen):,} of these studies, such as {min(seen)}")


@torch.no_grad()
def draft_corpus(
    model: RadspanModel, studies: Dataset, work: Path, features: FeatureCache | None = None, **search: Any
) -> list[dict[str, Any]]:
    """The id, report and findings of each study. The corpus's word on which view is which is taken unchecked."""
    config, decode = model.config, processor_for(model.config).batch_decode
    refuse_overlap(config, studies["id"])
    backbone = model.eval().encoder.backbone
    features = features or FeatureCache(work / "features", backbone, len(config.blocks), config.image_size)
    reports, findings = [], []
    for files in batched(features.files(studies), 64):
        maps, view_mask = (part.to(model.device) for part in batch_of(files).values())
        output = model.write(model.encoder(maps, view_mask), view_mask, **search)
        reports += decode(output["sequences"])
        findings += [rounded(config.findings, chances) for chances in output["probabilities"].tolist()]
    rows = zip(studies["id"], reports, findings, strict=True)
    return [dict(zip(("id", "report", "findings"), row, strict=True)) for row in rows]
