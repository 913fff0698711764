"""The pipeline as a spaCy citizen: each step alone, after other components, in displaCy, and at its limits."""

import re
from pathlib import Path

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc

import radspan
from radspan.errors import InputError
from radspan.liver.records import restage, stage_record
from spacy_components.errors import LimitError

SITE_TERMS = Path(__file__).parents[2] / "assets" / "site-terms.yaml"
REPORT = (
    "FINDINGS: The liver has a 3.2cm mass in segments 5/8, previously 2 cm. No cyst. Possible tumor thrombus. "
    "IMPRESSION: The mass is consistent with HCC."
)
EXTENSIONS = {
    "sections": "radspan_sections",
    "sentences": "radspan_sentences",
    "assertion": "radspan_scopes",
    "organs": "radspan_organs",
    "conjunctions": "radspan_conjunctions",
    "anatomy": "radspan_places",
    "templates": "radspan_templates",
    "references": "radspan_references",
    "lesions": "lesions",
    "spread": "radspan_spread",
    "characteristics": "tumor_summary",
    "stages": "stages",
    "review": "review",
}


def split_at_spaces(nlp):
    nlp.tokenizer = lambda text: Doc(nlp.vocab, text.split(" "), [True] * text.count(" ") + [False])


@pytest.fixture(scope="module", params=["blank", "another tokenizer", "the sentencizer"])
def host(request):
    host = spacy.blank("en")
    if request.param == "another tokenizer":
        split_at_spaces(host)
    if request.param == "the sentencizer":
        host.add_pipe("sentencizer")
    return host


@pytest.mark.parametrize(("step", "extension"), EXTENSIONS.items())
def test_each_step_works_alone(nlp, host, step, extension):
    alone = host.create_pipe(f"radspan_{step}")(host(REPORT))._.get(extension)
    assert alone
    assert alone == nlp(REPORT)._.get(extension)


def test_spans_work_alone(host):
    doc = host.create_pipe("radspan_spans")(host(REPORT))
    assert [span.text for span in doc.spans["sc"] if span.label_ == "TumorReference"] == ["mass", "mass"]


def test_another_splitters_sentences_are_used():
    host = spacy.blank("en")
    host.add_pipe("sentencizer", config={"punct_chars": ["|"]})
    host.add_pipe("radspan_assertion")
    assert host("No ascites | liver mass")[-1:]._.radspan_assertion.cues == ()


def test_spans_number_their_lesions_and_draw(nlp):
    doc = nlp(REPORT + " <b>")
    labelled = {(span.text, span.label_, span.id_) for span in doc.spans["sc"]}
    assert {("mass", "TumorReference", "1"), ("3.2cm", "Measurement", ""), ("segments 5/8", "Anatomy", "")} <= labelled
    page = displacy.render(doc, style="span", jupyter=False)
    assert "TumorhoodEvidence" in page
    assert "<b>" not in page


def test_restaging_changes_nothing(nlp, corpus):
    for record in map(stage_record, nlp.pipe(corpus[::10])):
        assert restage(record) == record


def test_a_site_adds_terms_and_headers(nlp):
    text = "Story so far: 9 cm liver mass.\nFindings: Liver: a 2 cm nidus in Riedel's lobe.\nBottom line: PHC."
    doc = radspan.load(terms=SITE_TERMS)(text)
    assert [section.name for section in doc._.radspan_sections] == ["history", "findings", "impression"]
    assert [(lesion.diagnosis, lesion.size_mm) for lesion in doc._.lesions] == [("hcc", 20)]
    assert "Riedel lobe" in [place.name for place in doc._.radspan_places]
    assert "hcc" not in [lesion.diagnosis for lesion in nlp(text)._.lesions]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "kind, then value"),
        (b"- nidus", "kind, then value"),
        (b"lesion: [nidus", "line"),
        (b"lesion: {lesion: [caf\xe9]}", "position"),
        (b"lesions: {lesion: [nidus]}", "'lesions' is no kind"),
        (b"lesion: [nidus]", "list of phrases"),
        (b"lesion: {lesion: nidus}", "list of phrases"),
        (b"header: {impresion: [bottom line]}", "'impresion' is no value"),
        (b"Lesion: {lump: [nidus]}", "'lump' is no value"),
        (b"measure: {big: [walnut sized]}", "measure"),
    ],
)
def test_a_bad_terms_file_names_itself_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "site.yaml"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: [^\n]*{cause}[^\n]*$"):
        radspan.load(terms=path)


def test_a_repeated_kind_in_a_terms_file_is_not_lost(tmp_path):
    path = tmp_path / "site.yaml"
    path.write_text("diagnosis: {hcc: [phc]}\ndiagnosis: {cyst: [bleb]}")
    with pytest.raises(InputError, match="diagnosis"):
        radspan.load(terms=path)


def test_an_unknown_pipeline_is_refused():
    with pytest.raises(InputError, match="'liver' or 'chest'"):
        radspan.load("lung")


def test_the_longest_report(nlp):
    longest = "Liver: 3 cm HCC in segment 2.".ljust(100_000)
    assert len(nlp(longest)._.lesions) == 1
    with pytest.raises(LimitError, match="100,000"):
        nlp(longest + " ")


def test_the_most_mentions(nlp):
    sentence = "There is a 3 cm liver cyst. "
    assert len(nlp(sentence * 200)._.radspan_templates) == 200
    with pytest.raises(LimitError, match="200") as refusal:
        nlp(sentence * 201)
    assert "cyst" not in str(refusal.value)


def test_the_chest_pipeline_refuses_a_long_report_before_tokenizing():
    with pytest.raises(LimitError, match="100,000"):
        radspan.load("chest").make_doc("clear " * 20_000)
