"""Which mentions are one lesion, and which are members of a set."""

import pytest
import spacy

from spacy_components.tumors.references.resolver import References
from spacy_components.tumors.templates.types import Attribute, Template

SET_AND_MEMBERS = (
    "FINDINGS: Two liver lesions. The larger is in segment 7 and measures 3.2 cm. The smaller is in segment 2 and"
    " measures 1.4 cm.\nIMPRESSION: 3.2 cm HCC in segment 7."
)


def clusters(doc):
    return [[doc.text[start:end] for start, end in cluster] for cluster in doc._.radspan_references.clusters]


def pipeline(decoder):
    nlp = spacy.blank("en")
    nlp.add_pipe("radspan_references", config={"decoder": decoder})
    return nlp


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A 3 cm liver mass. The mass washes out.", [["mass", "mass"]]),
        ("Findings: A 3 cm mass in segment 7.\nImpression: Right lobe HCC.", [["mass", "HCC"]]),
        ("A 3 cm liver mass. Another lesion measures 1 cm.", [["mass"], ["lesion"]]),
        (
            "Findings: A 3 cm mass in segment 7. A 9 mm nodule in segment 2.\n"
            "Impression: 1. Segment 2 cyst. 2. Segment 7 HCC.",
            [["mass", "HCC"], ["nodule", "cyst"]],
        ),
    ],
)
def test_equivalence(nlp, text, expected):
    assert clusters(nlp(text)) == expected


def test_particularization(nlp):
    doc = nlp(SET_AND_MEMBERS)
    assert clusters(doc) == [["lesions"], ["larger", "HCC"], ["smaller"]]
    assert doc._.radspan_references.particularizations == [(0, 1), (0, 2)]


def test_the_greedy_decoder_merges_too():
    assert clusters(pipeline("greedy")("A 3 cm liver mass. The mass washes out.")) == [["mass", "mass"]]


def test_no_decoder_links_nothing():
    assert clusters(pipeline("none")(SET_AND_MEMBERS)) == [["lesions"], ["larger"], ["smaller"], ["HCC"]]


@pytest.mark.parametrize(
    "text",
    [
        "Findings: Liver lesion 1 is 2 cm, LR-5, in segment 7.\nImpression: Lesion 2 is 2 cm, LR-5, in segment 7.",
        "Findings: A 2 cm HCC in the right hepatic lobe.\nImpression: A 2 cm HCC in the left hepatic lobe.",
        "Findings: A 2 cm HCC in segment 7. A 4 cm HCC in segment 7.",
        "Findings: An 8 mm liver cyst.\nImpression: 4 cm HCC.",
    ],
)
def test_constraints_keep_lesions_apart(nlp, text):
    assert [len(cluster) for cluster in clusters(nlp(text))] == [1, 1]


def test_later_steps_follow_given_references(nlp):
    doc = nlp("Liver: 3 cm HCC. The mass washes out.")
    doc._.radspan_references = References([[(12, 15)], [(21, 25)]], [])
    assert [lesion.malignancy for lesion in nlp.get_pipe("radspan_lesions")(doc)._.lesions] == ["malignant", "unknown"]


def test_later_steps_run_on_given_templates(nlp):
    doc = nlp.make_doc("A gribble of walnut size.")
    attributes = Attribute("hasMeasurement", 13, 24, mm=(30.0,)), Attribute("hasTumEvid", 2, 9, "hcc", "stated")
    doc._.radspan_templates = [Template(2, 9, attributes)]
    assert nlp(doc, disable=["radspan_templates"])._.stages["ajcc8_t"] == ["T1b"]
