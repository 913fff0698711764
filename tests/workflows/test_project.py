import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner
from weasel.cli.run import project_run
from weasel.util import load_project_config

from radspan.cli import app

ROOT = Path(__file__).parents[2]


def test_all_runs_offline_and_its_wheel_loads_by_name(tmp_path, monkeypatch, capsys):
    pytest.importorskip("accelerate")
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "assets/liver", tmp_path / "assets/liver")
    corpus = "assets/liver/corpus/00.jsonl"
    command = [sys.executable, "-m", "spacy", "project", "run", "all", ".", "--vars.corpus", corpus]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"HF_HUB_OFFLINE": "1", "PIP_NO_INDEX": "1"}, check=True)

    work = tmp_path / "work"
    assert json.loads((work / "pipeline-metrics.json").read_text())["headline"]["coreference_f1"] > 0.8
    assert json.loads((work / "generator-metrics.json").read_text())["bleu1"] > 0
    assert len(json.loads((work / "graph.json").read_text())["nodes"]) == 24

    project_run(tmp_path, "all", overrides={"vars.corpus": corpus}, dry=True)
    assert "Running command" not in capsys.readouterr().out

    shutil.unpack_archive(next(work.glob("dist/*.whl")), tmp_path / "installed", "zip")
    monkeypatch.syspath_prepend(tmp_path / "installed")
    doc = spacy.load("en_site_liver")("Liver: Segment 3 holds a 29 mm nidus with washout, LR-5.")
    assert [lesion.size_mm for lesion in doc._.lesions] == [29]


def test_every_command_uses_options_that_exist(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    commands = load_project_config(tmp_path, overrides={"vars.iu": "/my data/iu"})["commands"]
    assert all("," not in path for command in commands for path in command.get("deps", []))
    scripts = [shlex.split(line) for command in commands for line in command["script"]]
    assert any("/my data/iu" in words for words in scripts)
    for words in scripts:
        if words[:3] == ["python", "-m", "radspan"]:
            assert CliRunner().invoke(app, [*words[3:], "--help"]).exit_code == 0, words


@pytest.mark.parametrize(("device", "visible"), [("auto", "3,5"), ("cpu", "-1"), ("cuda:1", "5"), ("cuda:2", None)])
def test_a_device_is_chosen_among_those_given(device, visible, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3,5")
    result = CliRunner().invoke(app, ["--device", device, "train", "--help"])
    assert (os.environ["CUDA_VISIBLE_DEVICES"] if result.exit_code == 0 else None) == visible
