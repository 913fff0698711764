"""Sections, sentences and assertion."""

import pytest


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The liver is normal.", "findings"),
        ("HISTORY: HCC.\nFINDINGS: Normal liver.\nIMPRESSION: Normal.", "history findings impression"),
        ("History: HCC. Findings: Normal liver. Impression: Normal.", "history findings impression"),
        ("CT ABDOMEN\n\nFINDINGS\nNormal liver.\n\nCONCLUSION\nNormal.", "title findings impression"),
        ("IMPRESSION: NORMAL.\nFINDINGS: NORMAL LIVER.", "impression findings"),
        ("Technique: Triphasic CT.\nComparison: None.\nFindings: Normal.", "technique comparison findings"),
        ("Findings: Cyst.\nImpression: Cyst.\nADDENDUM: It is in segment 2.", "findings impression addendum"),
        ("Findings: Cyst.\nImpression: Cyst.\nRecommendation: None.", "findings impression recommendation"),
        ("Indication: Known HCC.\n\nThe liver is normal.", "history findings"),
        ("Findings: Normal.\n\nLegend: LR-5 definitely HCC.", "findings legend"),
        ("Findings: My impression is that the history matters little.", "findings"),
        ("", ""),
    ],
)
def test_sections(nlp, text, names):
    assert [section.name for section in nlp(text)._.radspan_sections] == names.split()


@pytest.mark.parametrize(
    "marked",
    [
        "A 2.5 cm mass. |No ascites.",
        "A mass of approx. 3 cm in seg. 4. |No ascites.",
        "Cyst in the Rt. lobe. |Dr. Lee was told.",
        "1. Cirrhosis.\n|2. A 3 cm mass.",
        "- cirrhosis\n|- a 3 cm mass",
        "Location: segment 8\n|Size: 31 mm\n|Washout: yes",
        "Liver: normal |Spleen: normal",
        "There is a large enhancing mass in the\nright lobe of the liver, which measures\n4 cm. |No ascites.",
        "THERE IS A LARGE ENHANCING HEPATIC MASS\nMEASURING 4 CM. |NO ASCITES.",
        "No effusion.. |Minimal atelectasis.",
        "Hypodense lesion, ?HCC in segment 2.",
        "Is it a cyst? |It is.",
        "A mass.\r\n\r\n|No ascites.",
    ],
)
def test_sentences(nlp, marked):
    doc = nlp(marked.replace("|", ""))
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert [doc.text[sentence.start : sentence.end] for sentence in doc._.radspan_sentences] == expected
    assert [sentence.text.strip() for sentence in doc.sents] == expected


def test_an_endless_sentence_is_cut(nlp):
    assert [len(sentence) for sentence in nlp("word " * 600).sents] == [250, 250, 100]


@pytest.mark.parametrize(
    ("marked", "status", "cue"),
    [
        ("No focal [lesion].", "negated", "No"),
        ("No mass, cyst or [abscess].", "negated", "No"),
        ("There is neither thrombus nor [metastasis].", "negated", "nor"),
        ("A mass without [washout].", "negated", "without"),
        ("The [nodule] is no longer seen.", "negated", "no longer seen"),
        ("[Ascites]: none", "negated", "none"),
        ("Negative for [HCC].", "negated", "Negative for"),
        ("Possible [HCC].", "hedged", "Possible"),
        ("This may represent a [hemangioma].", "hedged", "may represent"),
        ("[Invasion] cannot be excluded.", "hedged", "cannot be excluded"),
        ("Hypodense lesion, ?[HCC].", "hedged", "?"),
        ("A 3 cm mass, previously [2 cm].", "prior", "previously"),
        ("History of [HCC].", "historical", "History of"),
        ("MRI to exclude [HCC].", "hypothetical", "to exclude"),
        ("Repeat the study if a [mass] appears.", "hypothetical", "if"),
    ],
)
def test_assertion_keeps_its_cue(nlp, marked, status, cue):
    span = marked_span(nlp, marked)
    assertion = span._.radspan_assertion
    assert getattr(assertion, f"is_{status}")
    assert {scope.status for scope in assertion.cues} == {status}
    assert cue in [span.doc.text[scope.cue_start : scope.cue_end] for scope in assertion.cues]


@pytest.mark.parametrize(
    "marked",
    [
        "No change in the [mass].",
        "No ascites. A [mass] is seen.",
        "No ascites, but there is a [mass].",
        "No ascites; [mass] in segment 2.",
        "A mass without washout, consistent with [HCC].",
        "A [3 cm] mass, previously 2 cm.",
        "Previously 2 cm, now [3 cm].",
        "A non-enhancing [cyst].",
        "Washout: no\nCapsule: [present]",
    ],
)
def test_cues_do_not_overreach(nlp, marked):
    assert marked_span(nlp, marked)._.radspan_assertion.cues == ()


def test_the_history_section_is_historical(nlp):
    assert marked_span(nlp, "Indication: [HCC].\nFindings: Normal.")._.radspan_assertion.is_historical


def marked_span(nlp, marked):
    return nlp(marked.replace("[", "").replace("]", "")).char_span(marked.index("["), marked.index("]") - 1)
