"""What every table of results shares: the columns that say which report a row is about."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from radspan.readers import Layout, Report
from radspan.writers.columns import MADE_BY, Column

ID = Column("id", "text", "The report's id, or its row number if the input has no ids")
TIMELINE = [
    Column("patient", "text", "The patient's id"),
    Column("date", "text", "The date of the examination, in ISO 8601"),
]
ERROR = Column("error", "text", "Why the report could not be processed; its result columns are then empty")


class Result(NamedTuple):
    report: Report
    record: dict[str, Any]  # the task's result as JSON data, or {"error": cause} alone


class View(NamedTuple):
    """One way to lay results out as a table."""

    columns: list[Column]
    rows: Callable[[Iterable[Result]], Iterator[dict[str, Any]]]


def view_of(layout: Layout, columns: list[Column], cells: Callable[[dict[str, Any]], list[dict[str, Any]]]) -> View:
    """A table whose rows start with the report's id and kept columns, go on with `cells`, and end with any error."""
    timeline = [column for column in TIMELINE if layout.timeline != "skip" or layout.columns.get(column.name)]
    kept = kept_names(layout.keep, [ID, *timeline, *columns, ERROR, *MADE_BY])

    def rows(results: Iterable[Result]) -> Iterator[dict[str, Any]]:
        for report, record in results:
            start: dict[str, Any] = {"id": report.id}
            if timeline or kept:
                start |= {column.name: getattr(report, column.name) for column in timeline}
                start |= {name: report.kept[source] for name, source in kept.items()}
            for middle in [{}] if "error" in record else cells(record):
                yield {**start, **middle, "error": record.get("error")}

    carried = [Column(name, "text", "Carried through from the input") for name in kept]
    return View([ID, *timeline, *carried, *columns, ERROR], rows)


def kept_names(keep: Iterable[str], others: list[Column]) -> dict[str, str]:
    """Output name -> input name. Spreadsheets and Spark ignore case in a name, so we do."""
    taken, kept = {column.name.lower() for column in others}, {}
    for source in dict.fromkeys(keep):
        name = source
        while name.lower() in taken:
            name = f"input_{name}"
        taken.add(name.lower())
        kept[name] = source
    return kept


def record_view(layout: Layout, keys: Iterable[str]) -> View:
    """Whole records, for JSON lines. A kept column with one of these `keys` as its name is renamed."""
    return view_of(layout, [Column(key, "text", "") for key in keys], lambda record: [record])


def readable_view(layout: Layout, names: list[str], cells: Callable[[dict[str, Any]], list[str]]) -> View:
    """A table for people, in which the last column also shows any error."""
    columns = [Column(name, "text", "") for name in names]
    view = view_of(layout, columns, lambda record: [dict(zip(names, cells(record), strict=True))])

    def rows(results: Iterable[Result]) -> Iterator[dict[str, Any]]:
        return (row | {names[-1]: f"ERROR: {row['error']}"} if row["error"] else row for row in view.rows(results))

    return View(view.columns[:-1], rows)
