"""`radspan stage`"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from radspan.cli import options
from radspan.errors import InputError

if TYPE_CHECKING:
    from radspan.cohort.files import Writer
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
    timeline: Any = "need" if rows == Rows.patient else "find" if format == "fhir" else "skip"
    layout = options.layout(column, keep, date_order, encoding, sheet, timeline)
    task = StageTask(terms, pipeline, corrections)
    write = writer(format, rows, layout, task.made_by(layout))
    options.conclude(run_files(inputs, layout, task, write, output, jobs, resume))


def writer(format: str, rows: str, layout: "Layout", made_by: dict[str, Any]) -> "Writer":
    from radspan.writers import stage_readable, stage_views, tables

    if format == "html":
        from radspan.review.page import write_page

        return lambda results, path: write_page(results, cast(Path, path), made_by)
    if format == "fhir":
        from radspan.writers.fhir import write_fhir

        return lambda results, path: write_fhir(results, path, made_by)
    if format == "jsonl" and rows == Rows.report:
        records = stage_views.stage_record_view(layout)
        return lambda results, path: tables.write_jsonl(records.rows(results), path, made_by)
    view = (stage_readable.readable_stage_view if format == "table" else stage_views.stage_view)(rows, layout)
    return lambda results, path: tables.write_table(view.rows(results), view.columns, path, format, made_by)
