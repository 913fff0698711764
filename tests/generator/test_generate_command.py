import csv
import json

import pytest
import torch
from PIL import Image
from typer.testing import CliRunner

from hf_models.folded_densenet import has_bfloat16
from radspan.chest.drafting import Drafter
from radspan.chest.studies import Study, read_studies
from radspan.cli import app
from spacy_components.chest.classes import CLASSES

FRONTAL, LATERAL = (f"images/synthetic-4-{view}.png" for view in ("frontal", "lateral"))


@pytest.fixture
def generate(tiny):
    return lambda *arguments: CliRunner().invoke(app, ["generate", "--model", str(tiny), *map(str, arguments)])


def test_the_command_and_the_model_give_the_same_draft(generate, home, model, processor, pairs):
    record = json.loads(generate(home / FRONTAL, home / LATERAL, "--format", "jsonl").stdout)
    output = model.generate(**processor(images=pairs[:1]), return_dict_in_generate=True)
    assert record["report"] == processor.decode(output.sequences[0])
    assert list(record["findings"]) == CLASSES
    assert list(record["findings"].values()) == pytest.approx(output.probabilities[0].tolist(), abs=1e-4)


def test_the_readable_draft_is_marked_and_names_classes_accurately(generate, home):
    printed = generate(home / FRONTAL).stdout
    assert "RESEARCH DRAFT" in printed and "abnormal lung volume" in printed


def test_a_bad_study_does_not_stop_the_others(generate, home, tmp_path):
    Image.effect_noise((200, 200), 60).save(home / "noise.png")
    rows = [f"good,{FRONTAL},{LATERAL}", "lost,gone.png,", "noise,noise.png,", f"../swapped,{LATERAL},{FRONTAL}"]
    (home / "some.csv").write_text("\n".join(["id,frontal,lateral", *rows, f"twice,{FRONTAL},{FRONTAL}", "none,,"]))
    result = generate("--studies", home / "some.csv", "-o", tmp_path / "out.csv", "--explain", tmp_path / "maps")
    good, lost, noise, swapped, twice, none = csv.DictReader((tmp_path / "out.csv").open())
    assert result.exit_code == 3 and "3 of 6 studies have no draft" in result.stderr
    assert "gone.png" in lost["error"] and "not look like a chest" in noise["error"] and "no image" in none["error"]
    assert not noise["report"] and not noise["normal"]
    assert swapped["report"] == good["report"] and "swapped" in swapped["note"] and "first" in twice["note"]
    assert {file.stem for file in (tmp_path / "maps/good").iterdir()} == set(CLASSES)
    assert len(list((tmp_path / "maps").iterdir())) == 3


def test_one_bad_image_is_an_error_and_writes_nothing(generate, home, tmp_path):
    result = generate(home / LATERAL, "-o", tmp_path / "out.jsonl")
    assert result.exit_code == 1 and "no frontal view" in result.stderr and not list(tmp_path.iterdir())


def test_an_image_is_never_overwritten(generate, home):
    assert "is an input" in generate(home / FRONTAL, "-o", home / FRONTAL, "--format", "jsonl").stderr


def test_a_studies_file_as_a_spreadsheet_saves_it(tmp_path):
    (tmp_path / "s.csv").write_text(
        "\ufeffWard list\r\nID;Frontal;Lateral\r\n\r\n007; x\\a.png ;\r\n", encoding="utf-8"
    )
    assert read_studies(tmp_path / "s.csv") == [Study("007", tmp_path / "x/a.png", None)]


def test_several_batches_keep_their_order_and_the_plain_model_s_probabilities(tiny, home, model, processor):
    studies = read_studies(home / "studies.csv")[:35]
    drafts = list(Drafter(tiny)(studies))
    assert [draft.study for draft in drafts] == studies
    plain = model(**processor(images=[[Image.open(file) for file in study.files] for study in studies]))
    found = torch.tensor([list(draft.findings.values()) for draft in drafts])
    torch.testing.assert_close(found, plain.probabilities, atol=0.05 if has_bfloat16(model.device) else 1e-4, rtol=0)
