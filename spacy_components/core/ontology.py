"""The ontology table: tab-separated, one term a row, with | between the values of a cell."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError


class Term(NamedTuple):
    id: str
    label: str
    synonyms: list[str]
    is_a: list[str]
    part_of: list[str]
    category: str
    fma: list[str]
    radlex: list[str]


def read_table(path: str | Path) -> list[Term]:
    """Only the columns id and label must be there."""
    try:
        with Path(path).open(newline="", encoding="utf-8-sig") as file:
            rows = (cells for cells in csv.reader(file, delimiter="\t") if any(map(str.strip, cells)))
            headers = ([name.strip().lower().replace(" ", "_") for name in cells] for cells in rows)
            header = next((names for names in headers if {"id", "label"} <= set(names)), None)
            if header is None:
                raise InputError(f"{path}: no tab-separated id and label columns; see `radspan ontology convert`")
            return [as_term(dict(zip(header, map(str.strip, cells), strict=False))) for cells in rows]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (UnicodeError, csv.Error):
        raise InputError(f"{path}: not a tab-separated table in UTF-8") from None


def as_term(row: dict[str, str]) -> Term:
    def values(column: str) -> list[str]:
        return [value.strip() for value in row.get(column, "").split("|") if value.strip()]

    names, links = (row.get("id", ""), row.get("label", ""), values("synonyms")), (values("is_a"), values("part_of"))
    return Term(*names, *links, row.get("category", "").lower(), values("fma"), values("radlex"))


def write_table(terms: Iterable[Term], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(Term._fields)
        writer.writerows([cell if isinstance(cell, str) else "|".join(cell) for cell in term] for term in terms)
