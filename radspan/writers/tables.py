"""Flat rows in each table format."""

import csv
import json
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from radspan.extras import require
from radspan.streams import batched
from radspan.writers.columns import MADE_BY, Column, Rows
from radspan.writers.excel import write_xlsx
from radspan.writers.files import CONTROL, text_output

FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)([\t\r\n]|\s*[-=+@＝＋－＠])")
WIDEST_COLUMN = 44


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
