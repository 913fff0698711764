"""A user's own table of images and reports."""

from collections.abc import Iterator
from pathlib import Path

from radspan.chest.corpora.study import SPLIT_NAMES, Study, hashed_split
from radspan.errors import InputError
from radspan.readers import Layout
from radspan.readers.cells import filled
from radspan.readers.columns import find_columns, listed, squashed
from radspan.readers.sources import file_rows


def read_table(path: Path, images: Path | None, seed: int) -> Iterator[Study]:
    """Columns: id, frontal, and report or findings and impression; optionally lateral, indication, patient, split."""
    folder = images or path.parent
    splits: dict[str, str] = {}
    for row in rows_with(path, "id", "frontal"):
        patient = row.get("patient")
        if "split" in row:
            split = SPLIT_NAMES.get(row["split"].lower(), row["split"].lower())
        else:
            split = hashed_split(patient or row["id"], seed)
        if patient and splits.setdefault(patient, split) != split:
            raise InputError(f"{path}: study {row['id']} is in {split!r}, but its patient is in {splits[patient]!r}")
        findings, impression = row.get("findings") or row.get("text", ""), row.get("impression", "")
        yield Study(
            row["id"],
            split,
            frontal=str(folder / row["frontal"].replace("\\", "/")),
            lateral=str(folder / row["lateral"].replace("\\", "/")) if row.get("lateral") else None,
            impression="" if impression in findings else impression,
            findings=findings,
            indication=row.get("indication", ""),
        )


def rows_with(path: Path, *required: str, text_column: str | None = None) -> Iterator[dict[str, str]]:
    """Each row's cells, under their role (id, text, patient) and their column's name in bare lower case."""
    layout = Layout({"text": text_column} if text_column else {}, timeline="find", clinical=False)
    roles = None
    try:
        for number, row in enumerate(file_rows(path, path.stem, layout), 1):
            roles = roles or find_columns(list(row.cells), layout)
            headers = {squashed(header): header for header in row.cells} | roles
            cells = {name: filled(row.cells.get(header)) or "" for name, header in headers.items()}
            if row.error:
                raise InputError(f"row {number}: {row.error}")
            if missing := [name for name in required if name not in cells]:
                raise InputError(f"no column is called {missing[0]!r}; {listed(list(row.cells))}")
            if not cells[required[0]]:
                raise InputError(f"row {number} has no {required[0]}")
            yield cells
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
