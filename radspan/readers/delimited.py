"""Rows of CSV and TSV files."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise, takewhile
from statistics import mode
from typing import Any

from radspan.errors import InputError
from radspan.readers.columns import Rank, header_rank, text_columns
from radspan.readers.model import Layout, Row
from radspan.readers.tables import TITLE_ROWS, by_name, names, split_header

SEPARATORS = ",;\t|"
LONGEST_CELL = 10_000_000
SPILLED = "the row has more cells than the header: is a separator in the text unquoted?"
CUT = "this row or the next has fewer cells than the header: is a line break in the text unquoted?"
ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t", "\\\\": "\\"}


def parted(lines: Sequence[str], separator: str) -> list[list[str]]:
    with suppress(csv.Error):
        return [names(cells) for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True) if any(cells)]
    return []


def best_header(lines: Sequence[str], layout: Layout) -> tuple[Rank, str]:
    """The rank of the likeliest header among these lines, and the separator that gives it."""
    ranks = (
        (header_rank(cells, layout), separator)
        for separator in SEPARATORS
        for line in lines
        if separator in line or separator == ","
        for cells in parted([line], separator)
    )
    return max(ranks, key=lambda ranked: ranked[0], default=(Rank(), ","))


def is_table(lines: Sequence[str], layout: Layout) -> bool:
    """Whether a text starts as an export does. A report too may have a line such as "Accession, Findings"."""
    for separator in SEPARATORS:
        for at, (cells, below) in enumerate(pairwise(parted(lines, separator))):
            rank = header_rank(cells, layout) if len(cells) == len(below) > 1 else Rank()
            if rank.has_text and rank.names == sum(map(bool, cells)) and (at == 0 or rank.known > 1):
                return True
    rank, _ = best_header(list(takewhile(lambda line: ":" not in line, lines)), layout)
    return rank.has_text and rank.known > 1


def csv_rows(lines: Iterator[str], layout: Layout) -> Iterator[Row]:
    top = list(islice(lines, TITLE_ROWS))
    _, separator = best_header(top, layout)
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    # Without `strict`, one stray quotation mark would silently swallow the reports after it.
    reader = csv.reader(chain(top, lines), delimiter=separator, skipinitialspace=True, strict=True)
    records = (list(map(unescaped, cells)) for cells in reader) if separator == "\t" else reader
    try:
        yield from checked_rows(*split_header(records, layout), layout, continental=separator == ";")
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: a quotation mark is unclosed or not doubled ({error})") from None


def checked_rows(header: list[str], records: Iterator[Any], layout: Layout, continental: bool) -> Iterator[Row]:
    """Text that should have been quoted and is not leaves a row with only the start of its report."""
    top = list(islice(records, TITLE_ROWS))
    least = max((place for place, name in enumerate(header, 1) if name), default=0)
    most = max(len(header), mode(map(len, top or [header])))  # some programs end each row with a separator
    text_places = {header.index(name) + 1 for name in text_columns(header, layout)}
    for cells, below in pairwise(chain(top, records, [header])):
        error = None
        if len(cells) > len(header) and (len(cells) > most or any(names(cells[len(header) :]))):
            error = SPILLED
        elif len(cells) in text_places and min(len(cells), len(below)) < least:
            error = CUT
        yield Row(by_name(header, cells), error, 0.0, continental)


def unescaped(cell: str) -> str:
    """PostgreSQL and MySQL write line breaks in tab-separated text as backslash and n."""
    return re.sub(r"\\[nrt\\]", lambda match: ESCAPES[match[0]], cell) if "\\n" in cell and "\n" not in cell else cell
