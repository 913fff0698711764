import csv
import errno
import gc
import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pyarrow.parquet
import pytest

import radspan
from radspan.readers import Layout
from radspan.readers.columns import USUAL_NAMES
from radspan.writers import excel
from radspan.writers.columns import MADE_BY
from radspan.writers.label_views import label_view
from radspan.writers.stage_views import stage_view


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def cells(text, *names):
    return [tuple(row[name] for name in names) for row in csv.DictReader(io.StringIO(text))]


def test_jsonl_holds_whole_records_with_clinical_inputs_applied(radspan_cli, export, cohort):
    result = radspan_cli("stage", export(cohort), "--format", "jsonl", "--keep", "site")
    first, second, *_ = lines(result.stdout)
    assert (result.exit_code, result.stderr.split(",")[0].strip()) == (0, "4 reports")
    assert (first["id"], first["site"], first["error"]) == ("007", "=1+1", None)
    assert (first["largest_malignant_mm"], first["stages"]["clip"], second["stages"]["clip"]) == (61, [2], [0])
    assert (first["radspan_version"], first["format_version"]) == (radspan.__version__, 1)


def test_the_readable_table(radspan_cli, export, cohort):
    cohort[0]["id"] = "\x1b[2J007"
    shown = radspan_cli("stage", export(cohort)).stdout
    assert re.search(r"008 +malignant, 24 mm, S7, LR-5 +IB +A +A +within", shown)
    assert "\x1b" not in shown
    patients = radspan_cli("stage", "in.csv", "--rows", "patient").stdout
    assert re.search(r"P1 +3 +2024-03-14, untreated.* 2024-06-02.*\n.*Milan within .*Milan beyond", patients)


def test_standard_input_may_be_a_report_or_an_export(radspan_cli):
    text = "Liver: 2 cm HCC, segment 4."
    for given in (text, f'id,text\nstdin,"{text}"', json.dumps({"id": "stdin", "text": text})):
        [row] = lines(radspan_cli("stage", "-", "--format", "jsonl", input=given).stdout)
        assert (row["id"], row["largest_malignant_mm"]) == ("stdin", 20)


def test_a_row_for_each_lesion(radspan_cli, export, cohort):
    result = radspan_cli("stage", export(cohort[:3]), "--rows", "lesion", "--format", "csv")
    assert cells(result.stdout, "id", "lesion", "class", "segments") == [
        ("007", "1", "malignant", "7"),
        ("007", "2", "benign", "2"),
        ("008", "1", "malignant", "7"),
        ("009", "", "", ""),
    ]


def test_a_row_for_each_patient(radspan_cli, export, cohort):
    cohort.append(cohort[3] | {"id": "011", "exam_date": "2024-05-01", "text": ""})
    result = radspan_cli("stage", export(cohort), "--rows", "patient", "--format", "csv")
    assert cells(
        result.stdout, "patient", "reports", "first_id", "first_milan", "latest_id", "latest_milan", "error"
    ) == [
        ("P1", "3", "008", "within", "007", "beyond", ""),
        ("P2", "2", "010", "within", "011", "", "011: no report text"),
    ]


def test_every_table_format_holds_the_same_cells_and_no_formula(radspan_cli, export, cohort):
    for name in ("out.csv", "out.xlsx", "out.parquet"):
        assert radspan_cli("stage", export(cohort), "--keep", "site", "--keep", "child_pugh", "-o", name).exit_code == 0
    typed = pyarrow.parquet.read_table("out.parquet").to_pylist()
    workbook = openpyxl.load_workbook("out.xlsx")
    header, *rows = workbook["results"].values
    assert [dict(zip(header, row, strict=True)) for row in rows] == typed
    assert (typed[0]["id"], typed[0]["input_child_pugh"], typed[3]["bclc_by_imaging"]) == ("007", "B", "0")
    assert (workbook["results"]["B2"].value, workbook["results"]["B2"].data_type) == ("=1+1", "s")
    assert [row[0] for row in workbook["columns"].values][1:] == list(header)
    assert cells(Path("out.csv").read_text(), "id", "site", "ajcc8")[0] == ("007", "'=1+1", typed[0]["ajcc8"])
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.csv", "out.parquet", "out.xlsx"]


def test_a_full_sheet_continues_on_the_next(radspan_cli, export, cohort, monkeypatch):
    monkeypatch.setattr(excel, "SHEET_ROWS", 3)
    radspan_cli("stage", export(cohort), "-o", "out.xlsx")
    first, second, _ = openpyxl.load_workbook("out.xlsx")
    assert [row[0] for sheet in (first, second) for row in sheet.values] == ["id", "007", "008", "009", "id", "010"]


def test_a_full_disk_under_a_workbook_is_one_line(radspan_cli, export, cohort, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "write", full)
    monkeypatch.setattr(sys, "unraisablehook", (ignored := []).append)
    message = radspan_cli("stage", export(cohort), "-o", "out.xlsx").stderr
    gc.collect()
    assert (message, ignored) == ("Error: out.xlsx: cannot be written: No space left on device\n", [])
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.xlsx.resume"]


def test_a_kept_column_never_gives_way_to_another(radspan_cli, export, cohort):
    name = export([cohort[1] | {"BCLC": "ours", "input_BCLC": "theirs"}])
    shown = radspan_cli("stage", name, "--keep", "BCLC", "--keep", "input_BCLC").stdout
    assert re.search(r"008 +ours +theirs +malignant.* IB +A +A", shown)


def test_an_error_message_cannot_drive_the_terminal(radspan_cli):
    assert radspan_cli("stage", "\x1b]0;a\x07.csv", color=True).stderr == "Error:  ]0;a .csv: no such file or folder\n"


def test_bad_reports_get_their_row_and_a_failing_exit(radspan_cli, export, cohort):
    cohort[0]["ecog"] = "good"
    cohort[1]["text"] = "Secret. " * 20_000
    cohort[2]["text"] = "Secret. " + "A 2 cm liver mass. " * 300
    result = radspan_cli("stage", export(cohort), "--format", "jsonl")
    errors = [row["error"] for row in lines(result.stdout)]
    assert (result.exit_code, errors[0], errors[3]) == (3, "ecog: 'good' is not 0 to 4", None)
    assert "100,000" in errors[1] and "200" in errors[2]
    assert "3 with an error" in result.stderr and "Secret" not in result.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.csv"], "absent.csv: no such file"),
        (["in.csv", "-o", "./in.csv"], "is an input"),
        (["in.csv", "-o", "link.csv"], "is an input"),
        (["in.csv", "-o", "out.doc"], "does not name a format"),
        (["in.csv", "-o", "absent/out.csv"], "folder does not exist"),
        (["in.csv", "--format", "fhir", "--keep", "site"], "--keep is not for fhir"),
        (["in.csv", "--format", "xlsx"], "needs a file"),
        (["in.csv", "-o", "out.csv", "--column", "txt=site"], "no role is called 'txt'"),
        (["in.csv", "--rows", "patient", "--column", "date="], "found no date column"),
        (["in.csv", "--terms", "absent.yaml"], "absent.yaml: no such file"),
        (["in.csv", "--terms", "in.csv"], "in.csv"),
        (["in.csv", "--pipeline", "."], "spaCy cannot load it"),
    ],
)
def test_refusals_are_one_line_and_leave_nothing(radspan_cli, export, cohort, arguments, cause):
    before = Path(export(cohort)).read_bytes()
    Path("link.csv").symlink_to("in.csv")
    result = radspan_cli("stage", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
    assert Path("in.csv").read_bytes() == before and len(list(Path().iterdir())) == 2


def test_a_saved_pipeline_gives_the_same_stages_and_is_recorded(radspan_cli, export, cohort, nlp):
    nlp.to_disk("site")
    plain, saved = (
        lines(radspan_cli("stage", export(cohort), "--format", "jsonl", *more).stdout)
        for more in ([], ["--pipeline", "site"])
    )
    assert [row["stages"] for row in saved] == [row["stages"] for row in plain]
    assert saved[0]["settings"]["pipeline"].startswith("site sha256:")


def test_label(radspan_cli, export):
    name = export([{"id": "x", "text": "Mild cardiomegaly. No pneumothorax.", "ecog": "not read"}])
    [row] = lines(radspan_cli("label", name, "--format", "jsonl").stdout)
    assert (row["findings"]["cardiomegaly"], row["findings"]["pneumothorax"]) == ("positive", "negative")
    assert cells(radspan_cli("label", name, "--format", "csv").stdout, "cardiomegaly", "edema") == [("positive", "")]
    assert re.search(r"x +cardiomegaly .*pneumothorax", radspan_cli("label", name).stdout)


def test_help_imports_nothing_heavy():
    check = "import sys, radspan.cli; sys.exit(bool({'spacy', 'torch', 'pandas', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_the_review_page_is_made_without_torch(export, cohort):
    run = f"from radspan.cli import app; app(['stage', '{export(cohort)}', '-o', 'a.html'], standalone_mode=False)"
    assert (
        subprocess.run([sys.executable, "-c", f"import sys; {run}; sys.exit('torch' in sys.modules)"]).returncode == 0
    )
    assert Path("a.html").exists()


def test_the_manual_has_every_column_and_role():
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text()
    views = (stage_view("report", Layout()), stage_view("lesion", Layout()), label_view(Layout()))
    names = [column.name for view in views for column in view.columns + MADE_BY]
    assert [name for name in [*names, *USUAL_NAMES] if f"`{name}`" not in manual] == []
