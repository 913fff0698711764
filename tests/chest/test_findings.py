import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_components.chest import labeler
from spacy_components.chest.classes import label_vector
from spacy_components.chest.findings import bulk_labeler, label_texts

MARKS = {"+": "positive", "?": "uncertain", "-": "negative"}
CASES = [
    ("Small left pleural effusion.", "+effusion"),
    ("No focal consolidation, visible pneumothorax or large effusion.", "-pneumonia -pneumothorax -effusion"),
    (
        "Lungs without focal consolidation, effusion, pneumothorax.",
        "-pneumonia -effusion -pneumothorax",
    ),
    ("No pneumothorax.. Minimal atelectasis.", "-pneumothorax +atelectasis"),
    ("No pneumothorax, but there is an effusion.", "-pneumothorax +effusion"),
    ("No acute findings Stable cardiomegaly.", "+cardiomegaly"),
    ("No change in the moderate pneumothorax.", "+pneumothorax"),
    ("The effusion has resolved.", "-effusion"),
    ("Resolution of the pneumonia with residual scarring.", "-pneumonia +cicatrix"),
    ("No pneumothorax and small effusions.", "-pneumothorax +effusion"),
    ("Cardiomegaly without edema, small effusion.", "+cardiomegaly -edema +effusion"),
    ("Atelectasis, less likely pneumonia.", "+atelectasis ?pneumonia"),
    ("Atelectasis/pneumonia.", "?atelectasis ?pneumonia"),
    ("Small volume pneumothorax.", "+pneumothorax"),
    ("Nearly resolved effusion.", "+effusion"),
    ("The catheter has been removed.", "-medical_device"),
    ("Basal opacity, which may represent pneumonia.", "+opacity ?pneumonia"),
    ("Atelectasis versus scarring.", "?atelectasis ?cicatrix"),
    ("Pneumonia cannot be excluded.", "?pneumonia"),
    ("Opacity concerning for pneumonia.", "+opacity ?pneumonia"),
    ("No opacity to suggest pneumonia.", "-opacity -pneumonia"),
    ("Hyperinflation consistent with emphysema.", "+hypoinflation +emphysema"),
    ("No right effusion. Small left effusion.", "+effusion"),
    ("The heart is mildly enlarged.", "+cardiomegaly"),
    ("Enlargement of the cardiac silhouette.", "+cardiomegaly"),
    ("The heart is not enlarged.", "-cardiomegaly"),
    ("Heart and mediastinum are normal.", "-cardiomegaly"),
    ("The heart is normal, with a large hiatal hernia.", "-cardiomegaly +hernia"),
    ("The heart is obscured by a large effusion.", "+effusion"),
    ("The pulmonary arteries are enlarged.", "+other"),
    ("Lung volumes are low.", "+hypoinflation"),
    ("Lung volumes are low normal.", "-hypoinflation"),
    ("Calcified right lower lobe granuloma.", "+other"),
    ("Calcified lymph nodes and granulomas.", "+calcinosis"),
    ("Atherosclerotic calcification of the aorta.", "+other"),
    ("Noncalcified nodule.", "+lesion"),
    ("Pericardial effusion.", "+other"),
    ("Old rib fracture.", "+fracture"),
    ("No acute cardiopulmonary process.", "+normal"),
    ("The lungs are clear. The mediastinum is widened.", "+other"),
    ("Follow-up to exclude a mass.", ""),
    ("INDICATION: pneumonia.\nFINDINGS: The lungs are clear.", "+normal"),
    ("History of pneumothorax.", ""),
    ("Two views.", ""),
    ("", ""),
]


@pytest.fixture(scope="module")
def chest():
    return labeler()


@pytest.mark.parametrize(("text", "marked"), CASES)
def test_findings(chest, text, marked):
    expected = {finding[1:]: MARKS[finding[0]] for finding in marked.split()}
    assert chest(text)._.findings == bulk_labeler()(text)._.findings == expected


def test_a_label_says_which_words_it_came_from(chest):
    text = "The heart is enlarged. No effusion."
    mentions = chest(text)._.finding_mentions
    assert [text[mention.start : mention.end] for mention in mentions] == ["heart is enlarged", "effusion"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([text for text, _ in CASES if ":" not in text]), max_size=4))
def test_order_and_letter_case_do_not_matter(chest, sentences):
    assert chest(" ".join(sentences))._.findings == chest(" ".join(reversed(sentences)).upper())._.findings


def test_it_works_alone_and_after_another_lexicon():
    alone, after = spacy.blank("en"), spacy.blank("en")
    after.add_pipe("radspan_terms", config={"files": ["grammar"]})
    for nlp in (alone, after):
        nlp.add_pipe("radspan_findings")
        assert nlp("No effusion. Possible mass.")._.findings == {"effusion": "negative", "lesion": "uncertain"}


def test_results_survive_serialization(chest):
    doc = chest("Cardiomegaly. No edema.")
    [copy] = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(chest.vocab)
    assert (copy._.findings, copy._.finding_mentions) == (doc._.findings, doc._.finding_mentions)


def test_a_sites_terms_are_saved_with_the_pipeline(tmp_path):
    nlp = labeler()
    nlp.get_pipe("radspan_terms").add_terms({"finding": {"medical_device": ["impella"]}})
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)("Impella in place.")._.findings == {"medical_device": "positive"}


def test_label_vectors_count_uncertain_as_present():
    vectors = label_texts(["Possible edema. No effusion.", "No effusion.", "Two views."])
    assert list(vectors) == [label_vector({name}) for name in ("edema", "normal", "other")]
