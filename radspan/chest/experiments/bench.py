"""Train one system on the narrowed maps, and draft the held-out studies with it."""

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import networkx as nx
import torch
from datasets import Dataset, DatasetDict
from torch import Tensor

from hf_models import RadspanConfig
from hf_models.encoder import GraphEncoder
from radspan import __version__
from radspan.chest.evaluation import draft_corpus
from radspan.chest.experiments.maps import NarrowMaps
from radspan.chest.training.features import fingerprint
from radspan.chest.training.recipe import Recipe
from radspan.chest.training.run import Run

Drafts = list[dict[str, Any]]  # id, report and findings of each study


class Bench:
    """What all systems share: the validation split, the studies to draft, and the maps."""

    def __init__(self, corpus: DatasetDict, split: str, maps: NarrowMaps, work: Path):
        self.validation, self.held_out, self.maps, self.work = corpus["validation"], corpus[split], maps, work
        self.targets: dict[tuple[str, ...], dict[str, Tensor]] = {}

    def drafts(self, studies: Dataset, recipe: Recipe, graph: nx.Graph) -> Drafts:
        """A finished system is read back, so an interrupted experiment goes on where it stopped."""
        splits = [(part[:], self.maps.files(part)) for part in (studies, self.validation, self.held_out)]
        files = [Path(file).stat() for file in (recipe.glove, recipe.radlex, recipe.wording) if file]
        inputs = splits, recipe, [(file.st_size, file.st_mtime_ns) for file in files], list(graph), list(graph.edges)
        saved = self.work / f"drafts-{fingerprint([], __version__, inputs)}.json"
        if not saved.exists():
            partial = saved.with_suffix(".partial")
            partial.write_text(json.dumps(self.train_and_draft(studies, recipe, graph)))
            partial.replace(saved)
        return json.loads(saved.read_text())

    def train_and_draft(self, studies: Dataset, recipe: Recipe, graph: nx.Graph) -> Drafts:
        # A DenseNet of one empty block, which never runs, tells the model how many channels the maps have.
        stand_in = {"blocks": [0], "growth": self.maps.channels // 2}
        recipe = replace(
            recipe,
            backbone=None,
            encoder_config=recipe.encoder_config | stand_in,
            classifier=[replace(schedule, frozen_blocks=1) for schedule in recipe.classifier],
        )
        with TemporaryDirectory(dir=self.work) as epochs:
            run = BenchRun(self, studies, recipe, Path(epochs))
            model = run.finish(run.train_encoder(graph))
        return draft_corpus(model, self.held_out, self.work, features=self.maps)  # type: ignore[arg-type]


class BenchRun(Run):
    def __init__(self, bench: Bench, studies: Dataset, recipe: Recipe, work: Path):
        super().__init__(DatasetDict(train=studies, validation=bench.validation), recipe, work, None)
        self.bench = bench

    def features(self, encoder: GraphEncoder, blocks: int) -> Any:
        return self.bench.maps

    def targets(self, studies: Dataset, config: RadspanConfig) -> Tensor:
        """Each report is read once, however many systems train on it."""
        known, ids = self.bench.targets.setdefault(tuple(config.outputs), {}), studies[:]["id"]
        if not known.keys() >= set(ids):
            known.update(zip(ids, super().targets(studies, config), strict=True))
        return torch.stack([known[study] for study in ids])
