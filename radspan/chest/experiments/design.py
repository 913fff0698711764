"""Which systems are trained, and what is measured of them."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import torch
from datasets import Dataset, DatasetDict
from tqdm import tqdm

from hf_models import RadspanModel
from radspan.chest.evaluation import refuse_overlap
from radspan.chest.experiments import analysis
from radspan.chest.experiments.baselines import fixed_report, nearest_report
from radspan.chest.experiments.bench import Bench, Drafts
from radspan.chest.experiments.maps import NarrowMaps, with_noise
from radspan.chest.training.features import FeatureCache
from radspan.chest.training.recipe import Recipe
from radspan.metrics.chest import class_auc, paper_sentences, probabilities_of, score_drafts
from spacy_components.chest.graph import mine_graph

RECIPE = Path(__file__).with_name("recipe.yml")
OURS, ZHANG, NO_EDGES, FIXED, NEAREST = "Our model", "Zhang's GCN", "No edges", "Fixed report", "Nearest neighbour"


@dataclass(frozen=True)
class Design:
    """The options of `radspan chest experiment`."""

    split: str
    graph_size: int
    other_sizes: tuple[int, ...]
    resamples: int
    components: int
    grid: int
    noise_studies: int
    noise: float = 0.5  # the paper does not say how much


def run_experiments(corpus: DatasetDict, model: RadspanModel, recipe: Recipe, design: Design, work: Path) -> dict:
    """Every figure of the experiments, as plain data. All systems share `model`'s backbone, and nothing else of it."""
    config = model.encoder.config
    refuse_overlap(config, corpus[design.split]["id"])
    backbone = model.encoder.backbone.to("cuda" if torch.cuda.is_available() else "cpu")
    cache = FeatureCache(work / "features", backbone, len(config.blocks), config.image_size)
    training, held_out = corpus["train"], corpus[design.split]
    sizes = (design.graph_size, *design.other_sizes)
    graphs = {size: mine_graph(training["report"], size, recipe.radlex) for size in sizes}
    graph = graphs[design.graph_size]
    bench = Bench(corpus, design.split, NarrowMaps(cache, training, design.components, design.grid), work)
    systems = tqdm(ablations(recipe, graphs, design.graph_size).items(), "Ablations", disable=None)
    drafts = {name: bench.drafts(training, *system) for name, system in systems}
    drafts |= {FIXED: fixed_report(training, held_out), NEAREST: nearest_report(training, held_out, bench.maps)}
    scores = {name: score_drafts(drafted, held_out) for name, drafted in drafts.items()}
    compared = {name: drafts[name] for name in (OURS, FIXED, NEAREST)}
    by_class = analysis.by_class(compared, held_out)
    return {
        "design": asdict(design),
        "recipe": asdict(recipe) | {"glove": bool(recipe.glove), "radlex": bool(recipe.radlex)},
        "graph": {"nodes": list(graph), "edges": graph.number_of_edges()},
        "splits": {split: split_size(studies) for split, studies in corpus.items()},
        "systems": scores,
        "bootstrap": bootstrap(bench, training, recipe, graph, design.resamples),
        "noise": noise_test(bench, training, recipe, graph, design),
        "by_class": by_class,
        "correlation": analysis.correlation(by_class, scores[OURS]["auc_by_class"], len(held_out)),
        "by_length": {name: analysis.sentences_by_bleu(drafted, held_out) for name, drafted in compared.items()},
        "examples": analysis.examples(drafts[OURS], held_out),
    }


def ablations(recipe: Recipe, graphs: dict[int, nx.Graph], size: int) -> dict[str, tuple[Recipe, nx.Graph]]:
    """Our model, and systems that each differ from it in one thing."""
    recipes = {
        OURS: recipe,
        **({"Random embeddings": replace(recipe, glove=None)} if recipe.glove else {}),
        ZHANG: replace(recipe, encoder_config=recipe.encoder_config | {"graph_layer": "zhang"}),
        NO_EDGES: replace(recipe, edges=False),
    }
    resized = {f"{other} nodes": (recipe, graph) for other, graph in graphs.items() if other != size}
    return {name: (changed, graphs[size]) for name, changed in recipes.items()} | resized


def bootstrap(bench: Bench, training: Dataset, recipe: Recipe, graph: nx.Graph, resamples: int) -> dict[str, Any]:
    """Train on resamples of the training set. A classifier with no edges on each gives a paired test of the graph."""
    runs = []
    for number in tqdm(range(resamples), "Bootstrap", disable=None):
        seeded = replace(recipe, seed=recipe.seed + number + 1)
        studies = training.select(np.random.default_rng(seeded.seed).integers(len(training), size=len(training)))
        scores = overall(bench.drafts(studies, seeded, graph), bench.held_out)
        unlinked = bench.drafts(studies, replace(seeded, edges=False, decoder=None, consensus=None), graph)
        auc = class_auc(probabilities_of(unlinked), bench.held_out[:]["labels"])["auc"]
        runs.append(scores | {"auc_no_edges": auc, "auc_gain_from_edges": auc and scores["auc"] - auc})
    return {"runs": runs, "intervals": analysis.intervals(runs)}


def noise_test(bench: Bench, training: Dataset, recipe: Recipe, graph: nx.Graph, design: Design) -> dict[str, Any]:
    """Noisy images need the backbone again, so both arms train on a part of the studies, for as many steps as all."""
    clean = training.select(range(min(design.noise_studies, len(training))))
    if len(clean) < 2:
        return {}
    noisy = with_noise(clean, design.noise, bench.maps.cache.image_size, bench.work / "noisy")
    rows = np.arange(len(training)) % len(clean)
    arms = {"Clean images": clean, "Noisy images": noisy}
    return {name: overall(bench.drafts(arm.select(rows), recipe, graph), bench.held_out) for name, arm in arms.items()}


def overall(drafts: Drafts, studies: Dataset) -> dict[str, Any]:
    return {name: value for name, value in score_drafts(drafts, studies).items() if not isinstance(value, dict)}


def split_size(studies: Dataset) -> dict[str, int]:
    sentences = [sentence for report in studies["report"] for sentence in paper_sentences(report)]
    return {"reports": len(studies), "sentences": len(sentences), "tokens": sum(len(s.split()) for s in sentences)}
