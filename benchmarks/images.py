"""Time drafting and training beside the baseline of images_baseline.py, and print Markdown tables.

usage: python benchmarks/images.py STUDIES.csv [--count 192] [--model FOLDER]
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import images_baseline as baseline
import measuring
import numpy as np
import torch
from PIL import Image
from torch.nn import functional as F
from transformers import GPT2Config, VisionEncoderDecoderConfig, VisionEncoderDecoderModel, ViTConfig

from hf_models.decoder import split_sentences
from radspan.chest.checkpoints import load_checkpoint, processor_for
from radspan.chest.drafting import Drafter
from radspan.chest.radiographs import read_radiograph
from radspan.chest.studies import Study, read_studies
from radspan.chest.training.classifier import Classifier, collate
from radspan.chest.training.features import FeatureCache
from radspan.chest.training.recipe import load_recipe
from radspan.writers import markdown

ONE_AT_A_TIME, IN_BATCHES, ENLARGED = 13, 64, 8
FULL_SIZE = (2048, 2496)
# A process inherits its parent's peak memory, so a small one starts the command.
LAUNCHER = """import resource, subprocess, sys
assert subprocess.run(sys.argv[1:]).returncode in (0, 3)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"""


def milliseconds(work, *arguments):
    return 1000 * measuring.seconds(lambda: work(*arguments), time.perf_counter)


def in_turns(contenders, items):
    """Each contender's median time. They take turns, so that all share any change in load. The first item warms up."""
    times = [[milliseconds(work, item) for work in contenders.values()] for item in items]
    return dict(zip(contenders, map(statistics.median, zip(*times[1:], strict=True)), strict=True))


def repeated(studies, count):
    return [studies[number % len(studies)]._replace(id=str(number)) for number in range(count)]


def enlarged(study, folder):
    """Full-size PNGs. Grain makes them as slow to decode as a detector's."""
    files = [folder / f"{study.id}-{view}.png" for view in ("frontal", "lateral")]
    for source, file in zip(study.files, files, strict=True):
        smooth = np.asarray(read_radiograph(source).convert("L").resize(FULL_SIZE))
        grainy = smooth + np.random.default_rng(0).normal(0, 2, smooth.shape)
        Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(file, compress_level=1)
    return Study(study.id, *files)


@torch.no_grad()
def drafting(model, drafter, studies):
    processor, pixels = processor_for(model.config), baseline.pixels_of(model, studies[:1])

    def through_transformers(study):
        processor.batch_decode(model.generate(**processor(images=[list(map(Image.open, study.files))])))

    contenders = {
        "Baseline": lambda study: baseline.draft(model, study),
        "its DenseNet alone": lambda _: baseline.densenet(model, pixels),
        "`model.generate`, one study at a time": through_transformers,
        "`Drafter`, one study at a time": lambda study: list(drafter([study])),
    }
    times = in_turns(contenders, repeated(studies, ONE_AT_A_TIME))
    many = milliseconds(list, drafter(repeated(studies, IN_BATCHES))) / IN_BATCHES
    return times | {"`Drafter`, in batches, as `--studies` runs it": many}


@torch.no_grad()
def stock_model(tokens):
    """Time does not depend on the weights, so they are left random."""
    config = VisionEncoderDecoderConfig.from_encoder_decoder_configs(ViTConfig(), GPT2Config(n_layer=6))
    model = VisionEncoderDecoderModel(config).eval()
    settings = {"min_new_tokens": tokens, "max_new_tokens": tokens, "decoder_start_token_id": 0, "pad_token_id": 0}
    name = f"A stock VisionEncoderDecoder (ViT-base, DistilGPT2): one view's pixels, {tokens} tokens"
    return in_turns({name: lambda pixels: model.generate(pixels, **settings)}, torch.randn(3, 1, 3, 224, 224))


def classifier_step(model, studies, work):
    schedule, targets = load_recipe("shipped").classifier[0], torch.zeros(len(studies), len(model.config.outputs))
    cache = FeatureCache(work, model.encoder.backbone, schedule.frozen_blocks, model.config.image_size)
    rows = [{"maps": files, "targets": targets[0].tolist()} for files in cache.files(s._asdict() for s in studies)]
    classifier = Classifier(model.encoder, schedule, targets).train()
    # The cached blocks are not run, so only the paper's way is given their gradients.
    model.requires_grad_()
    contenders = {
        "paper": lambda _: F.binary_cross_entropy_with_logits(
            baseline.encode(model, studies).logits, targets
        ).backward(),
        "ours": lambda _: classifier(**collate(rows, 0))["loss"].backward(),
    }
    return in_turns(contenders, range(3)).values()


def decoder_step(model, studies, labels):
    reports = [split_sentences(report) for report in labels.tolist()]
    sentences, words = max(map(len, reports)), max(len(sentence) for report in reports for sentence in report)
    nodes = torch.no_grad()(lambda: baseline.encode(model, studies).nodes)
    cached = nodes()

    def paper(_):
        baseline.decode(model.decoder, nodes(), sentences, words, stop_at_period=False).logsumexp(1).mean().backward()

    contenders = {"paper": paper, "ours": lambda _: model.decoder(cached, labels)["loss"].backward()}
    return in_turns(contenders, range(3)).values()


def command(studies, model, work):
    """The seconds and peak megabytes of the whole `radspan generate` process."""
    table = work / "studies.csv"
    rows = (",".join([study.id, *(f'"{file.absolute()}"' for file in study.files)]) for study in studies)
    table.write_text("\n".join(["id,frontal,lateral", *rows]))
    arguments = ["generate", "--studies", table, "-o", work / "drafts.jsonl", *(["--model", model] if model else [])]
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", LAUNCHER, sys.executable, "-m", "radspan", *arguments])
    return time.perf_counter() - start, int(peak)


def print_table(headings, rows):
    print(markdown.table(headings, rows), flush=True)


def report_drafting(times, images):
    whole, densenet = times["Baseline"], times["its DenseNet alone"]
    print_table(
        [f"from {images} to a draft, warm", "ms a study", "times the baseline's speed", "of its DenseNet's time"],
        [[name, f"{each:,.0f}", f"{whole / each:.1f}", f"{each / densenet:.0%}"] for name, each in times.items()],
    )


def report_commands(runs, model, work):
    rows = []
    for images, studies, baseline_time in runs:
        seconds, peak = command(studies, model, work)
        speed = baseline_time * len(studies) / 1000 / seconds
        rows.append([images, str(len(studies)), f"{seconds:.1f}", f"{speed:.1f}", f"{peak} MB"])
    headings = ["the whole `radspan generate` process", "studies", "seconds", "times the warm baseline's speed"]
    print_table([*headings, "peak memory"], rows)


def report_training(model, studies, labels, work):
    steps = {"Decoder": decoder_step(model, studies, labels), "Classifier": classifier_step(model, studies, work)}
    print_table(
        ["training step", "the paper's way, ms a study", "ours", "ratio"],
        [
            [name, f"{paper / len(studies):,.0f}", f"{ours / len(studies):,.0f}", f"{paper / ours:.1f}"]
            for name, (paper, ours) in steps.items()
        ],
    )


def main(table, count, name, work):
    studies = [study for study in read_studies(table) if study.lateral][:count]
    large = [enlarged(study, work) for study in repeated(studies, ENLARGED)]
    model, drafter = load_checkpoint(name), Drafter(name, "cpu")
    print(f"{torch.get_num_threads()} threads, {torch.backends.cpu.get_cpu_capability()}, {drafter.backbone.dtype}\n")
    batch = studies[: baseline.BATCH]
    labels = processor_for(model.config)(text=[draft.report or "No." for draft in drafter(batch)])["labels"]
    small_name, large_name = ("{} × {} images".format(*read_radiograph(s[0].frontal).size) for s in (studies, large))
    small_times = drafting(model, drafter, studies) | stock_model(int(labels.count_nonzero()) // len(labels))
    report_drafting(small_times, small_name)
    large_times = drafting(model, drafter, large)
    report_drafting(large_times, large_name)
    runs = [(small_name, some, small_times["Baseline"]) for some in (studies[:1], studies)]
    runs += [(large_name, repeated(large, some), large_times["Baseline"]) for some in (1, IN_BATCHES)]
    report_commands(runs, name, work)
    report_training(model, batch, labels, work)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", type=Path)
    parser.add_argument("--count", type=int, default=192, help="how many studies the command drafts")
    parser.add_argument("--model")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(options.studies, options.count, options.model, Path(folder))
