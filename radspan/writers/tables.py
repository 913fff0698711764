"""Flat rows in each table format."""

import csv
import json
import re
import shutil
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, Literal, NamedTuple

from radspan.errors import InputError
from radspan.extras import require
from radspan.streams import batched
from radspan.writers.files import text_output

Rows = Iterable[Mapping[str, Any]]

FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)([\t\r\n]|\s*[-=+@＝＋－＠])")
SHEET_ROWS = 1_048_575  # Excel's limits
SHEET_CELL = 32_767
WIDEST_COLUMN = 44
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Column(NamedTuple):
    name: str
    type: Literal["text", "integer", "number", "boolean"]
    meaning: str


MADE_BY = [
    Column("radspan_version", "text", "The version of radspan that made the row"),
    Column("format_version", "integer", "The version of this format"),
    Column("settings", "text", "The settings that were not the defaults, as JSON; files by name and checksum"),
]


def stamped(rows: Rows, made_by: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Every row says what made it, so that the fact survives filtering and joining."""
    stamp = {**made_by, "settings": json.dumps(made_by["settings"])}
    return ({**row, **stamp} for row in rows)


def write_table(rows: Rows, columns: list[Column], path: Path | None, format: str, made_by: Mapping[str, Any]) -> None:
    """Write to standard output if `path` is None. A cell that a row lacks is empty."""
    if format == "table":
        write_readable(rows, columns, path)
    elif format == "jsonl":
        write_jsonl(({column.name: row.get(column.name) for column in columns} for row in rows), path, made_by)
    elif format != "csv" and path is None:
        raise InputError(f"{format} needs a file: give -o")
    else:
        WRITERS[format](stamped(rows, made_by), columns + MADE_BY, path)


def write_jsonl(rows: Rows, path: Path | None, made_by: Mapping[str, Any]) -> None:
    with text_output(path) as file:
        file.writelines(json.dumps({**row, **made_by}) + "\n" for row in rows)


def write_csv(rows: Rows, columns: list[Column], path: Path | None) -> None:
    names = [column.name for column in columns]
    rows = iter(rows)
    first = list(islice(rows, 1))  # an input that is refused leaves no header behind
    with text_output(path) as file:
        writer = csv.writer(file)
        writer.writerow(map(inert, names))
        for row in chain(first, rows):
            writer.writerow([inert(cell) if type(cell) is str else cell for cell in map(row.get, names)])


@lru_cache(maxsize=1024)  # most cells hold one of a few values
def inert(text: str) -> str:
    """An apostrophe stops a spreadsheet from running the text as a formula. Negative numbers need none."""
    return "'" + text if FORMULA.match(text) else text


def write_xlsx(rows: Rows, columns: list[Column], path: Path) -> None:
    xlsxwriter = require("xlsxwriter", "xlsx")
    dictionary = [Column(name, "text", "") for name in Column._fields]
    folder = path.with_name(path.name + ".sheets")  # a fixed name, so that the next run clears up after a kill
    folder.mkdir(0o700, exist_ok=True)
    with ExitStack() as cleanup, path.open("wb") as file:
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        workbook = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        rows = iter(rows)
        for number, first in enumerate(rows, 1):  # each turn fills a sheet
            name = "results" if number == 1 else f"results {number}"
            write_sheet(workbook, name, chain([first], islice(rows, SHEET_ROWS - 1)), columns)
        write_sheet(workbook, "columns", (column._asdict() for column in columns), dictionary)
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def write_sheet(workbook: Any, name: str, rows: Rows, columns: list[Column]) -> None:
    """Each cell is written by its column's type, so text is never taken for a formula, a link or a number."""
    sheet, bold = workbook.add_worksheet(name), workbook.add_format({"bold": True})
    sheet.freeze_panes(1, 1)
    for place, column in enumerate(columns):
        sheet.set_column(place, place, max(len(column.name) + 4, 12))
        sheet.write_string(0, place, column.name, bold)
    by_type = {"text": sheet.write_string, "boolean": sheet.write_boolean}
    cells = [(place, column.name, by_type.get(column.type, sheet.write_number)) for place, column in enumerate(columns)]
    number = 0
    for number, row in enumerate(rows, 1):
        for place, key, write in cells:
            if (cell := row.get(key)) is not None and write(number, place, not_markup(cell)):
                raise InputError(f"a cell of {key!r} is over Excel's limit of {SHEET_CELL:,} characters: write CSV")
    sheet.autofilter(0, 0, number, len(columns) - 1)


def not_markup(cell: Any) -> Any:
    """XlsxWriter copies a string of the form <r>...</r> into the sheet as XML."""
    return cell + " " if type(cell) is str and cell.endswith("</r>") else cell


def arrow_schema(columns: Sequence[Column]) -> Any:
    pa = require("pyarrow", "parquet")
    types = {"text": pa.string(), "integer": pa.int64(), "number": pa.float64(), "boolean": pa.bool_()}
    return pa.schema(pa.field(name, types[kind], metadata={"meaning": meaning}) for name, kind, meaning in columns)


def arrow_batches(rows: Rows, schema: Any, size: int = 2048) -> Iterator[Any]:
    pyarrow = require("pyarrow", "parquet")
    return (pyarrow.RecordBatch.from_pylist(batch, schema) for batch in batched(rows, size))


def write_parquet(rows: Rows, columns: list[Column], path: Path) -> None:
    schema = arrow_schema(columns)
    with require("pyarrow.parquet", "parquet").ParquetWriter(path, schema) as writer:
        for batch in arrow_batches(rows, schema):
            writer.write_batch(batch)


def write_readable(rows: Rows, columns: list[Column], path: Path | None) -> None:
    """Aligned text. The first rows set the widths, so that a long run prints as it goes."""
    names = [column.name for column in columns]
    texts = ([CONTROL.sub(" ", "" if row.get(n) is None else str(row[n])) for n in names] for row in rows)
    top = list(islice(texts, 200))
    longest = [max(len(line) for cell in cells for line in cell.split("\n")) for cells in zip(names, *top, strict=True)]
    widths = [min(width, WIDEST_COLUMN) for width in longest[:-1]] + [WIDEST_COLUMN]
    rule = ["-" * min(width, WIDEST_COLUMN) for width in longest]
    with text_output(path) as file:
        for cells in chain([names, rule], top, texts):
            for line in zip_longest(*map(wrapped, cells, widths), fillvalue=""):
                file.write("  ".join(map(str.ljust, line, widths)).rstrip() + "\n")


def wrapped(cell: str, width: int) -> list[str]:
    if len(cell) <= width:
        return cell.split("\n")
    wrapper = textwrap.TextWrapper(width, subsequent_indent=" ", break_long_words=False, break_on_hyphens=False)
    return [part for line in cell.split("\n") for part in wrapper.wrap(line)]


WRITERS: dict[str, Callable[[Rows, list[Column], Any], None]] = {
    "csv": write_csv,
    "xlsx": write_xlsx,
    "parquet": write_parquet,
}
