import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
import yaml
from safetensors.torch import load_file, save_file
from typer.testing import CliRunner

from hf_models.densenet import DenseNet
from radspan.chest.evaluation import draft_corpus
from radspan.chest.training.agreement import Agreement
from radspan.chest.training.calibration import platt_scaling
from radspan.chest.training.language import Language
from radspan.chest.training.recipe import RECIPES, load_recipe
from radspan.chest.training.run import train
from radspan.chest.training.weights import load_densenet, load_glove
from radspan.cli import app
from radspan.errors import InputError
from radspan.metrics.chest import class_auc


def test_the_classifier_learns_from_the_images(model, corpus, home):
    drafts = draft_corpus(model, corpus["test"], home / "work")
    assert (
        class_auc([list(draft["findings"].values()) for draft in drafts], list(corpus["test"]["labels"]))["auc"] > 0.75
    )


def test_evaluation_refuses_training_studies(model, corpus, home):
    with pytest.raises(InputError, match="trained on 36 of these studies"):
        draft_corpus(model, corpus["train"], home / "work")


def test_an_interrupted_run_resumes_to_the_same_weights(tiny, home, tmp_path):
    (classifier,) = (home / "work").glob("Classifier-*")
    _, last = sorted(classifier.glob("checkpoint-*"))
    shutil.rmtree(last)
    arguments = ["train", home / "studies.csv", "-o", tmp_path / "again", "--recipe", "tiny", "--work", home / "work"]
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0 and "'epoch': '7'" not in result.stdout and last.exists()
    first, second = (load_file(folder / "model.safetensors") for folder in (tiny, tmp_path / "again"))
    torch.testing.assert_close(first, second, atol=0, rtol=0)


def test_a_model_is_not_overwritten_unasked(tiny, home):
    result = CliRunner().invoke(app, ["train", str(home / "studies.csv"), "-o", str(tiny)])
    assert result.exit_code == 1 and "--overwrite" in result.stderr


def test_vocabulary_and_classes_grow_from_a_checkpoint(tiny, model, corpus, home, tmp_path):
    wording = yaml.safe_load((RECIPES.parent / "wording.yml").read_text())
    wording["subjects"] = {"goitre": {"words": "goitre", "finding": "goitre"}, **wording["subjects"]}
    (tmp_path / "wording.yml").write_text(yaml.safe_dump(wording))
    recipe = load_recipe("tiny")
    still = {"epochs": 1, "learning_rate": 0.0}
    recipe.classifier, recipe.decoder = [replace(recipe.classifier[0], **still)], replace(recipe.decoder, **still)
    recipe = replace(recipe, wording=str(tmp_path / "wording.yml"), ridge=None, view_check=None, consensus=None)
    more = corpus.map(lambda study: {"id": f"new-{study['id']}", "report": f"Retrosternal goitre. {study['report']}"})
    grown = train(more, recipe, None, home / "work-grown", start=tiny)
    old, new = model.config, grown.config
    assert new.findings == [*old.findings, "goitre"] and new.words == [*old.words, "retrosternal", "goitre"]
    assert len(new.training_ids) == 2 * len(old.training_ids)
    assert torch.equal(grown.decoder.word_output.weight[:-2], model.decoder.word_output.weight)
    rows = [new.outputs.index(name) for name in old.outputs]
    assert torch.equal(grown.encoder.classifier.weight[rows], model.encoder.classifier.weight)


@pytest.mark.parametrize(("prefix", "channels", "scale"), [("", 3, 3), ("module.densenet121.", 3, 3), ("", 1, 512)])
def test_other_libraries_densenet_weights_load(tmp_path, prefix, channels, scale):
    source, target = DenseNet([2, 1], 4), DenseNet([2, 1], 4)
    weights = source.state_dict() | {"features.conv0.weight": torch.ones(8, channels, 7, 7)}
    save_file({prefix + name.replace("conv1.", "conv.1."): value for name, value in weights.items()}, tmp_path / "w")
    load_densenet(target, str(tmp_path / "w"))
    assert (target.features.conv0.weight == scale).all()
    assert torch.equal(*(net.features.denseblock1.denselayer2.conv1.weight for net in (source, target)))
    with pytest.raises(InputError, match="not DenseNet-121 weights"):
        load_densenet(DenseNet([3, 1], 4), str(tmp_path / "w"))


def test_unusable_starting_files_are_refused(tmp_path):
    (tmp_path / "bad").write_text("subjects: {}")
    with pytest.raises(InputError, match="bad: is no safetensors file"):
        load_densenet(DenseNet([1], 4), str(tmp_path / "bad"))
    save_file(DenseNet([1], 8).state_dict(), tmp_path / "wide")
    with pytest.raises(InputError, match="wide: this DenseNet has other widths"):
        load_densenet(DenseNet([1], 4), str(tmp_path / "wide"))
    with pytest.raises(InputError, match="bad: is no wording file: it lacks 'details'"):
        Language(str(tmp_path / "bad"))


def test_words_that_glove_lacks_keep_a_vector(tmp_path):
    (tmp_path / "glove.txt").write_text("hiatal 1 0\nhernia 0 1\nzebra 5 5\n")
    embeddings = torch.nn.Embedding(2, 2)
    load_glove(embeddings, ["hiatal hernia", "cardiomegaly"], tmp_path / "glove.txt")
    assert embeddings.weight[0].tolist() == [0.5, 0.5] and embeddings.weight[1].all()


def test_calibration_recovers_the_true_scale():
    torch.manual_seed(0)
    true_logits = torch.randn(4000, 2) * 2 - 1
    targets = torch.bernoulli(true_logits.sigmoid())
    found = platt_scaling(true_logits * 2 + 3, targets, targets)
    torch.testing.assert_close(found, torch.tensor([[0.5, -1.5]] * 2), atol=0.15, rtol=0)


def test_consensus_prefers_the_wording_of_similar_studies():
    references = ["The lungs are clear."] * 3 + ["There is mild cardiomegaly."] * 3
    drafts = ["The lungs are clear.", "Mild cardiomegaly."]
    scores = [Agreement(references, 0)(drafts, np.array([near, near])) for near in ([0, 1, 2], [3, 4, 5])]
    assert [score.argmax() for score in scores] == [0, 1]


def test_recipes(tmp_path):
    assert all(load_recipe(name).classifier for name in ("shipped", "paper", "tiny"))
    (tmp_path / "typo.yml").write_text("decoder: {epoch: 3}")
    with pytest.raises(InputError, match="typo.yml: is no recipe: .*'epoch'"):
        load_recipe(tmp_path / "typo.yml")
