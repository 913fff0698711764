"""Where training starts: a pretrained DenseNet, GloVe vectors, or an earlier checkpoint."""

import re
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import nn

from hf_models.configuration_radspan import RadspanConfig
from hf_models.decoder import ReportDecoder
from hf_models.densenet import DenseNet
from hf_models.encoder import GraphEncoder
from radspan.errors import InputError

# TorchXRayVision's pixels span -1024 to 1024, which is about four of our standard deviations.
XRAYVISION_PIXEL_SCALE = 512
# The config's list that names the rows of each of these layers
NAMED_ROWS = {
    "attention": "nodes",
    "node_classifier": "nodes",
    "classifier": "outputs",
    "subject_embeddings": "subjects",
    "topic_output": "topics",
    "word_embeddings": "words",
    "word_output": "words",
}


def new_encoder(config: RadspanConfig) -> GraphEncoder:
    """Attention starts even and messages start faint, so that pretrained features reach the classifier at once."""
    encoder = GraphEncoder(config)
    for weight in (encoder.attention.weight, encoder.classifier.weight):
        nn.init.zeros_(weight)
    nn.init.constant_(encoder.classifier.bias, -1.5)
    for name, weight in encoder.graph.named_parameters():
        if name.endswith("update.norm.weight"):
            nn.init.constant_(weight, 0.1)
    return encoder


def load_densenet(backbone: DenseNet, source: str) -> None:
    """Take timm, torchvision, CheXpert or TorchXRayVision weights from a safetensors file or a Hub id."""
    try:
        saved = load_file(source if Path(source).is_file() else hf_hub_download(source, "model.safetensors"))
    except (OSError, ValueError, SafetensorError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{source}: is no safetensors file, nor a Hub id that could be fetched: {cause}") from None
    weights = {}
    for name, weight in saved.items():
        if found := re.search(r"\bfeatures\..*", name):
            weights[re.sub(r"(norm|conv)\.([12])\.", r"\1\2.", found[0])] = weight
    if missing := [name for name in backbone.state_dict() if name not in weights and "num_batches" not in name]:
        raise InputError(f"{source}: these are not DenseNet-121 weights ({missing[0]} is missing)")
    stem = weights["features.conv0.weight"].float()
    from_xrayvision = stem.shape[1] == 1 and "calibration" not in saved
    weights["features.conv0.weight"] = stem.sum(1, keepdim=True) * (XRAYVISION_PIXEL_SCALE if from_xrayvision else 1)
    try:
        backbone.load_state_dict(weights, strict=False)
    except RuntimeError:
        raise InputError(f"{source}: this DenseNet has other widths than the recipe's") from None


@torch.no_grad()
def carry_over(old: GraphEncoder | ReportDecoder, new: GraphEncoder | ReportDecoder) -> None:
    """Copy what fits. Rows that stand for a class, node, word or topic follow its name, so that these can grow."""
    state = new.state_dict()
    for name, weight in old.state_dict().items():
        if axis := NAMED_ROWS.get(name.split(".")[0]):
            rows = {key: row for row, key in enumerate(getattr(old.config, axis))}
            for row, key in enumerate(getattr(new.config, axis)):
                if key in rows and state[name].shape[1:] == weight.shape[1:]:
                    state[name][row] = weight[rows[key]]
        elif name != "graph.links" and name in state and state[name].shape == weight.shape:
            state[name].copy_(weight)


@torch.no_grad()
def load_glove(embeddings: nn.Embedding, words: list[str], file: Path) -> None:
    """A phrase gets the mean of its words' vectors. A word that GloVe lacks keeps a random one of the same scale."""
    wanted, vectors = {part for word in words for part in word.split()}, {}
    with file.open(encoding="utf-8") as lines:
        for word, _, numbers in (line.partition(" ") for line in lines):
            if word in wanted:
                vectors[word] = torch.tensor([float(number) for number in numbers.split()])
    if {len(vector) for vector in vectors.values()} != {embeddings.embedding_dim}:
        raise InputError(f"{file}: holds no word vectors of the recipe's embedding_size, {embeddings.embedding_dim}")
    embeddings.weight *= torch.stack(list(vectors.values())).std()
    for row, word in enumerate(words):
        if known := [vectors[part] for part in word.split() if part in vectors]:
            embeddings.weight[row] = torch.stack(known).mean(0)
