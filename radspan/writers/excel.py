"""Flat rows as an Excel workbook, with a sheet that explains the columns."""

import shutil
import traceback
from contextlib import ExitStack, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from radspan.errors import InputError
from radspan.extras import require
from radspan.writers.columns import Column, Rows

SHEET_ROWS = 1_048_575  # Excel's limits
SHEET_CELL = 32_767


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
            close_abandoned_zip(error.args[0])
            raise error.args[0] from None


def close_abandoned_zip(error: OSError) -> None:
    """XlsxWriter leaves it open when the disk fills, and Python would print a traceback on collecting it."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        for value in frame.f_locals.values():
            if isinstance(value, ZipFile):
                with suppress(OSError):
                    value.close()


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
