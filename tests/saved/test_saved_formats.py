"""What users saved with an earlier release still opens. The files in `1/` are in format 1, and are never rewritten."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from typer.testing import CliRunner

import radspan
from radspan.cli import app
from radspan.errors import InputError
from radspan.liver.labels import read_labels

CORRECTED = ["reports.csv", "--corrections", "corrections.jsonl"]
LATER = "is in format 2, from a later release: upgrade radspan"


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("1"), tmp_path / "1"))


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def as_format_2(name):
    text = Path(name).read_text()
    Path(name).write_text(text.replace('_version": 1', '_version": 2').replace('_version":1', '_version":2'))


def test_corrections_restage():
    result = run("stage", *CORRECTED, "--format", "jsonl")
    first = json.loads(result.stdout.splitlines()[0])
    assert (first["largest_malignant_mm"], first["stages"]["milan"]) == (24, ["within"])
    assert first["corrected"]["reviewer"] == "A. Tester" and "2 reports, 1 corrected" in result.stderr
    as_format_2("corrections.jsonl")
    assert LATER in run("stage", *CORRECTED).stderr


def test_results_are_scored():
    arguments = ["evaluate", "corrections.jsonl", "--against", "stages.jsonl", "--format", "json"]
    scores = json.loads(run(*arguments).stdout)
    assert (scores["format_version"], scores["headline"]["lesion_f1"]) == (1, 1)
    as_format_2("stages.jsonl")
    assert LATER in run(*arguments).stderr


@pytest.mark.parametrize("name", ["labels.jsonl", "labels.spacy", "brat"])
def test_labels_open(nlp, name):
    [labels] = read_labels([name], nlp)
    assert (labels.id, labels.text[20:24], labels.clusters) == ("007", "mass", [[(20, 24)], [(46, 50)]])
    assert [each.mm for template in labels.templates for each in template.attributes if each.mm] == [(240,), (9,)]


def test_later_labels_are_refused(nlp):
    as_format_2("labels.jsonl")
    configuration = Path("brat/annotation.conf")
    configuration.write_text(configuration.read_text().replace("format 1", "format 2"))
    [doc] = DocBin().from_disk("labels.spacy").get_docs(nlp.vocab)
    doc.user_data["radspan_labels"]["format_version"] = 2
    DocBin(docs=[doc], store_user_data=True).to_disk("labels.spacy")
    for name in ("labels.jsonl", "labels.spacy", "brat"):
        with pytest.raises(InputError, match=f"{name}.* {LATER}"):
            read_labels([name], nlp)


@pytest.mark.parametrize(("release", "is_reused"), [("0.1.0", True), ("9.9.9", False)])
def test_an_interrupted_run_goes_on_or_after_an_upgrade_starts_over(monkeypatch, release, is_reused):
    monkeypatch.setattr(radspan, "__version__", release)
    assert ("2 from the interrupted run" in run("stage", "reports.csv", "-o", "unfinished.jsonl").stderr) == is_reused
    sizes = [json.loads(line)["largest_malignant_mm"] for line in Path("unfinished.jsonl").read_text().splitlines()]
    assert sizes == [240, 56]


def test_a_later_journal_is_refused_and_kept():
    with closing(sqlite3.connect("unfinished.jsonl.resume")) as journal:
        journal.execute("PRAGMA user_version = 2")
    assert LATER in run("stage", "reports.csv", "-o", "unfinished.jsonl").stderr
    assert Path("unfinished.jsonl.resume").exists()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("stages.csv", ["stage", *CORRECTED]),
        ("lesions.csv", ["stage", *CORRECTED, "--rows", "lesion"]),
        ("tracks.csv", ["track", *CORRECTED]),
        ("findings.csv", ["label", "reports.csv"]),
    ],
)
def test_a_table_of_format_1_keeps_its_columns_and_their_values(name, arguments):
    """radspan does not read its tables back, but users' scripts do."""
    names = Path(name).read_text().splitlines()[0].split(",")
    saved, now = (
        [[row[name] for name in names if name != "radspan_version"] for row in csv.DictReader(text.splitlines())]
        for text in (Path(name).read_text(), run(*arguments, "--format", "csv").stdout)
    )
    assert now == saved
