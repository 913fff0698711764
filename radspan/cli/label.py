"""`radspan label`"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from radspan.cli import options


def label(
    inputs: options.Inputs,
    output: options.Output = None,
    format: options.Format = None,
    column: options.Columns = None,
    keep: options.Keep = None,
    date_order: options.DateOrder = None,
    encoding: options.Encoding = "utf-8",
    sheet: options.Sheet = None,
    jobs: options.Jobs = 1,
    resume: options.Resume = True,
) -> None:
    """Label the findings in chest X-ray reports."""
    from radspan.cohort import LabelTask
    from radspan.cohort.files import run_files
    from radspan.writers.label_views import label_view, readable_label_view
    from radspan.writers.tables import write_jsonl, write_table
    from radspan.writers.views import record_view

    chosen = options.output_format(format, output)
    layout = options.layout(column, keep, date_order, encoding, sheet, clinical=False)
    task = LabelTask()

    def write(results: Iterable[Any], path: Path | None) -> None:
        if chosen == "jsonl":
            write_jsonl(record_view(layout, ["findings"]).rows(results), path, task.made_by(layout))
        else:
            view = readable_label_view(layout) if chosen == "table" else label_view(layout)
            write_table(view.rows(results), view.columns, path, chosen, task.made_by(layout))

    options.conclude(run_files(inputs, layout, task, write, output, jobs, resume))
