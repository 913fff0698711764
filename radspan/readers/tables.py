"""Rows of tables: finding the header, and reading Excel and Parquet files."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from radspan.errors import InputError
from radspan.extras import require
from radspan.readers.cells import as_text
from radspan.readers.columns import check_distinct, header_rank, named
from radspan.readers.model import Layout, Row

TITLE_ROWS = 30  # how far down the header may be
RULE = re.compile(r"[-=+_` ]*|\(\d+ rows?( affected)?\)")  # what database shells print around rows


def names(cells: Sequence[Any]) -> list[str]:
    return [(as_text(cell) or "").strip() for cell in cells]


def is_filled(cells: Sequence[Any]) -> bool:
    return not all(cell is None or RULE.fullmatch(str(cell)) for cell in cells)


def split_header(records: Iterable[Sequence[Any]], layout: Layout) -> tuple[list[str], Iterator[Sequence[Any]]]:
    """The early record that looks most like a header, and the records below it."""
    records = filter(is_filled, records)
    top = list(islice(records, TITLE_ROWS)) or [[]]
    at = max(range(len(top)), key=lambda n: header_rank(names(top[n]), layout))
    check_distinct(header := names(top[at]), layout)
    return header, (cells for cells in chain(top[at + 1 :], records) if cells != top[at])  # joined exports repeat it


def by_name(header: list[str], cells: Sequence[Any]) -> dict[str, Any]:
    named_cells = dict(zip_longest(header, cells[: len(header)]))
    named_cells.pop("", None)
    return named_cells


def xlsx_rows(path: Path, layout: Layout) -> Iterator[Row]:
    openpyxl = require("openpyxl", "xlsx")
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that reading does not need
            workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        with closing(workbook):
            totals = {sheet.title: sheet.max_row or 1 for sheet in workbook.worksheets}
            sheet = chosen_sheet(workbook.worksheets, layout)
            header, records = split_header(sheet_records(sheet), layout)
            for number, cells in enumerate(records):
                yield Row(by_name(header, cells), progress=min(number / totals[sheet.title], 1), continental=True)
    except (BadZipFile, KeyError, SyntaxError):
        raise InputError("not an Excel workbook, or a damaged or encrypted one") from None


def chosen_sheet(sheets: list[Any], layout: Layout) -> Any:
    titles = [sheet.title for sheet in sheets]
    if layout.sheet:
        fitting = [sheet for sheet in sheets if sheet.title in named(layout.sheet, titles)]
    else:
        tops = [map(names, islice(sheet_records(sheet), TITLE_ROWS)) for sheet in sheets]
        fitting = [s for s, top in zip(sheets, tops, strict=True) if any(header_rank(r, layout).has_text for r in top)]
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
            check_distinct(file.schema_arrow.names, layout)
            records = chain.from_iterable(batch.to_pylist() for batch in file.iter_batches(batch_size=256))
            for number, cells in enumerate(records):
                yield Row(cells, progress=number / file.metadata.num_rows)
    except pyarrow.ArrowException:
        raise InputError("not a Parquet file, or a damaged one") from None
