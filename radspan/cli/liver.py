"""`radspan liver`: convert labels, train on them, and run the tumor paper's experiments."""

from pathlib import Path
from typing import Annotated

import typer

from radspan.cli.evaluate import LabelPaths, label_files, liver_pipeline
from radspan.cli.options import Pipeline, Terms
from radspan.errors import InputError
from radspan.writers.files import make_folder, replacing, write_json

CORPUS = Path("assets/liver/corpus")

liver = typer.Typer(help="Convert liver labels, train on them, and run the paper's experiments.", no_args_is_help=True)


@liver.command()
def convert(
    labels: LabelPaths,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .jsonl or .spacy file, or a new folder for brat.")],
    draft: Annotated[
        bool, typer.Option("--draft", help="Fill in missing templates and references with the pipeline's.")
    ] = False,
    pipeline: Pipeline = None,
    terms: Terms = None,
) -> None:
    """Join labels and write them in another format."""
    nlp = liver_pipeline(pipeline, terms)
    from radspan.liver.labels import read_labels, write_labels
    from radspan.liver.running import drafted

    reports = [drafted(nlp, report) if draft else report for report in read_labels(labels, nlp)]
    make_folder(output.parent)
    write_labels(reports, output, nlp, label_files(labels))
    typer.echo(f"Wrote {len(reports):,} reports to {output}.", err=True)


@liver.command()
def train(
    labels: LabelPaths,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the pipeline.")],
    corpus: Annotated[Path, typer.Option(help="The labels that yours are added to.")] = CORPUS,
    alone: Annotated[bool, typer.Option("--alone", help="Train on LABELS only. Needs hundreds of reports.")] = False,
    weight: Annotated[int, typer.Option(min=1, max=20, help="How often each of your reports counts.")] = 3,
    terms: Terms = None,
    weights_only: Annotated[
        bool, typer.Option("--weights-only", help="Write only mentions.json and references.json.")
    ] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Write into a folder that is not empty.")] = False,
) -> None:
    """Train the mention classifier and the resolver, and save a pipeline for --pipeline or `spacy package`."""
    if output.is_dir() and any(output.iterdir()) and not overwrite:
        raise InputError(f"{output}: is not empty; name a new folder or give --overwrite")
    if not alone and not corpus.exists():
        raise InputError(f"{corpus}: not found; point --corpus at {CORPUS} in radspan's repository, or give --alone")
    nlp = liver_pipeline(None, terms)
    from radspan.liver import training
    from radspan.liver.labels import read_labels

    own = read_labels(labels, nlp)
    texts = set(map(training.fingerprint, own))
    others = [] if alone else [each for each in read_labels([corpus], nlp) if training.fingerprint(each) not in texts]
    training.train(nlp, others + own * (weight if others else 1))
    make_folder(output)
    try:
        if weights_only:
            training.save_weights(nlp, output)
        else:
            training.save_pipeline(nlp, output)
    except OSError as error:
        raise InputError(f"{output}: cannot be written: {error.strerror}") from None
    typer.echo(f"Trained on {len(own):,} reports and {len(others):,} of the corpus, and saved {output}.", err=True)


@liver.command()
def experiment(
    labels: LabelPaths,
    output: Annotated[Path, typer.Option("--output", "-o", help="Gets metrics.json and tables.md.")],
    folds: Annotated[int, typer.Option(min=2)] = 3,
    seed: Annotated[int, typer.Option(help="Deals the reports into folds.")] = 0,
    terms: Terms = None,
) -> None:
    """Run the tumor paper's Tables 9 to 12 by cross-validation. Rows with gold templates need some in LABELS."""
    nlp = liver_pipeline(None, terms)
    from radspan.liver.experiments import cross_validate
    from radspan.liver.labels import read_labels
    from radspan.liver.tables import experiment_tables

    reports = read_labels(labels, nlp)
    make_folder(output)
    metrics = cross_validate(nlp, reports, folds, seed)
    write_json(metrics, output / "metrics.json", labels)
    with replacing(output / "tables.md") as scratch:
        scratch.write_text(experiment_tables(metrics), encoding="utf-8")
    typer.echo(output / "tables.md")
