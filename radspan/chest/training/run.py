"""A whole training run, from a corpus to a folder in the Hub's format."""

from copy import deepcopy
from pathlib import Path

import networkx as nx
import torch
from datasets import Dataset, DatasetDict
from torch import Tensor
from transformers import set_seed

from hf_models import RadspanConfig, RadspanModel
from hf_models.encoder import Encoded, GraphEncoder
from radspan.chest.checkpoints import load_checkpoint, save_checkpoint
from radspan.chest.training.calibration import platt_scaling, set_operating_point
from radspan.chest.training.classifier import encode, train_classifier
from radspan.chest.training.consensus import Consensus
from radspan.chest.training.features import FeatureCache, view_mask_of
from radspan.chest.training.language import Language, affirms, vocabulary
from radspan.chest.training.recipe import Recipe
from radspan.chest.training.ridge import blend_with_ridge
from radspan.chest.training.views import train_view_check
from radspan.chest.training.weights import carry_over, load_densenet, load_glove, new_encoder
from radspan.chest.training.writing import train_decoder
from radspan.errors import InputError
from spacy_components.chest.classes import CLASSES
from spacy_components.chest.graph import expert_graph, mentioned_concepts, mine_graph


def train(
    corpus: DatasetDict,
    recipe: Recipe,
    output: Path | None,
    work: Path,
    start: str | Path | None = None,
    graph: nx.Graph | None = None,
) -> RadspanModel:
    """Train on the train split and calibrate on validation. A run with the same `work` goes on where it stopped.

    `start` is a checkpoint to begin from, and `graph` takes the place of the mined one.
    """
    if empty := [split for split in ("train", "validation") if len(corpus[split]) < 2]:
        raise InputError(f"the corpus has fewer than two studies in its {empty[0]} split")
    run = Run(corpus, recipe, work, load_checkpoint(start) if start else None)
    model = run.finish(run.train_encoder(graph))
    if output:
        save_checkpoint(model, output)
    return model


class Run:
    def __init__(self, corpus: DatasetDict, recipe: Recipe, work: Path, start: RadspanModel | None):
        self.studies, self.validation = corpus["train"], corpus["validation"]
        self.recipe, self.work, self.start = recipe, work, start
        self.language = Language(recipe.wording)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.cache: FeatureCache | None = None

    def train_encoder(self, graph: nx.Graph | None) -> GraphEncoder:
        """Step one, in as many parts as the recipe has. Each part may freeze more blocks and grow the graph."""
        encoder = self.start.encoder if self.start else None
        for schedule in self.recipe.classifier:
            config = self.encoder_config(self.graph(schedule.graph_size, encoder) if graph is None else graph)
            set_seed(self.recipe.seed)
            earlier, encoder = encoder, new_encoder(config).to(self.device)
            if earlier:
                carry_over(earlier, encoder)
            elif self.recipe.backbone:
                load_densenet(encoder.backbone, self.recipe.backbone)
            features = self.features(encoder, schedule.frozen_blocks)
            # The next part goes on from this cache, which is quicker if it holds the validation images too.
            features.files(self.validation)
            targets = self.targets(self.studies, config)
            train_classifier(encoder, features.files(self.studies), targets, schedule, self.work, self.recipe.seed)
        if encoder is None:
            raise InputError("the recipe has no classifier step, so it needs a checkpoint to start from")
        if self.recipe.ridge and self.recipe.classifier:
            maps = self.features(encoder, len(encoder.config.blocks)).files(self.studies)
            blend_with_ridge(encoder, encode(encoder, maps), view_mask_of(maps), targets, self.recipe.ridge)
        return encoder

    def graph(self, size: int, earlier: GraphEncoder | None) -> nx.Graph:
        if earlier and len(CLASSES) + len(earlier.config.concepts) >= size:
            graph = nx.empty_graph(CLASSES + earlier.config.concepts)
            graph.add_edges_from(earlier.config.edges)
            return graph
        reports = [f"{study['indication']}. {study['report']}" for study in self.studies]
        return mine_graph(reports, size, self.recipe.radlex) if size > len(CLASSES) else expert_graph()

    def encoder_config(self, graph: nx.Graph) -> RadspanConfig:
        config = RadspanConfig(**self.recipe.encoder_config)
        config.findings = list(dict.fromkeys([*CLASSES, *self.language.finding_patterns()]))
        config.concepts = [node for node in graph if node not in config.findings]
        config.edges = [list(edge) for edge in graph.edges] if self.recipe.edges else []
        config.details = list(self.language.details) if self.recipe.details else []
        if self.start and (self.start.config.blocks, self.start.config.growth) != (config.blocks, config.growth):
            raise InputError("the checkpoint's DenseNet has another shape than the recipe's")
        return config

    def features(self, encoder: GraphEncoder, blocks: int) -> FeatureCache:
        earlier = self.cache if self.cache and self.cache.blocks < blocks else None
        self.cache = FeatureCache(self.work / "features", encoder.backbone, blocks, encoder.config.image_size, earlier)
        return self.cache

    def targets(self, studies: Dataset, config: RadspanConfig) -> Tensor:
        """A 0 or 1 for each of `config.outputs`."""
        reports, patterns = list(studies["report"]), self.language.finding_patterns()
        parts = [
            list(studies["labels"]),
            [affirms(report, (patterns[name] for name in config.findings[len(CLASSES) :])) for report in reports],
            list(mentioned_concepts(reports, config.concepts, self.recipe.radlex)) if config.concepts else [],
            [affirms(report, (self.language.details[name] for name in config.details)) for report in reports],
        ]
        return torch.cat([torch.tensor(part).float() for part in parts if part], 1)

    def finish(self, encoder: GraphEncoder) -> RadspanModel:
        """Step two, with the view check and the calibration."""
        recipe, seed = self.recipe, self.recipe.seed
        model, reports = self.assemble(encoder)
        features = self.features(encoder, len(encoder.config.blocks))
        maps, validation_maps = features.files(self.studies), features.files(self.validation)
        encoded = encode(encoder, maps) if recipe.decoder or recipe.consensus else None
        if recipe.view_check:
            train_view_check(model.view_check, self.studies, recipe.view_check, self.work, seed)
        if encoded and recipe.decoder:
            train_decoder(model.decoder, encoded.nodes, reports, recipe.decoder, self.work, seed)
        self.calibrate(model, encode(encoder, validation_maps), view_mask_of(validation_maps))
        if encoded and recipe.consensus:
            probabilities = model.cpu().calibrated(encoded.logits, view_mask_of(maps)).sigmoid()
            references = list(self.studies["report"])
            Consensus(model, encoded.nodes, probabilities, reports, references, recipe.consensus).train(self.work, seed)
        seen = [*(self.start.config.training_ids if self.start else []), *self.studies["id"]]
        model.config.training_ids = list(dict.fromkeys(seen))
        return model.to(self.device).eval()

    def assemble(self, encoder: GraphEncoder) -> tuple[RadspanModel, list[list[int]]]:
        """The whole model around a trained encoder, and the training reports in its token ids."""
        config = deepcopy(encoder.config)
        config.update({**self.recipe.decoder_config, "subjects": self.language.subjects})
        reports = self.language.prepare(self.studies["report"], config.max_words, self.recipe.least_word_count)
        reports[::2] = [list(map(self.language.hedged, report)) for report in reports[::2]]
        sentences = [sentence for report in reports for sentence in report]
        old = self.start.config if self.start else RadspanConfig()
        config.words = list(dict.fromkeys(old.words + vocabulary(sentences)))
        config.topics = list(dict.fromkeys(old.topics + self.language.topics(sentences)))
        if len(config.topics) < 2:
            raise InputError("no sentence of the training reports is about a subject of the wording file")
        set_seed(self.recipe.seed)
        model = RadspanModel(config)
        model.encoder.load_state_dict(encoder.state_dict())
        if self.recipe.glove:
            load_glove(model.decoder.word_embeddings, config.words, Path(self.recipe.glove))
        model.decoder.word_embeddings.requires_grad_(not (self.recipe.glove and self.recipe.freeze_embeddings))
        if self.start:
            carry_over(self.start.decoder, model.decoder)
            model.view_check.load_state_dict(self.start.view_check.state_dict())
        ids = {word: number for number, word in enumerate(config.words)}
        return model, [[ids[word] for sentence in report for word in sentence] for report in reports]

    def calibrate(self, model: RadspanModel, encoded: Encoded, view_mask: Tensor) -> None:
        config, recipe = model.config, self.recipe
        targets, known = self.targets(self.validation, config), self.targets(self.studies, config)
        scalings = [platt_scaling(logits, targets, known) for logits in (encoded.view_logits[:, 0], encoded.logits)]
        model.calibration = torch.stack(scalings)
        probabilities = model.calibrated(encoded.logits, view_mask).sigmoid()
        is_normal = targets[:, config.findings.index("normal")] == 1
        set_operating_point(config, probabilities, is_normal, recipe.normal_kept, recipe.least_probability)
