import csv

import pytest
from typer.testing import CliRunner

from radspan.cli import app

HEADER = ["id", "mrn", "exam_date", "text", "child_pugh", "ecog", "afp", "site"]
COHORT = [
    [
        "007",
        "P1",
        "2024-06-02",
        "Liver: 6.1 cm LR-5 mass in segment 7. 8 mm cyst in segment 2.",
        "B",
        "0",
        "1,200",
        "=1+1",
    ],
    ["008", "P1", "2024-03-14", "Liver: single 2.4 cm LR-5 mass in segment 7.", "A", "0", "<5", "North"],
    ["009", "P1", "2023-09-01", "Liver: no focal lesion.", "", "", "", "North"],
    ["010", "P2", "2024-01-25", "Liver: single 1.5 cm LR-5 observation in segment 3.", "", "", "", "South"],
]


@pytest.fixture
def cohort():
    return [dict(zip(HEADER, row, strict=True)) for row in COHORT]


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Write rows as a CSV file in the working folder."""
    monkeypatch.chdir(tmp_path)

    def export(rows, name="in.csv"):
        with (tmp_path / name).open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        return name

    return export


@pytest.fixture
def radspan_cli():
    return lambda *args, **kwargs: CliRunner().invoke(app, list(args), catch_exceptions=False, **kwargs)
