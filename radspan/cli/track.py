"""`radspan track`"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from radspan.cli import options
from radspan.errors import InputError


def track(
    inputs: options.Inputs,
    output: options.Output = None,
    format: options.Format = None,
    plot: Annotated[
        Path | None, typer.Option(help="Also plot the sizes: a .pdf, or for a few patients a .png or .svg.")
    ] = None,
    column: options.Columns = None,
    date_order: options.DateOrder = None,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    terms: options.Terms = None,
    pipeline: options.Pipeline = None,
    corrections: options.Corrections = None,
    jobs: options.Jobs = 1,
    resume: options.Resume = True,
) -> None:
    """Follow each liver lesion across a patient's reports."""
    from radspan.cohort import Result, StageTask
    from radspan.cohort.files import run_files
    from radspan.tracking import COLUMNS, timelines
    from radspan.tracking.plot import plotting
    from radspan.tracking.readable import READABLE_COLUMNS, readable
    from radspan.writers.files import replacing
    from radspan.writers.tables import write_table

    table_format = options.output_format(format, output)
    layout = options.layout(column, None, date_order, encoding, sheet, "need")
    task = StageTask(terms, pipeline, corrections)
    if plot and output and plot.resolve() == output.resolve():
        raise InputError(f"{plot}: the table and the plot need a file each")

    def write(results: Iterable[Result], path: Path | None) -> None:
        rows = plotted(timelines(results), add_patient)
        if table_format == "table":
            write_table(map(readable, rows), READABLE_COLUMNS, path, table_format, {})
        else:
            write_table(rows, COLUMNS, path, table_format, task.made_by(layout))

    with ExitStack() as stack:
        add_patient = None
        if plot:
            scratch = stack.enter_context(replacing(plot, [*inputs, *task.files()]))
            add_patient = stack.enter_context(plotting(plot, scratch))
        tally = run_files(inputs, layout, task, write, output, jobs, resume)
    options.conclude(tally, corrections)


def plotted(patients: Iterable[list[Any]], add_patient: Callable[[list[Any]], None] | None) -> Iterator[Any]:
    for rows in patients:
        if add_patient:
            add_patient(rows)
        yield from rows
