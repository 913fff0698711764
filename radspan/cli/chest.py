"""`radspan chest`: the knowledge graph, evaluation and experiments on a corpus of chest radiographs."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import typer

from radspan.cli.generate import quiet_transformers
from radspan.errors import InputError
from radspan.extras import require
from radspan.writers.files import make_folder, replacing, write_json

chest = typer.Typer(help="Mine the knowledge graph, evaluate, and run the paper's experiments.", no_args_is_help=True)

Corpus = Annotated[
    Path, typer.Argument(help="An Open-i folder, Kaggle's indiana_reports.csv, R2Gen's annotation.json, or your table.")
]
Images = Annotated[Path | None, typer.Option(help="The images' folder, if it is not beside the corpus.")]
Radlex = Annotated[Path | None, typer.Option(exists=True, help="A RadLex table. [default: a small lexicon of our own]")]
Json = Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file. [default: standard output]")]
Split = Annotated[Literal["validation", "test"], typer.Option(help="The studies to score.")]
Seed = Annotated[int, typer.Option(help="Splits a corpus that has no split. Give the one used in training.")]


@chest.command()
def synthesize(
    folder: Annotated[Path, typer.Argument(help="Gets studies.csv and images/.")],
    studies: Annotated[int, typer.Option(min=10, max=10_000)] = 60,
    seed: int = 0,
) -> None:
    """Draw a tiny corpus of made-up studies, to try the workflow offline."""
    require("PIL", "train")
    from radspan.chest.corpora.synthetic import write_synthetic

    make_folder(folder)
    typer.echo(write_synthetic(folder, studies, seed))


@chest.command()
def graph(
    corpus: Corpus,
    output: Json = None,
    size: Annotated[int, typer.Option(help="Nodes, with the 20 classes.")] = 30,
    picture: Annotated[Path | None, typer.Option(help="Also draw it, as PNG, SVG or PDF.")] = None,
    radlex: Radlex = None,
    images: Images = None,
    seed: Seed = 0,
) -> None:
    """Mine the knowledge graph from the training reports."""
    if picture and picture.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{picture}: a picture is .png, .svg or .pdf")
    reports = read_corpus(corpus, images, seed, "train")["train"]["report"]
    from spacy_components.chest.drawing import draw_graph
    from spacy_components.chest.graph import mine_graph

    mined = mine_graph(reports, size, radlex)
    write_json({"nodes": list(mined), "edges": list(mined.edges)}, output, [corpus, radlex])
    if picture:
        require("matplotlib", "plot")
        with replacing(picture, [corpus]) as scratch:
            draw_graph(mined, scratch, picture.suffix[1:])


@chest.command()
def evaluate(
    corpus: Corpus,
    output: Json = None,
    model: Annotated[str | None, typer.Option(help="A folder or Hub id. [default: the installed model]")] = None,
    labeler: Annotated[bool, typer.Option("--labeler", help="Score the finding labeler on the true reports.")] = False,
    split: Split = "test",
    work: Annotated[Path | None, typer.Option(help="Keeps backbone features for the next run.")] = None,
    images: Images = None,
    seed: Seed = 0,
) -> None:
    """Score a generator's drafts of held-out studies. Refuses studies that it was trained on."""
    from radspan.chest.corpora.loading import LABELER_LABELS
    from radspan.metrics.chest import finding_scores, score_drafts

    studies = read_corpus(corpus, images, seed, split)[split]
    if labeler:
        if studies.info.description == LABELER_LABELS:
            raise InputError(f"{corpus}: has no MeSH labels, so the labeler would be scored against itself")
        scores = finding_scores(studies[:]["report"], studies[:]["labels"])
    else:
        quiet_transformers()
        from radspan.chest.checkpoints import load_checkpoint
        from radspan.chest.evaluation import draft_corpus

        with TemporaryDirectory() as scratch:
            scores = score_drafts(draft_corpus(load_checkpoint(model), studies, work or Path(scratch)), studies)
    write_json({"split": split, "studies": len(studies)} | scores, output, [corpus])


@chest.command()
def experiment(
    corpus: Corpus,
    output: Annotated[Path, typer.Option("--output", "-o", help="Gets metrics.json, tables.md and lengths.png.")],
    model: Annotated[
        str | None, typer.Option(help="The checkpoint whose backbone is used. [default: the installed model]")
    ] = None,
    recipe: Annotated[Path | None, typer.Option(help="A training recipe. [default: one sized for a CPU]")] = None,
    glove: Annotated[Path | None, typer.Option(exists=True, help="GloVe vectors of 200 dimensions.")] = None,
    size: Annotated[int, typer.Option(help="Nodes in the main model's graph.")] = 30,
    other_size: Annotated[list[int] | None, typer.Option(help="May be repeated. [default: 20, 40, 60]")] = None,
    resamples: Annotated[int, typer.Option(min=0, help="Bootstrap resamples of the training set.")] = 15,
    components: Annotated[int, typer.Option(min=1, help="Principal components kept of the backbone's maps.")] = 48,
    grid: Annotated[int, typer.Option(min=1, help="The side to which the maps are pooled.")] = 4,
    noise_studies: Annotated[int, typer.Option(min=0, help="Training studies in the noise test.")] = 150,
    split: Split = "test",
    work: Annotated[Path | None, typer.Option(help="Features and finished runs. [default: OUTPUT-work]")] = None,
    radlex: Radlex = None,
    images: Images = None,
    seed: Seed = 0,
) -> None:
    """Run the report paper's tables, figures and noise test. Run the same command again to resume."""
    for module in ("datasets", "accelerate", "matplotlib"):
        require(module, "train")
    quiet_transformers()
    from radspan.chest.checkpoints import load_checkpoint
    from radspan.chest.experiments import results
    from radspan.chest.experiments.design import RECIPE, Design, run_experiments
    from radspan.chest.training.recipe import load_recipe

    design = Design(split, size, tuple(other_size or (20, 40, 60)), resamples, components, grid, noise_studies)
    given: dict[str, Any] = {name: str(path) for name, path in (("glove", glove), ("radlex", radlex)) if path}
    chosen = replace(load_recipe(recipe or RECIPE), **given)
    studies = read_corpus(corpus, images, seed, "train", "validation", split)
    work = work or output.resolve().with_name(f"{output.resolve().name}-work")
    make_folder(output)
    with redirect_stdout(sys.stderr):  # Trainer prints its losses
        metrics = run_experiments(studies, load_checkpoint(model), chosen, design, work)
    write_json(metrics, output / "metrics.json", [corpus])
    (output / "tables.md").write_text(results.tables(metrics), encoding="utf-8")
    results.plot_lengths(metrics, output / "lengths.png")
    typer.echo(output / "tables.md")


def read_corpus(path: Path, images: Path | None, seed: int, *needed: str) -> Any:
    require("datasets", "train")
    from radspan.chest.corpora import load_corpus

    corpus = load_corpus(path, images, seed)
    if small := [split for split in needed if len(corpus[split]) < 2]:
        raise InputError(f"{path}: has fewer than two studies in its {small[0]} split")
    return corpus
