import json

import pytest
from typer.testing import CliRunner

from radspan.chest.experiments.analysis import correlation, intervals
from radspan.cli import app

ENCODER = """encoder_config: {image_size: 64, blocks: [1, 1], growth: 4, graph_hidden_size: 4}
classifier: [{frozen_blocks: 2, graph_size: 20, epochs: 1, learning_rate: 0.01}]
decoder_config: {context_size: 4, attention_size: 4, topic_size: 8, embedding_size: 2, word_size: 8, max_words: 12}
"""


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chest")
    run("chest", "synthesize", folder, "--studies", 30)
    (folder / "untrained.yml").write_text(ENCODER)
    run("train", folder / "studies.csv", "-o", folder / "model", "--recipe", folder / "untrained.yml")
    return folder


def test_graph(folder):
    result = run("chest", "graph", folder / "studies.csv", "--size", 22, "--picture", folder / "graph.png")
    assert json.loads(result.stdout)["nodes"][19:] == ["other", "heart", "lung"]
    assert (folder / "graph.png").read_bytes().startswith(b"\x89PNG")


def test_evaluate(folder):
    scores = json.loads(run("chest", "evaluate", folder / "studies.csv", "--model", folder / "model").stdout)
    assert (scores["split"], scores["studies"]) == ("test", 6)
    assert 0 <= scores["auc"] <= 1 and 0 <= scores["bleu1"] <= 1


def test_training_studies_are_not_scored(folder):
    table = (folder / "studies.csv").read_text()
    (folder / "crossed.csv").write_text(table.replace("synthetic-0,train", "synthetic-0,test"))
    for command in (["evaluate"], ["experiment", "-o", folder / "crossed"]):
        result = run("chest", *command, folder / "crossed.csv", "--model", folder / "model")
        assert result.exit_code == 1 and "was trained on 1 of these" in result.output


def test_the_labeler_is_not_scored_against_itself(folder):
    assert "no MeSH labels" in run("chest", "evaluate", folder / "studies.csv", "--labeler").output


def test_a_users_table_is_not_overwritten(tmp_path):
    (tmp_path / "studies.csv").write_text("id,frontal,report\n")
    assert run("chest", "synthesize", tmp_path).exit_code == 1
    assert (tmp_path / "studies.csv").read_text() == "id,frontal,report\n"


def test_the_experiment_writes_every_table_and_resumes(folder):
    (folder / "recipe.yml").write_text(ENCODER + "decoder: {epochs: 1, learning_rate: 0.01}")
    (folder / "glove.txt").write_text("heart 0.1 0.2\nno 0.3 -0.1\n")
    options = ["--size", "22", "--other-size", "20", "--resamples", "2", "--noise-studies", "12", "--components", "4"]
    files = ["--model", folder / "model", "--recipe", folder / "recipe.yml", "--glove", folder / "glove.txt"]
    command = ["chest", "experiment", folder / "studies.csv", "-o", folder / "results", *files, *options]
    run(*command)
    metrics = json.loads((folder / "results/metrics.json").read_text())
    trained = ["Our model", "Random embeddings", "Zhang's GCN", "No edges", "20 nodes"]
    assert list(metrics["systems"]) == [*trained, "Fixed report", "Nearest neighbour"]
    assert metrics["systems"]["Fixed report"]["distinct_reports"] == 1
    assert metrics["bootstrap"]["runs"][0] != metrics["bootstrap"]["runs"][1]
    assert list(metrics["noise"]) == ["Clean images", "Noisy images"]
    assert (folder / "results/tables.md").read_text().count("| Fixed report |") == 3
    assert (folder / "results/lengths.png").exists()

    runs = {path: path.stat().st_mtime_ns for path in (folder / "results-work").glob("drafts-*")}
    assert len({path.read_text() for path in runs}) == len(runs) == len(trained) + 2 * 2 + 2
    run(*command)
    assert {path: path.stat().st_mtime_ns for path in (folder / "results-work").glob("drafts-*")} == runs
    assert json.loads((folder / "results/metrics.json").read_text()) == metrics

    (folder / "glove.txt").write_text("heart 0.9 -0.2\nno 0.3 -0.1\n")
    run(*command, "--resamples", 0, "--noise-studies", 0)
    assert len(list((folder / "results-work").glob("drafts-*"))) == len(runs) + len(trained) - 1


def test_intervals():
    [interval] = intervals([{"auc": value, "undefined": None} for value in (0.7, 0.8, 0.9)]).values()
    assert interval == pytest.approx({"mean": 0.8, "sd": 0.1, "ci95": 4.303 * 0.1 / 3**0.5}, abs=1e-4)


def test_correlation():
    auc = {"edema": 0.6, "hernia": 0.7, "opacity": 0.8}
    table = {name: {"reports": 5, "bleu": {"ours": [area, 1 - area, area, area]}} for name, area in auc.items()}
    assert correlation(table, auc, studies=100) == {"All classes": {"classes": 3, "r": pytest.approx([1, -1, 1, 1])}}
