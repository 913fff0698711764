"""Rows of CSV, TSV, Excel and Parquet files."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from radspan.errors import InputError
from radspan.extras import require
from radspan.readers.cells import as_text
from radspan.readers.columns import header_score, named
from radspan.readers.model import Layout, Row

SEPARATORS = ",;\t|"
TITLE_ROWS = 30  # how far down the header may be
LONGEST_CELL = 10_000_000
RULE = re.compile(r"[-=+_ ]*|\(\d+ rows?( affected)?\)")  # what database shells print around rows
ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t", "\\\\": "\\"}


def names(cells: Sequence[Any]) -> list[str]:
    return [(as_text(cell) or "").strip() for cell in cells]


def header_rank(cells: Sequence[Any], layout: Layout) -> tuple[int, int]:
    return header_score(names(cells), layout), sum(map(bool, names(cells)))


def under_header(records: Iterable[Sequence[Any]], layout: Layout) -> Iterator[Row]:
    """Name each record's cells by the header, which is the early record that has the most known column names."""
    records = (cells for cells in records if not all(cell is None or RULE.fullmatch(str(cell)) for cell in cells))
    top = list(islice(records, TITLE_ROWS))
    if not top:
        return
    at = max(range(len(top)), key=lambda n: header_rank(top[n], layout))
    header = names(top[at])
    for name in filter(None, header):
        if header.count(name) > 1 and (header_score([name, "text"], layout) > 1 or header_score([name], layout)):
            raise InputError(f"two columns are called {name!r}")
    for cells in chain(top[at + 1 :], records):
        if cells == top[at]:  # exports that were joined repeat their header
            continue
        spilled = any(names(cells[len(header) :]))
        error = "the row has more cells than the header: is a separator in the text unquoted?" if spilled else None
        yield Row({name: cell for name, cell in zip_longest(header, cells) if name}, error)


def best_header(lines: Sequence[str], layout: Layout) -> tuple[tuple[int, int], str]:
    """The rank of the likeliest header among these lines, and the separator that gives it."""
    ranks = dict.fromkeys(SEPARATORS, (0, 0))
    for separator in SEPARATORS:
        for line in lines:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                ranks[separator] = max(ranks[separator], header_rank(cells, layout))
    separator = max(ranks, key=ranks.__getitem__)
    return ranks[separator], separator


def csv_rows(lines: Iterator[str], layout: Layout) -> Iterator[Row]:
    top = list(islice(lines, TITLE_ROWS))
    _, separator = best_header(top, layout)
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    # Without `strict`, one stray quotation mark would silently swallow the reports after it.
    reader = csv.reader(chain(top, lines), delimiter=separator, skipinitialspace=True, strict=True)
    records = (list(map(unescaped, cells)) for cells in reader) if separator == "\t" else reader
    try:
        for row in under_header(records, layout):
            yield row._replace(continental=separator == ";")
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: a quotation mark is unclosed or not doubled ({error})") from None


def unescaped(cell: str) -> str:
    """PostgreSQL and MySQL write line breaks in tab-separated text as backslash and n."""
    return re.sub(r"\\[nrt\\]", lambda match: ESCAPES[match[0]], cell) if "\\n" in cell and "\n" not in cell else cell


def xlsx_rows(path: Path, layout: Layout) -> Iterator[Row]:
    openpyxl = require("openpyxl", "xlsx")
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that reading does not need
            workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        with closing(workbook):
            totals = {sheet.title: sheet.max_row or 1 for sheet in workbook.worksheets}
            sheet = chosen_sheet(workbook.worksheets, layout)
            for number, row in enumerate(under_header(sheet_records(sheet), layout)):
                yield row._replace(progress=min(number / totals[sheet.title], 1), continental=True)
    except (BadZipFile, KeyError, SyntaxError):
        raise InputError("not an Excel workbook, or a damaged or encrypted one") from None


def chosen_sheet(sheets: list[Any], layout: Layout) -> Any:
    titles = [sheet.title for sheet in sheets]
    if layout.sheet:
        fitting = [sheet for sheet in sheets if sheet.title in named(layout.sheet, titles)]
    else:
        tops = [[header_rank(cells, layout) for cells in islice(sheet_records(s), TITLE_ROWS)] for s in sheets]
        fitting = [sheet for sheet, ranks in zip(sheets, tops, strict=True) if max(ranks, default=(0, 0))[0]]
        fitting = fitting or sheets[:1]
    if len(fitting) != 1:
        raise InputError(f"choose the sheet of reports with --sheet; the sheets are {', '.join(map(repr, titles))}")
    return fitting[0]


def sheet_records(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs state too small a size, and openpyxl would stop there
    return ([shown_value(cell) for cell in cells] for cells in sheet.iter_rows())


def shown_value(cell: Any) -> Any:
    if isinstance(cell.value, str):  # Excel stores control characters, such as carriage returns, as _x000D_
        return re.sub(r"_x(00[0-9A-F]{2})_", lambda match: chr(int(match[1], 16)), cell.value)
    if isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def parquet_rows(path: Path, layout: Layout) -> Iterator[Row]:
    pyarrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    try:
        with parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            records = chain.from_iterable(batch.to_pylist() for batch in file.iter_batches(batch_size=256))
            for number, cells in enumerate(records):
                yield Row(cells, progress=number / file.metadata.num_rows)
    except pyarrow.ArrowException:
        raise InputError("not a Parquet file, or a damaged one") from None
