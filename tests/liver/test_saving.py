"""Results and pipelines that cross a process or a disk equal a plain run's."""

import json
import multiprocessing
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

import radspan
from radspan.errors import InputError
from radspan.liver.records import stage_record

SAVED = Path(__file__).with_name("saved")  # written once in format 1, and never to be written again
SITE_TERMS = Path(__file__).parents[2] / "assets" / "site-terms.yaml"
SITE_REPORT = "Findings: Liver: a 2 cm nidus in segment 4A/B.\nBottom line: PHC."
NEW_PROCESS = """
import json, sys, spacy
from spacy.tokens import DocBin

nlp = spacy.load("pipeline")  # before radspan is imported, so through its entry points
from radspan.liver.records import stage_record

saved = list(DocBin().from_disk("docs.spacy").get_docs(nlp.vocab))
runs = {"saved docs": saved, "saved pipeline": nlp.pipe(doc.text for doc in saved)}
json.dump({name: [[stage_record(d), repr(d._.lesions)] for d in docs] for name, docs in runs.items()}, sys.stdout)
"""


@pytest.fixture(scope="module")
def site():
    return radspan.load(terms=SITE_TERMS)


@pytest.fixture(scope="module")
def docs(site, corpus):
    return list(site.pipe([SITE_REPORT, "", *corpus[::25]]))


def everything(doc):
    names = [name for name in dir(doc._) if name.startswith("radspan_")] + ["lesions", "tumor_summary", "review"]
    spans = [(span.start, span.end, span.label_, span.id_) for span in doc.spans["sc"]]
    return stage_record(doc), spans, {name: repr(doc._.get(name)) for name in names}


def test_two_processes(site, docs):
    assert list(map(everything, site.pipe([doc.text for doc in docs], n_process=2))) == list(map(everything, docs))


@pytest.mark.parametrize(("name", "extension"), [("liver", "stages"), ("chest", "findings")])
def test_workers_that_are_spawned_as_on_macos_and_windows(name, extension, monkeypatch):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context("spawn"))
    nlp, text = radspan.load(name), "Liver: a 3 cm area of HCC, and a smaller one. Cardiomegaly."
    expected = nlp(text)._.get(extension)
    assert [doc._.get(extension) for doc in nlp.pipe([text] * 2, n_process=2, batch_size=1)] == [expected] * 2


def test_doc_bin_keeps_types(site, docs):
    saved = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    assert list(map(everything, saved.get_docs(site.vocab))) == list(map(everything, docs))


def test_a_new_process(site, docs, tmp_path):
    site.to_disk(tmp_path / "pipeline")
    DocBin(docs=docs, store_user_data=True).to_disk(tmp_path / "docs.spacy")
    run = subprocess.run([sys.executable, "-c", NEW_PROCESS], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    plain = [[stage_record(doc), repr(doc._.lesions)] for doc in docs]
    assert plain[0][0]["lesions"][0]["diagnosis"] == "hcc"
    assert json.loads(run.stdout) == {"saved docs": plain, "saved pipeline": plain}


@pytest.mark.parametrize("name", ["liver", "chest"])
def test_a_saved_pipeline_holds_no_word_of_a_report(name, tmp_path):
    radspan.load(name).to_disk(tmp_path / "first")
    for nlp in radspan.load(name), spacy.load(tmp_path / "first"):
        nlp("Zebulon QUAGMIRE, record 7654321, has a 2 cm liver mass.")
        nlp.to_disk(tmp_path / "used")
        files = b"".join(path.read_bytes() for path in (tmp_path / "used").rglob("*") if path.is_file())
        assert not re.search(rb"(?i)zebulon|quagmire|7654321", files + nlp.to_bytes())


def test_a_saved_pipeline_keeps_the_words_that_other_components_need(tmp_path):
    nlp, fresh = radspan.load(), radspan.load()
    fresh.add_pipe("entity_ruler")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "HCC", "pattern": [{"LOWER": "hepatoma"}]}])
    nlp.vocab.set_vector("liver", np.ones(3, dtype="float32"))
    nlp("HCC: a liver hepatoma.")
    nlp.to_disk(tmp_path)
    assert {"HCC", "liver"} <= set(json.loads((tmp_path / "vocab" / "strings.json").read_bytes()))
    for loaded in spacy.load(tmp_path), fresh.from_bytes(nlp.to_bytes()):
        assert [(entity.text, entity.label_) for entity in loaded("A hepatoma.").ents] == [("hepatoma", "HCC")]
        assert loaded.vocab["liver"].vector.sum() == 3


def test_docs_in_format_1_open(nlp):
    """Only the site's terms can read this report, so the results are the saved ones."""
    (doc,) = DocBin().from_disk(SAVED / "docs-1.spacy").get_docs(nlp.vocab)
    (lesion,) = doc._.lesions
    assert lesion[:8] == ("malignant", (1, 1), 20, ("4a", "4b"), ("left",), (20,), (20, 20), 15)
    assert (lesion.diagnosis, doc.text[slice(*lesion.mentions[0])]) == ("hcc", "nidus")
    assert doc._.tumor_summary.vascular_invasion is None
    assert set(doc._.stages["ajcc8_t"]) == {"T1a", "T4"}
    assert [flag["reason"] for flag in stage_record(doc)["review"]] == ["hedged_invasion"]
    assert [section.name for section in doc._.radspan_sections] == ["findings", "impression"]
    assert doc._.radspan_templates[0].attributes[0].mm == (20,)
    assert doc._.radspan_places[1].radlex == "RID13115"


def test_terms_in_format_1_open():
    nlp = radspan.load()
    nlp.get_pipe("radspan_terms").from_disk(SAVED / "terms-1.json")
    assert nlp(SITE_REPORT)._.lesions[0].diagnosis == "hcc"


def test_later_formats_are_refused(nlp):
    (doc,) = DocBin().from_disk(SAVED / "docs-1.spacy").get_docs(nlp.vocab)
    doc.user_data["radspan"]["format"] = 99
    with pytest.raises(InputError, match="upgrade"):
        stage_record(doc)
    with pytest.raises(InputError, match="upgrade"):
        spacy.blank("en").create_pipe("radspan_terms").from_bytes(b'{"format": 99}')
