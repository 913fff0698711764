"""`radspan evaluate`"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from radspan.cli.options import Pipeline, Terms
from radspan.errors import InputError
from radspan.extras import import_spacy_lightly
from radspan.writers.files import write_json

if TYPE_CHECKING:
    from spacy.language import Language

LabelPaths = Annotated[
    list[Path],
    typer.Argument(help="JSONL labels or corrections, brat .ann files, a .spacy DocBin, or folders of them."),
]


class Layer(StrEnum):
    templates = "templates"
    references = "references"


def evaluate(
    labels: LabelPaths,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Also write the scores as JSON.")] = None,
    pipeline: Pipeline = None,
    terms: Terms = None,
    against: Annotated[
        Path | None, typer.Option(help="Score other labels, or the JSONL of `radspan stage`, instead of a pipeline.")
    ] = None,
    given: Annotated[
        list[Layer] | None, typer.Option(help="Take this from the labels, to score later steps. May be repeated.")
    ] = None,
    sections: Annotated[bool, typer.Option("--sections", help="Also score findings and impression alone.")] = False,
    format: Annotated[Literal["table", "json"], typer.Option(help="For standard output.")] = "table",
) -> None:
    """Score the liver pipeline on labelled reports, or measure the agreement between two sets of labels."""
    if against and given:
        raise InputError("--given feeds a pipeline, and --against runs none")
    nlp = liver_pipeline(pipeline, terms)
    from radspan.liver import evaluation
    from radspan.liver.labels import read_labels

    reports = read_labels(labels, nlp)
    if against:
        others = read_labels([against], nlp, need_text=False)
        try:
            scores = evaluation.agreement(nlp, reports, others, sections)
        except InputError as error:
            raise InputError(f"{against}: {error}") from None
    else:
        scores = evaluation.evaluate(nlp, reports, given or (), sections)
    if output:
        write_json(scores, output, [*label_files([*labels, *filter(None, [against])]), terms])
    if format == "json":
        write_json(scores, None)
    else:
        show(scores)
    if seen := scores.get("trained_on"):
        typer.echo(f"The pipeline was trained on {seen} of these reports, so the scores are too high.", err=True)


def liver_pipeline(pipeline: str | None, terms: Path | None) -> "Language":
    """Call this before importing anything that imports spaCy."""
    if not pipeline:
        import_spacy_lightly()
    from radspan.cohort.tasks import StageTask
    from radspan.liver.running import FINDER, RESOLVER

    nlp, _ = StageTask(terms, pipeline).load()
    if not {FINDER, RESOLVER} <= set(nlp.pipe_names):
        raise InputError(f"{pipeline}: is not a radspan liver pipeline")
    return nlp


def label_files(paths: list[Path]) -> list[Path]:
    """What an output must not replace."""
    from radspan.liver.labels.files import SUFFIXES

    inside = [file for path in paths if path.is_dir() for file in path.iterdir() if file.suffix.lower() in SUFFIXES]
    return paths + inside + [path.with_suffix(".txt") for path in paths if path.suffix == ".ann"]


def show(scores: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from radspan.liver.tables import evaluation_tables
    from radspan.writers.markdown import cell

    console = Console(highlight=False)
    for title, part in ({"whole reports": scores} | scores.get("sections", {})).items():
        console.print(f"{title.capitalize()}: {part['reports']:,}\n", style="bold")
        for header, rows in evaluation_tables(part):
            table = Table(Column(min_width=22), *(Column(name, justify="right") for name in header[1:]), box=None)
            for row in rows:
                table.add_row(*map(cell, row))
            if rows:
                console.print(table, "")
