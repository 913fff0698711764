"""`radspan stage`"""

from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from radspan.cli import options
from radspan.errors import InputError

if TYPE_CHECKING:
    from radspan.cohort import Result
    from radspan.readers import Layout

FORMATS = (*options.TABLE_FORMATS, "html", "fhir")


class Rows(StrEnum):
    report = "report"
    lesion = "lesion"
    patient = "patient"


def stage(
    inputs: options.Inputs,
    output: options.Output = None,
    format: Annotated[str | None, typer.Option(help=f"{', '.join(FORMATS)}. [default: by -o, else table]")] = None,
    rows: Annotated[Rows, typer.Option(help="What each row of a table is about.")] = Rows.report,
    column: options.Columns = None,
    keep: options.Keep = None,
    date_order: options.DateOrder = None,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    terms: options.Terms = None,
    pipeline: options.Pipeline = None,
    corrections: options.Corrections = None,
    jobs: options.Jobs = 1,
    resume: options.Resume = True,
) -> None:
    """Find liver lesions in reports, and stage them."""
    from radspan.cohort import StageTask
    from radspan.cohort.files import run_files

    format = options.output_format(format, output, FORMATS)
    if format not in options.TABLE_FORMATS and rows != Rows.report:
        raise InputError(f"--rows is for tables, not for {format}")
    if format == "fhir" and keep:
        raise InputError("--keep is not for fhir, which has no place for other columns")
    timeline: Any = "need" if rows == Rows.patient else "find" if format == "fhir" else "skip"
    layout = options.layout(column, keep, date_order, encoding, sheet, timeline)
    task = StageTask(terms, pipeline, corrections)
    writer = partial(write, format, rows, layout, task.made_by(layout))
    options.conclude(run_files(inputs, layout, task, writer, output, jobs, resume), corrections)


def write(
    format: str, rows: str, layout: "Layout", made_by: dict[str, Any], results: Iterable["Result"], path: Path | None
) -> None:
    """The page and FHIR import spaCy, so they wait until the run has imported it without torch."""
    from radspan.writers import stage_readable, stage_views, tables

    if format == "html":
        from radspan.review.page import write_page

        write_page(results, cast(Path, path), made_by)
    elif format == "fhir":
        from radspan.writers.fhir import write_fhir

        write_fhir(results, path, made_by)
    elif format == "jsonl" and rows == Rows.report:
        tables.write_jsonl(stage_views.stage_record_view(layout).rows(results), path, made_by)
    else:
        view = (stage_readable.readable_stage_view if format == "table" else stage_views.stage_view)(rows, layout)
        tables.write_table(view.rows(results), view.columns, path, format, made_by)
