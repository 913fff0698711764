"""The studies that `radspan generate` is asked to draft."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from radspan.chest.corpora.table import rows_with
from radspan.errors import InputError


class Study(NamedTuple):
    id: str
    frontal: Path | None
    lateral: Path | None = None

    @property
    def files(self) -> list[Path]:
        return [Path(file) for file in (self.frontal, self.lateral) if file]


def read_studies(table: Path) -> list[Study]:
    """Columns: id, frontal and, optionally, lateral. Paths are relative to the table."""

    def located(cell: str | None) -> Path | None:
        return table.parent / cell.strip().replace("\\", "/") if cell else None

    rows = rows_with(table, "id", "frontal")
    studies = [Study(row["id"], located(row["frontal"]), located(row.get("lateral"))) for row in rows]
    if not studies:
        raise InputError(f"{table}: holds no study")
    name, count = Counter(study.id for study in studies).most_common(1)[0]
    if count > 1:
        raise InputError(f"{table}: study {name} is listed {count} times")
    return studies
