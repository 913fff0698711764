import json
import subprocess
import sys

import pytest
import torch
from transformers import AutoModel, AutoProcessor, pipeline

from hf_models import RadspanConfig, RadspanModel
from hf_models.densenet import DenseNet
from hf_models.graph_convolution import adjacency
from hf_models.view_check import DOUBTFUL, FRONTAL, LATERAL, OTHER, arrangement
from hf_models.wording import START
from radspan.chest.checkpoints import load_checkpoint
from radspan.errors import InputError


@pytest.mark.parametrize("layer", ["ours", "zhang"])
def test_edges_change_the_output_and_get_gradients(model, processor, pairs, layer):
    model.config.graph_layer = layer
    torch.manual_seed(0)
    model = RadspanModel(model.config).eval()
    torch.nn.init.normal_(model.encoder.attention.weight)
    torch.nn.init.normal_(model.encoder.node_classifier)
    inputs, graph = processor(images=pairs[:2]), model.encoder.graph
    graph.links.requires_grad_()
    linked = model(**inputs, finding_labels=torch.ones(2, 20))
    linked.loss.backward()
    effusion, thickening = (model.config.nodes.index(name) + 1 for name in ("effusion", "thickening"))
    assert graph.links[effusion, thickening] == 1 and graph.links.grad[effusion, thickening] != 0
    assert all(weight.grad.any() for name, weight in graph.named_parameters() if "messages" in name and weight.ndim > 1)
    model.config.edges = []
    graph.links = adjacency(model.config)
    assert (model(**inputs).logits - linked.logits).abs().max() > 1e-3


@pytest.mark.parametrize("beams", [1, 3])
def test_batched_and_single_generation_agree(model, processor, pairs, beams):
    studies = [*pairs[:5], pairs[5][:1]]
    together = processor.batch_decode(model.generate(**processor(images=studies), num_beams=beams))
    alone = [processor.decode(model.generate(**processor(images=[study]), num_beams=beams)[0]) for study in studies]
    assert together == alone and all(together)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16, torch.float64])
def test_a_model_of_another_precision_drafts_too(model, processor, pairs, dtype):
    inputs = processor(images=pairs[:2])
    expected = model(**inputs).probabilities
    output = model.to(dtype).generate(**inputs, return_dict_in_generate=True)
    torch.testing.assert_close(output.probabilities.float(), expected, atol=0.1, rtol=0)
    assert all(processor.batch_decode(output.sequences))


def test_sampling_varies_and_follows_the_seed(model, processor, pairs):
    def sample(seed):
        torch.manual_seed(seed)
        return model.generate(**processor(images=pairs[:3]), do_sample=True, temperature=3.0, min_p=0.0).tolist()

    assert sample(1) == sample(1) != sample(2)


def test_both_losses_reach_their_weights(model, processor, pairs):
    inputs = processor(images=pairs[:2], text=["No pleural effusion. The lungs are clear.", "An unheard-of word"])
    model.train()(**inputs, finding_labels=torch.zeros(2, 20)).loss.backward()
    idle = [name for name, weight in model.named_parameters() if weight.grad is None]
    assert all(name.startswith("view_check") for name in idle)


def test_a_decoding_step_equals_the_trained_lstm(model):
    decoder, vector = model.decoder, torch.randn(1, model.config.topic_size)
    hidden = cell = torch.zeros(1, model.config.word_size)
    loss, words = 0, [5, 6, 3]
    for before, after in zip([START, *words], words, strict=False):
        logits, hidden, cell = decoder.next_word(torch.tensor([before]), decoder.sentence_gates(vector), hidden, cell)
        loss -= logits.log_softmax(1)[0, after]
    torch.testing.assert_close(loss, decoder.word_loss([words], vector))


@pytest.mark.parametrize("blocks", [0, 1, 2, 3])
def test_the_backbone_can_be_cut_after_any_block(blocks):
    backbone, pixels = DenseNet([1, 2, 1], 4).eval(), torch.randn(2, 1, 64, 64)
    maps = backbone.between(backbone.between(pixels, 0, blocks), blocks, 3)
    torch.testing.assert_close(maps, backbone.features(pixels))


def test_swapped_views_are_put_right_and_a_lone_lateral_is_refused(model, processor, pairs):
    frontal, lateral = pairs[0]
    output = model.generate(**processor(images=[[frontal, lateral], [lateral, frontal]]), return_dict_in_generate=True)
    torch.testing.assert_close(*output.probabilities)
    with pytest.raises(ValueError, match="study 2: the study has no frontal view"):
        model.generate(**processor(images=[[frontal], [lateral]]))


def test_a_doubtful_picture_is_never_read():
    assert arrangement([FRONTAL, DOUBTFUL])[0] == [0]
    for kinds, which in ([FRONTAL, OTHER], "second"), ([DOUBTFUL, LATERAL], "first"), ([DOUBTFUL], "the"):
        with pytest.raises(ValueError, match=f"{which} image does not look like a chest"):
            arrangement(kinds)


def test_saving_changes_no_draft(trained, model, processor, pairs):
    inputs = processor(images=pairs)
    assert torch.equal(trained.generate(**inputs), model.generate(**inputs))


def test_auto_classes_and_pipeline(tiny, model, processor, pairs):
    expected = processor.batch_decode(model.generate(**processor(images=pairs[:2])))
    loaded, reader = AutoModel.from_pretrained(tiny), AutoProcessor.from_pretrained(tiny, trust_remote_code=True)
    assert loaded.dtype == torch.float32
    assert reader.batch_decode(loaded.generate(**reader(images=pairs[:2], return_tensors="pt"))) == expected
    draft = pipeline("chest-report-generation", model=loaded, processor=reader)
    studies = [{"frontal": frontal, "lateral": lateral} for frontal, lateral in pairs[:2]]
    assert [each["report"] for each in draft(studies, batch_size=2)] == expected


REMOTE = """
import sys
sys.modules.update(dict.fromkeys(["hf_models", "radspan", "spacy", "spacy_components"]))
from transformers import pipeline
folder, frontal, lateral = sys.argv[1:]
draft = pipeline("chest-report-generation", model=folder, trust_remote_code=True)
print(draft({"frontal": frontal, "lateral": lateral})["report"])
"""


def test_the_folder_works_without_this_project(tiny, corpus, model, processor, pairs, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path))
    command = [sys.executable, "-c", REMOTE, tiny, corpus["test"][0]["frontal"], corpus["test"][0]["lateral"]]
    printed = subprocess.run(command, capture_output=True, text=True, check=True, cwd=tmp_path).stdout
    assert printed.strip() == processor.decode(model.generate(**processor(images=pairs[:1]))[0])


def test_unusable_checkpoints_are_refused(model, tmp_path):
    with pytest.raises(InputError, match="no config.json of a radspan model"):
        load_checkpoint(tmp_path)
    model.save_pretrained(tmp_path)
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(InputError, match="cannot be loaded"):
        load_checkpoint(tmp_path)
    (tmp_path / "config.json").write_text(json.dumps({"model_type": RadspanConfig.model_type, "format_version": 99}))
    with pytest.raises(InputError, match="needs a newer radspan"):
        load_checkpoint(tmp_path)
