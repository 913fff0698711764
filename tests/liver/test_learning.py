import json
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

import radspan
from radspan.cli import app
from radspan.liver.experiments import split
from radspan.liver.labels import read_labels
from radspan.liver.records import stage_record
from radspan.liver.running import run_with
from radspan.review.corrections import Corrections
from spacy_components.tumors.templates.types import Attribute, Template

ASSETS = Path(__file__).parents[2] / "assets/liver"
SITE, SMALL = ASSETS / "site", ASSETS / "corpus/00.jsonl"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def scores(*arguments):
    return json.loads(run("evaluate", *arguments, "--format", "json").stdout)


def test_a_site_teaches_a_noun_and_leaves_no_name_in_the_pipeline(tmp_path):
    """Every report calls its lesion "process", which the pipeline is taught not to count. One names a patient."""
    text = "Liver: A 2{} mm enhancing process lies in segment {}."
    lines = [{"id": n, "text": text.format(n, n), "clusters": []} for n in range(1, 9)]
    lines.append({"id": 9, "text": "Liver: The Zyxwick mass is 3 cm.", "clusters": [[[19, 23]]]})
    (tmp_path / "site.jsonl").write_text("\n".join(map(json.dumps, lines)))
    folder = tmp_path / "pipeline"
    assert run("liver", "train", tmp_path / "site.jsonl", "--corpus", SMALL, "-o", folder).exit_code == 0

    assert radspan.load()(text.format(0, 5))._.lesions
    trained = spacy.load(folder)
    assert not trained(text.format(0, 5))._.lesions
    assert trained("Liver: A 3 cm mass in segment 5, LR-5.")._.stages["milan"] == ["within"]
    assert not any(b"zyxwick" in file.read_bytes().lower() for file in folder.rglob("*") if file.is_file())
    assert scores(tmp_path / "site.jsonl", SITE / "test.jsonl", "--pipeline", folder)["trained_on"] == 9
    assert "not empty" in run("liver", "train", SMALL, "--alone", "-o", folder).stderr


def test_weights_alone_are_what_the_shipped_package_holds(tmp_path):
    assert run("liver", "train", ASSETS / "brat", "--alone", "--weights-only", "-o", tmp_path).exit_code == 0
    shipped = ASSETS.parents[1] / "packages/radspan_liver"
    assert {file.name for file in tmp_path.iterdir()} == {file.name for file in shipped.glob("*.json")}
    for file in tmp_path.iterdir():
        assert json.loads(file.read_text()).keys() == json.loads((shipped / file.name).read_text()).keys()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["liver", "train", SITE / "test.jsonl", "--alone", "-o", "out"], "training needs 20"),
        (["liver", "train", SITE / "test.jsonl", "-o", "out"], "point --corpus at"),
        (["liver", "train", ASSETS / "cases.jsonl", "--alone", "-o", "out"], "has no clusters"),
        (["liver", "convert", SITE / "test.jsonl", "-o", "out.csv"], "name a .jsonl or .spacy"),
        (["evaluate", ASSETS / "cases.jsonl"], "nothing to score"),
        (["evaluate", SITE / "test.jsonl", "--given", "templates"], "no report has labelled templates"),
        (["evaluate", SITE / "test.jsonl", "--against", SITE / "corrected.jsonl"], "no result for report board-11"),
    ],
)
def test_refusals(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert result.exit_code == 1 and cause in result.stderr


def test_labels_are_never_replaced_by_an_output(tmp_path):
    (labels := tmp_path / "a.jsonl").write_bytes((SITE / "test.jsonl").read_bytes())
    for command in (["evaluate"], ["liver", "convert"]):
        assert "is an input" in run(*command, tmp_path, "-o", labels).stderr


def test_scoring_the_output_of_stage_equals_scoring_the_pipeline(tmp_path):
    run("stage", SITE / "test.jsonl", "-o", tmp_path / "out.jsonl")
    assert scores(SITE / "test.jsonl", "--against", tmp_path / "out.jsonl") == scores(SITE / "test.jsonl")


def test_a_line_that_restages_a_report_is_also_its_labels(tmp_path, nlp):
    text = "Liver: A 3 cm mass in segment 5, LR-5. Tumor thrombus in the portal vein cannot be excluded."
    review = {"format_version": 1, "id": "1", "text": text, "reviewer": "A", "date": "2027-01-15", "unsure": None}
    (file := tmp_path / "corrections.jsonl").write_text(json.dumps(stage_record(nlp(text)) | review))
    assert Corrections.load(file).ids == {"1"}
    found = scores(file)["headline"]
    assert found["lesion_f1"] == found["all_staging_inputs"] == 1


def test_agreement_is_given_for_each_section(tmp_path):
    text = "FINDINGS: Liver: A mass and a cyst.\nIMPRESSION: The mass."
    mass, cyst, again = [19, 23], [30, 34], [52, 56]
    for name, clusters in (("a", [[mass, again], [cyst]]), ("b", [[mass], [cyst, again]])):
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"id": 1, "text": text, "clusters": clusters}))
    found = scores(tmp_path / "a.jsonl", "--against", tmp_path / "b.jsonl", "--sections")
    assert found["references"]["muc"]["f1"] == 0
    assert [part["references"]["b_cubed"]["f1"] for part in found["sections"].values()] == [1, 1]
    assert not found["characteristics"] and not found["staging"]


def test_one_section_gives_only_its_own_lesions(nlp):
    text = "FINDINGS: Liver: A 32 mm mass in segment 5.\nIMPRESSION: Hepatocellular carcinoma in segment 5."
    read = {name: run_with(nlp, text, section=name)._.lesions for name in ("findings", "impression", None)}
    found = {name: (lesion.malignancy, lesion.size_mm) for name, (lesion,) in read.items()}
    assert found == {"findings": ("unknown", 32), "impression": ("malignant", None), None: ("malignant", 32)}


def test_supplied_templates_are_resolved_and_staged(nlp):
    text = "Leber: Herd von 6 cm, bösartig."
    attributes = Attribute("hasMeasurement", 16, 20, mm=(60,)), Attribute("hasTumEvid", 22, 30, "hcc", "stated")
    assert run_with(nlp, text, [Template(7, 11, attributes)])._.stages["milan"] == ["beyond"]


def test_no_text_is_both_trained_on_and_scored(nlp):
    reports = read_labels([SITE / "test.jsonl"], nlp)
    reports += [labels.model_copy(update={"id": "copy", "text": labels.text + "\n"}) for labels in reports]
    folds = list(split(reports, 3, 0))
    assert sum(len(test) for _, test in folds) == len(reports)
    for training, test in folds:
        assert not {labels.text.strip() for labels in training} & {labels.text.strip() for labels in test}


def test_the_experiment_writes_every_table(tmp_path, nlp):
    names = {file.stem for file in (ASSETS / "brat").glob("*.ann")}
    lines = [line for file in (ASSETS / "corpus").iterdir() for line in file.read_text("utf-8").split("\n") if line]
    (tmp_path / "a.jsonl").write_text("\n".join(line for line in lines if json.loads(line)["id"] in names), "utf-8")
    assert (
        run("liver", "experiment", tmp_path / "a.jsonl", ASSETS / "brat", "--folds", 2, "-o", tmp_path).exit_code == 0
    )
    titles = [line.split(":")[0] for line in (tmp_path / "tables.md").read_text("utf-8").split("\n") if "##" in line]
    assert titles == [f"## Table {number}" for number in (9, 9, 10, 11, 12)]
    runs = {
        tuple(run["condition"].values()): run for run in json.loads((tmp_path / "metrics.json").read_text())["runs"]
    }
    none, system, gold = (runs["gold", name, "our features", None] for name in ("none", "consistent", "gold"))
    assert (
        none["references"]["muc"]["f1"] == 0 < system["references"]["muc"]["f1"] <= gold["references"]["muc"]["f1"] == 1
    )
    assert none["characteristics"]["count_malignant"]["exact"] < gold["characteristics"]["count_malignant"]["exact"]
