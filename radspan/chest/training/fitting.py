"""The `Trainer` set-up that both steps share."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from datasets import Dataset
from safetensors.torch import load_file
from torch import nn
from transformers import Trainer, TrainingArguments
from transformers.trainer_utils import get_last_checkpoint

from hf_models.folded_densenet import has_bfloat16
from radspan.chest.training.features import fingerprint


@dataclass(kw_only=True)
class Schedule:
    epochs: int
    learning_rate: float
    batch_size: int = 16
    weight_decay: float = 0.01
    decay: str = "cosine"
    warmup: float = 0.06
    averaged_epochs: int = 1


def fit(
    model: nn.Module,
    rows: Dataset,
    collate: Callable[[list[dict]], dict],
    schedule: Schedule,
    work: Path,
    seed: int,
    rates: dict[str, float] | None = None,
) -> None:
    """Train in place, going on from this run's last saved epoch. `rates` maps part of a name to its own rate."""
    folder = run_folder(model, rows, schedule, work, seed)
    arguments = TrainingArguments(
        str(folder),
        num_train_epochs=schedule.epochs,
        per_device_train_batch_size=schedule.batch_size,
        lr_scheduler_type=schedule.decay,
        warmup_steps=schedule.warmup,
        save_strategy="epoch",
        save_total_limit=schedule.averaged_epochs + 1,
        logging_strategy="epoch",
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        bf16=torch.cuda.is_available() and has_bfloat16(torch.device("cuda")),
        seed=seed,
        disable_tqdm=not sys.stderr.isatty(),
    )
    optimizer = torch.optim.AdamW(parameter_groups(model, schedule, rates or {}), fused=True)
    trainer = Trainer(model, arguments, collate, rows, optimizers=(optimizer, None))
    trainer.train(resume_from_checkpoint=get_last_checkpoint(str(folder)))
    epochs = sorted(folder.glob("checkpoint-*"), key=lambda path: int(path.name.split("-")[1]))
    model.load_state_dict(averaged(epochs[-schedule.averaged_epochs :]))
    model.eval()


def run_folder(model: nn.Module, rows: Dataset, schedule: Schedule, work: Path, seed: int) -> Path:
    """Named by all that decides the result, so that a changed run never resumes from another's epochs."""
    configs = [config.to_diff_dict() for part in model.modules() if (config := vars(part).get("config"))]
    return work / f"{type(model).__name__}-{fingerprint([model], configs, rows.to_dict(), schedule, seed)}"


def parameter_groups(model: nn.Module, schedule: Schedule, rates: dict[str, float]) -> list[dict]:
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            rate = next((rate for part, rate in rates.items() if part in name), schedule.learning_rate)
            groups.setdefault((rate, schedule.weight_decay * (parameter.ndim > 1)), []).append(parameter)
    return [{"params": group, "lr": rate, "weight_decay": decay} for (rate, decay), group in groups.items()]


def averaged(checkpoints: list[Path]) -> dict[str, torch.Tensor]:
    states = [load_file(checkpoint / "model.safetensors") for checkpoint in checkpoints]
    return {
        name: torch.stack([state[name] for state in states]).mean(0) if last.is_floating_point() else last
        for name, last in states[-1].items()
    }
