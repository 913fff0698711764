"""Time drafting and training beside the same weights run as the paper's code runs them.

usage: python benchmarks/images.py STUDIES.csv [--count 96] [--model FOLDER]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from torch.nn import functional as F
from transformers import GPT2Config, VisionEncoderDecoderConfig, VisionEncoderDecoderModel, ViTConfig, logging

from hf_models.decoder import split_sentences
from hf_models.wording import START
from radspan.chest.drafting import Drafter
from radspan.chest.radiographs import read_pixels
from radspan.chest.studies import read_studies
from radspan.chest.training.classifier import Classifier, collate
from radspan.chest.training.features import FeatureCache
from radspan.chest.training.recipe import load_recipe

FEW = 30
BOTH_VIEWS = torch.tensor([[True, True]])
PAPER_SENTENCES, PAPER_WORDS, PAPER_BATCH = 10, 30, 8


def milliseconds_each(work, items):
    """The first third of the items warm up, and are not counted."""
    warm = max(len(items) // 3, 1)
    for item in items[:warm]:
        work(item)
    start = time.perf_counter()
    for item in items[warm:]:
        work(item)
    return 1000 * (time.perf_counter() - start) / (len(items) - warm)


def pixels_of(model, studies):
    files = [file for study in studies for file in study.files]
    return torch.stack([read_pixels(file, model.config.image_size) for file in files])[:, None]


def paper_decoder(decoder, nodes, sentences, words):
    """One LSTM call for each word, on the whole input, sentence after sentence."""
    none = torch.zeros(len(nodes), len(decoder.config.subjects), dtype=torch.bool)
    plan, logits = decoder.begin(nodes, none), []
    for _ in range(sentences):
        plan, vector = decoder.take_topic(decoder.next_topic(plan)[0], none, none[:, 0])
        word, state = torch.full((len(nodes),), START), None
        for _ in range(words):
            output, state = decoder.word_lstm(torch.cat([decoder.word_embeddings(word), vector], 1)[None], state)
            logits.append(decoder.word_output(output[0]))
            word = logits[-1].argmax(1)
    return torch.cat(logits)


def paper_encoder(model, pixels):
    return model.encoder(model.encoder.backbone.features(pixels), BOTH_VIEWS.expand(len(pixels) // 2, 2))


@torch.no_grad()
def drafting(drafter, studies):
    model, few = drafter.model, studies[:FEW]

    def baseline(study):
        paper_decoder(
            model.decoder, paper_encoder(model, pixels_of(model, [study])).nodes, PAPER_SENTENCES, PAPER_WORDS
        )

    def plain_model(study):
        model.generate(pixels_of(model, [study]).transpose(0, 1), BOTH_VIEWS)

    return {
        "baseline": milliseconds_each(baseline, few),
        "baseline's DenseNet": milliseconds_each(model.encoder.backbone.features, [pixels_of(model, [s]) for s in few]),
        "model.generate, one study": milliseconds_each(plain_model, few),
        "Drafter, one study": milliseconds_each(lambda study: list(drafter([study])), few),
        "Drafter, many studies": milliseconds_each(lambda some: list(drafter(some)), [few[:2], studies]) / len(studies),
    }


@torch.no_grad()
def stock_model(tokens):
    """ViT-base with DistilGPT2 on one view. Time does not depend on the weights, so they are left random."""
    config = VisionEncoderDecoderConfig.from_encoder_decoder_configs(ViTConfig(), GPT2Config(n_layer=6))
    model = VisionEncoderDecoderModel(config).eval()
    settings = {"min_new_tokens": tokens, "max_new_tokens": tokens, "decoder_start_token_id": 0, "pad_token_id": 0}
    return milliseconds_each(lambda pixels: model.generate(pixels, **settings), torch.randn(3, 1, 3, 224, 224))


def training(model, studies, labels, work):
    """The forward and backward passes of each step, for one study."""
    batches = [studies[:PAPER_BATCH]] * 3
    schedule, targets = load_recipe("shipped").classifier[0], torch.zeros(PAPER_BATCH, len(model.config.outputs))
    longest = max(len(words) for report in labels.tolist() for words in split_sentences(report))
    most = max(len(split_sentences(report)) for report in labels.tolist())

    def paper_step_one(batch):
        logits = paper_encoder(model, pixels_of(model, batch)).logits
        F.binary_cross_entropy_with_logits(logits, targets).backward()

    def paper_step_two(batch):
        with torch.no_grad():
            nodes = paper_encoder(model, pixels_of(model, batch)).nodes
        paper_decoder(model.decoder, nodes, most, longest).logsumexp(1).mean().backward()

    with torch.no_grad():
        nodes = paper_encoder(model, pixels_of(model, batches[0])).nodes
    times = {
        "step two, paper": milliseconds_each(paper_step_two, batches),
        "step two": milliseconds_each(lambda _: model.decoder(nodes, labels)["loss"].backward(), batches * 5),
    }
    cache = FeatureCache(work, model.encoder.backbone, schedule.frozen_blocks, model.config.image_size)
    rows = [{"maps": files, "targets": targets[0].tolist()} for files in cache.files(s._asdict() for s in batches[0])]
    model.train()
    times["step one, paper"] = milliseconds_each(paper_step_one, batches)
    classifier = Classifier(model.encoder, schedule, targets)
    times["step one"] = milliseconds_each(lambda _: classifier(**collate(rows, 0))["loss"].backward(), batches)
    return {name: each / PAPER_BATCH for name, each in times.items()}


def command(studies, model, work):
    """The whole `radspan generate` process, start-up included."""
    table = work / "studies.csv"
    rows = (",".join([study.id, *(str(file.absolute()) for file in study.files)]) for study in studies)
    table.write_text("\n".join(["id,frontal,lateral", *rows]))
    arguments = ["generate", "--studies", table, "-o", work / "drafts.jsonl", *(["--model", model] if model else [])]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen([sys.executable, "-m", "radspan", *arguments]).pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 3)
    return {"seconds": round(time.perf_counter() - start, 1), "peak MB": usage.ru_maxrss // 1024}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", type=Path)
    parser.add_argument("--count", type=int, default=96)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    logging.disable_progress_bar()
    studies = [study for study in read_studies(arguments.studies) if study.lateral][: arguments.count]
    with tempfile.TemporaryDirectory() as folder:
        commands = {count: command(studies[:count], arguments.model, Path(folder)) for count in (1, len(studies))}
        drafter = Drafter(arguments.model, "cpu")
        labels = drafter.processor(text=[draft.report or "No." for draft in drafter(studies[:PAPER_BATCH])])["labels"]
        times = drafting(drafter, studies)
        times["ViT-base with DistilGPT2"] = stock_model(int(labels.count_nonzero()) // len(labels))
        times |= training(drafter.model, studies, labels, Path(folder))
    pairs = [
        ("baseline", "Drafter, many studies"),
        ("baseline", "Drafter, one study"),
        ("baseline", "model.generate, one study"),
        ("Drafter, many studies", "baseline's DenseNet"),
        ("ViT-base with DistilGPT2", "Drafter, one study"),
        ("step one, paper", "step one"),
        ("step two, paper", "step two"),
    ]
    result = {
        "threads": torch.get_num_threads(),
        "ms a study": {name: round(each, 1) for name, each in times.items()},
        "ratios": {f"{one} / {other}": round(times[one] / times[other], 2) for one, other in pairs},
        "command, by number of studies": commands,
    }
    print(json.dumps(result, indent=2))


if __name__ == "__main__":
    main()
