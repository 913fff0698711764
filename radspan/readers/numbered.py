"""Reports that a record system spread over numbered rows."""

from collections.abc import Iterator, Mapping
from typing import Any

from radspan.errors import InputError
from radspan.readers.cells import as_text, filled
from radspan.readers.columns import TEXT_ROLES
from radspan.readers.model import Row
from radspan.streams import grouped

FIELD_WIDTHS = {250, 254, 255, 256, 500, 512, 1000, 1024, 2000, 2048, 4000, 8000, 32767}


def joined_rows(rows: Iterator[Row], columns: Mapping[str, str]) -> Iterator[Row]:
    """One row for each id, in order of first appearance. A report's rows may be anywhere in the file."""
    if "id" not in columns:
        raise InputError(f"rows are numbered in the column {columns['line']!r}, so give --column id=NAME to join them")
    for report_id, parts in grouped(((filled(row.cells.get(columns["id"])) or "", row) for row in rows), as_text):
        if report_id:
            yield joined([Row(*part) for part in parts], columns)
        else:
            yield from (Row(*part)._replace(error="a numbered row has no id") for part in parts)


def joined(parts: list[Row], columns: Mapping[str, str]) -> Row:
    numbers = [filled(part.cells.get(columns["line"])) or "" for part in parts]
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        return parts[0]._replace(error="a line number is missing or is not a whole number")
    by_number = {int(number): part for number, part in zip(numbers, parts, strict=True)}
    if any(by_number[int(number)].cells != part.cells for number, part in zip(numbers, parts, strict=True)):
        return parts[0]._replace(error="two different rows have the same id and line number")
    if len(by_number) == 1 and min(by_number) > 1:
        return parts[0]._replace(error="the report's earlier lines are missing: is the id column the right one?")
    parts = [by_number[number] for number in sorted(by_number)]
    cells: dict[str, Any] = dict(parts[0].cells)
    for part in parts:
        cells |= {name: cell for name, cell in part.cells.items() if not filled(cells.get(name))}
    for name in (columns[role] for role in TEXT_ROLES if role in columns):
        pieces = [as_text(part.cells.get(name)) or "" for part in parts]
        repeated = name != columns.get("text") and len(set(pieces)) == 1  # a join copies the impression to every row
        cells[name] = joined_text(pieces[:1] if repeated else pieces)
    return parts[0]._replace(cells=cells, error=next((part.error for part in parts if part.error), None))


def joined_text(pieces: list[str]) -> str:
    """Pieces are lines, but one that fills a database field was cut, perhaps inside a word or a number."""
    pieces = ["" if piece in ("NULL", "\\N") else piece for piece in pieces]
    width = max(map(len, pieces))
    cut = width in FIELD_WIDTHS or (width > 200 and len(pieces) > 2 and all(len(p) == width for p in pieces[:-1]))
    return "".join(piece if cut and len(piece) == width else piece + "\n" for piece in pieces[:-1]) + pieces[-1]
