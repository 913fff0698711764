import re
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image, ImageOps
from sklearn.datasets import load_sample_images

import hf_models
from hf_models.images import standardized
from hf_models.search import Search, write_reports
from hf_models.view_check import FRONTAL, OTHER
from hf_models.wording import meets
from radspan.chest.checkpoints import processor_for
from radspan.chest.radiographs import read_radiograph
from spacy_components.chest.classes import ABNORMAL, CLASSES
from spacy_components.chest.findings import label_texts

PACKAGE = Path(__file__).parents[2] / "packages/radspan_chest_iu"


def draft(model, *files):
    processor = processor_for(model.config)
    output = model.generate(**processor(images=list(map(read_radiograph, files))), return_dict_in_generate=True)
    return processor.decode(output.sequences[0]), dict(zip(CLASSES, output.probabilities[0].tolist(), strict=True))


def test_the_package_is_small_and_runs_the_current_code():
    assert sum(file.stat().st_size for file in PACKAGE.iterdir() if file.is_file()) < 40e6
    for module in Path(hf_models.__file__).parent.glob("[a-z]*.py"):
        assert module.name == "auto.py" or (PACKAGE / module.name).read_text() == module.read_text()


def test_pictures_that_are_no_chests_are_refused(shipped):
    pictures = [*map(Image.fromarray, load_sample_images().images), Image.radial_gradient("L")]
    pictures.append(Image.fromarray(np.random.default_rng(0).integers(0, 255, (300, 300), np.uint8)))
    pixels = torch.stack([standardized(picture.convert("L"), 256) for picture in pictures])
    assert FRONTAL not in shipped.view_check.kinds(pixels)


def test_chests_turned_or_inverted_are_refused(shipped, shared):
    chest = Image.open(shared / "xray-samples/chest-pa.jpg").convert("L")
    pixels = torch.stack([standardized(picture, 256) for picture in (chest.rotate(180), ImageOps.invert(chest))])
    assert min(shipped.view_check.kinds(pixels)) >= OTHER


@pytest.mark.parametrize("study", ["CXR7_IM-2263", "CXR1900_IM-0584"])
def test_a_larger_image_gives_nearly_the_probabilities_of_its_small_copy(shipped, shared, study):
    _, large = draft(shipped, *(shared / f"iu/originals/{study}-{view}.png" for view in (1001, 2001)))
    _, small = draft(shipped, *(shared / f"iu/images/{study}-{view}.jpg" for view in (1001, 2001)))
    assert large == pytest.approx(small, abs=0.05)


def test_radiographs_from_elsewhere(shipped, shared):
    samples = shared / "xray-samples"
    _, healthy = draft(shipped, samples / "chest-pa.jpg", samples / "chest-lateral.jpg")
    _, pneumonia = draft(shipped, samples / "lobar-pneumonia.jpg")
    assert healthy["normal"] > pneumonia["normal"]
    assert draft(shipped, samples / "RG1_J2KI.dcm")[0]


def test_the_labeler_reads_just_the_decided_findings(shipped):
    torch.manual_seed(0)
    config, wording = shipped.config, shipped.decoder.wording
    with torch.no_grad():
        nodes = shipped.encoder(torch.randn(2, 1024, 8, 8), torch.ones(1, 2).bool()).nodes.expand(80, -1, -1, -1)
    decision = shipped.decide(torch.rand(80, len(config.outputs)) ** 12)
    reports = processor_for(config).batch_decode(write_reports(shipped.decoder, nodes, decision, Search(config.beams)))
    columns = [CLASSES.index(name) for name in ABNORMAL]
    read = torch.tensor(list(label_texts(reports))).bool()
    assert not re.search(r"(?i)(?:^|\. )possible[^.]{60}", " ".join(reports)), "a finding's sentence rambles"
    assert torch.equal(read[:, columns], meets(decision.stated, wording.subject_findings.T)[:, columns])
