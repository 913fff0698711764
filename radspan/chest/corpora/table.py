"""A user's own table of images and reports."""

import csv
from collections.abc import Iterator
from pathlib import Path

from radspan.chest.corpora.study import SPLIT_NAMES, Study, hashed_split
from radspan.errors import InputError


def read_table(path: Path, images: Path | None, seed: int) -> Iterator[Study]:
    """Columns: id, frontal, and report or findings and impression; optionally lateral, indication, patient, split."""
    folder = images or path.parent
    for row in rows_with(path, "id", "frontal"):
        if "split" in row:
            split = SPLIT_NAMES.get(row["split"].lower(), row["split"].lower())
        else:
            split = hashed_split(row.get("patient") or row["id"], seed)
        yield Study(
            row["id"],
            split,
            frontal=str(folder / row["frontal"]),
            lateral=str(folder / row["lateral"]) if row.get("lateral") else None,
            impression=row.get("impression", ""),
            findings=row.get("findings") or row.get("report") or row.get("text", ""),
            indication=row.get("indication", ""),
        )


def rows_with(path: Path, *required: str) -> Iterator[dict[str, str]]:
    """Rows under lower-case column names."""
    with path.open(newline="", encoding="utf-8-sig") as file:
        for raw in csv.DictReader(file):
            row = {name.strip().lower(): value.strip() for name, value in raw.items()}
            if missing := [name for name in required if name not in row]:
                raise InputError(f"{path}: has no column {', '.join(missing)}")
            yield row
