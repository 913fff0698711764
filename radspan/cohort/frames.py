"""The commands' job from Python: a table of reports in, the same kind of table out."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from radspan.cohort.run import process
from radspan.cohort.tasks import LabelTask, StageTask, Task
from radspan.readers import Layout
from radspan.readers.columns import check_distinct
from radspan.readers.model import Row
from radspan.readers.reports import reports_of_rows
from radspan.writers.columns import MADE_BY, Column
from radspan.writers.stage_views import stage_view
from radspan.writers.tables import arrow_batches, arrow_schema, stamped
from radspan.writers.views import View

Run = Callable[[Any], Iterator[dict[str, Any]]]  # from input rows to output rows

PANDAS_TYPES = {"text": "string", "integer": "Int64", "number": "Float64", "boolean": "boolean"}


def stage(
    reports: Any,
    *,
    rows: str = "report",
    columns: Mapping[str, str] | None = None,
    keep: Sequence[str] = (),
    date_order: str | None = None,
    terms: str | Path | None = None,
    pipeline: str | Path | None = None,
    corrections: str | Path | None = None,
    jobs: int = 1,
) -> Any:
    """Stage a pandas or Spark DataFrame, a `datasets.Dataset`, or a list of dicts or texts, as `radspan stage` does."""
    layout = Layout(columns or {}, keep, "need" if rows == "patient" else "skip", date_order=date_order)
    return mapped(reports, StageTask(terms, pipeline, corrections), layout, stage_view(rows, layout), jobs, rows)


def label(reports: Any, *, columns: Mapping[str, str] | None = None, keep: Sequence[str] = (), jobs: int = 1) -> Any:
    """Label the chest findings in the same kinds of table, as `radspan label` does."""
    from radspan.writers.label_views import label_view

    layout = Layout(columns or {}, keep, clinical=False)
    return mapped(reports, LabelTask(), layout, label_view(layout), jobs)


def mapped(reports: Any, task: Task, layout: Layout, view: View, jobs: int, rows: str = "report") -> Any:
    libraries = {kind.__module__.partition(".")[0] for kind in type(reports).__mro__}
    run = partial(table_rows, task=task, layout=layout, view=view, jobs=jobs)
    columns = view.columns + MADE_BY
    if "pyspark" in libraries:
        from radspan.cohort.spark import map_spark

        return map_spark(reports, partial(run, jobs=1), layout, columns)
    if "pandas" in libraries:
        return map_pandas(reports, partial(warned, run), layout, columns, keeps_index=rows == "report")
    if "datasets" in libraries:
        return map_dataset(reports, partial(warned, run), columns)
    items = [reports] if isinstance(reports, str | Mapping) else reports
    cells = (item if isinstance(item, Mapping) else {"text": item} for item in items)
    return [{column.name: row.get(column.name) for column in columns} for row in warned(run, cells)]


def map_pandas(frame: Any, run: Run, layout: Layout, columns: list[Column], keeps_index: bool) -> Any:
    import pandas

    source = frame.to_frame("text") if frame.ndim == 1 else frame
    if source.index.name and source.index.name not in source.columns:
        source = source.reset_index()
    source = source.astype(object).where(source.notna(), None)
    names = list(map(str, source.columns))
    check_distinct(names, layout)
    cells = (dict(zip(names, values, strict=True)) for values in source.itertuples(index=False, name=None))
    result = pandas.DataFrame(list(run(cells)), columns=[column.name for column in columns], dtype=object)
    if keeps_index and len(result) == len(frame):  # so that `frame["milan"] = result.milan` lines up
        result.index = frame.index
    return result.astype({column.name: PANDAS_TYPES[column.type] for column in columns})


def map_dataset(dataset: Any, run: Run, columns: list[Column]) -> Any:
    from datasets import Dataset
    from pyarrow import Table

    schema = arrow_schema(columns)
    return Dataset(Table.from_batches(arrow_batches(run(dataset.with_format(None)), schema), schema))


def table_rows(
    cells: Iterable[Mapping[str, Any]], task: Task, layout: Layout, view: View, jobs: int
) -> Iterator[dict[str, Any]]:
    rows = map(Row, cells)
    for first in rows:  # no rows in, no rows out
        results = process(reports_of_rows(chain([first], rows), layout), task, jobs)
        yield from stamped(view.rows(results), task.made_by(layout))


def warned(run: Run, cells: Any) -> Iterator[dict[str, Any]]:
    """Python has no exit status, so a warning gives the count of errors."""
    errors = 0
    for row in run(cells):
        errors += bool(row["error"])
        yield row
    if errors:
        warnings.warn(f"{errors:,} of the rows could not be processed: see the error column", stacklevel=4)
