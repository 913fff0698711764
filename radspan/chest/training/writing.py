"""Step two: the decoder learns to write from the frozen encoder's cached nodes."""

from pathlib import Path

import torch
from datasets import Dataset
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from hf_models.decoder import ReportDecoder
from radspan.chest.training.fitting import Schedule, fit

# The share of studies that are shown without their lateral view
LATERAL_DROPOUT = 0.15


def train_decoder(
    decoder: ReportDecoder, nodes: Tensor, reports: list[list[int]], schedule: Schedule, work: Path, seed: int
) -> None:
    """`nodes` and `reports`, as token ids, have a row for each study. Studies with no sentence are left out."""

    def collate(rows: list[dict]) -> dict[str, Tensor]:
        batch = nodes[[row["study"] for row in rows]].float()
        batch[torch.rand(len(rows)) < LATERAL_DROPOUT, 1] = 0
        return {"nodes": batch, "labels": pad_sequence([torch.tensor(row["labels"]) for row in rows], batch_first=True)}

    rows = [
        {"study": study, "labels": report, "checksum": nodes[study].float().mean().item()}
        for study, report in enumerate(reports)
        if report
    ]
    fit(decoder, Dataset.from_list(rows), collate, schedule, work, seed)
