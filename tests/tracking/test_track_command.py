import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from radspan.cli import app
from radspan.tracking.scoring import score_series

SERIES = Path(__file__).parents[2] / "assets/liver/series/series_tune.jsonl"
EXPORT = """id,patient,date,text
3,$007$,2024-09-02,"Liver: 4.0 cm ablation zone in segment 7, LR-TR nonviable."
9,other,2024-01-01,Liver: normal.
2,$007$,2024-05-10,"Liver: The segment 7 LR-5 mass measures 5.4 cm, previously 3.0 cm."
1,$007$,2024-01-10,Liver: 3.0 cm LR-5 mass in segment 7.
"""


@pytest.fixture
def track(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("export.csv").write_text(EXPORT)
    return lambda *arguments: CliRunner().invoke(app, ["track", *map(str, arguments)])


def test_table(track):
    assert track("export.csv", "-o", "out.csv").exit_code == 0
    names = ("id", "lesion", "growth_percent", "threshold_growth", "treatment", "milan_change")
    assert [[row[name] for name in names] for row in csv.DictReader(Path("out.csv").read_text().splitlines())] == [
        ["1", "1", "", "", "", ""],
        ["2", "1", "80.0", "True", "", "left"],
        ["3", "1", "", "", "newly treated", "came within"],
        ["9", "", "", "", "", ""],
    ]
    assert "+80% in 121 days" in track("export.csv").stdout


def test_plots(track):
    pytest.importorskip("matplotlib")
    assert track("export.csv", "--plot", "plot.svg").exit_code == 0
    assert all(words in Path("plot.svg").read_text() for words in ("Patient $007$", "left Milan", "threshold growth"))
    assert track("export.csv", "--plot", "plot.pdf").exit_code == 0
    assert b"/Count 2" in Path("plot.pdf").read_bytes()


def test_refusals_leave_no_output(track):
    pytest.importorskip("matplotlib")
    Path("undated.csv").write_text("id,patient,text\n1,a,Liver: normal.\n")
    Path("crowd.csv").write_text("patient,date,text\n" + "a,2024-01-01,Normal.\n" * 501)
    for arguments, cause in [
        (["crowd.csv"], "one patient has 501 reports"),
        (["undated.csv"], "date"),
        (["export.csv", "--plot", "plot.doc"], "a plot is one of"),
        ([SERIES, "--plot", "plot.png"], "at most 12 patients"),
    ]:
        result = track(*arguments, "-o", "out.csv")
        assert result.exit_code == 1 and cause in result.output
    assert not Path("out.csv").exists() and not list(Path().glob("plot*"))


def test_links_on_the_tuning_series(nlp):
    assert score_series([json.loads(line) for line in SERIES.read_text().splitlines()], nlp)["link_f1"] >= 0.9
