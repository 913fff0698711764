"""Classes, consolidation, characteristics and spread."""

import pytest
import spacy

HCC = "Liver: 4 cm HCC in segment 8. "


@pytest.mark.parametrize(
    ("reading", "malignancy"),
    [
        ("consistent with HCC", "malignant"),
        ("suspicious for metastasis", "malignant"),
        ("LR-4", "malignant"),
        ("LR-M", "malignant"),
        ("OPTN 5B", "malignant"),
        ("likely a hemangioma", "benign"),
        ("too small to characterize, likely a cyst", "benign"),
        ("LR-2", "benign"),
        ("too small to characterize", "indeterminate"),
        ("HCC cannot be excluded", "indeterminate"),
        ("likely a dysplastic nodule", "indeterminate"),
        ("LR-3", "indeterminate"),
        ("LR-TR equivocal", "indeterminate"),
        ("LR-TR nonviable", "treated"),
        ("LR-NC", "unknown"),
        ("hypodense", "unknown"),
    ],
)
def test_classes(table, reading, malignancy):
    assert table(f"Liver: a 22 mm lesion in segment 3, {reading}.") == [f"{malignancy} 22 s3"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Liver: a pair of cysts.", ["benign x2"]),
        ("Liver: cysts.", ["benign x2+"]),
        ("Liver: at least 3 HCCs.", ["malignant x3+"]),
        ("Liver: 3-4 metastases.", ["malignant x3-4"]),
        ("Liver: numerous metastases.", ["malignant x4+"]),
        ("Liver: a subcentimeter cyst.", ["benign"]),
        ("Liver: a 2 cm cyst in the caudate lobe.", ["benign 20 s1"]),
        ("Liver: a 2 cm cyst in the left lateral segment.", ["benign 20"]),
        ("Liver: the segment 6 lesion has been resected.", []),
        ("History: 5 cm HCC.\nFindings: a 2 cm lesion in segment 3 of the liver.", ["unknown 20 s3"]),
    ],
)
def test_rows(table, text, rows):
    assert table(text) == rows


def test_a_lesion_keeps_its_details_and_its_words(nlp):
    text = "Observation 2: new 2.4 x 1.8 cm mass in segment 4a/8, LR-5, OPTN 5B."
    (lesion,) = nlp(text)._.lesions
    assert (lesion.dimensions_mm, lesion.lobes, lesion.name, lesion.new) == ((24, 18), ("left", "right"), "2", True)
    assert (lesion.category, lesion.optn_class, lesion.diagnosis) == ("LR-5", "5B", "hcc")
    assert {"2.4 x 1.8 cm", "segment 4a/8", "LR-5"} <= {text[start:end] for start, end in lesion.evidence}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Liver: 9.9 cm HCC.", None),
        ("Liver: 10 cm HCC.", "size"),
        ("Liver: 12 cm hemangioma.", None),
        ("An 8 cm HCC spans segments 5, 6, 7 and 8.", "segments"),
        ("An 8 cm HCC spans segments 4a, 4b, 5 and 8.", None),
        ("Four HCCs in segments 2, 3, 5 and 8, up to 2 cm.", None),
        ("Infiltrative HCC replaces most of the liver.", "most of the liver"),
        ("HCC occupies the entire right lobe.", "whole right lobe"),
        ("Innumerable metastases throughout the liver.", "throughout the liver"),
    ],
)
def test_over_half(nlp, text, reason):
    summary = nlp(text)._.tumor_summary
    assert (summary.over_half, summary.over_half_reason) == (reason is not None, reason)


def test_settings():
    nlp = spacy.blank("en")
    nlp.add_pipe("radspan_lesions", config={"lr4": "indeterminate"})
    nlp.add_pipe("radspan_characteristics", config={"half_mm": 70.0, "half_segments": 2})
    assert nlp("Liver: 15 mm LR-4 observation.")._.tumor_summary.counts["indeterminate"] == (1, 1)
    assert nlp("Liver: 7 cm HCC.")._.tumor_summary.over_half_reason == "size"
    assert nlp("Liver: 4 cm HCC in segment 5/8.")._.tumor_summary.over_half_reason == "segments"


@pytest.mark.parametrize(
    ("sentence", "invasion", "vein", "thrombosis"),
    [
        ("The portal vein is patent.", False, None, False),
        ("No tumor thrombus.", False, None, False),
        ("It compresses and displaces the right portal vein.", False, None, False),
        ("It abuts the middle hepatic vein without invading it.", False, None, False),
        ("Bland thrombus in the main portal vein.", False, None, True),
        ("Nonenhancing thrombus in the left portal vein.", False, None, True),
        ("Thrombus in the splenic vein.", False, None, False),
        ("Tumor thrombus in the main portal vein.", True, "major", True),
        ("Enhancing, expansile thrombus in the right portal vein.", True, "major", True),
        ("It invades the right hepatic vein.", True, "major", False),
        ("Tumor extends into the IVC.", True, "major", False),
        ("Tumor thrombus in the right anterior portal vein branch.", True, "branch", True),
        ("Invasion of the middle hepatic vein cannot be excluded.", None, "major", False),
    ],
)
def test_veins(nlp, sentence, invasion, vein, thrombosis):
    summary = nlp(HCC + sentence)._.tumor_summary
    assert (summary.vascular_invasion, summary.vein, summary.portal_thrombosis) == (invasion, vein, thrombosis)
    assert summary.counts["malignant"] == (1, 1)


@pytest.mark.parametrize(
    ("sentence", "nodes", "distant", "neighbour"),
    [
        ("No metastatic disease.", False, False, False),
        ("Enlarged porta hepatis nodes, likely reactive.", False, False, False),
        ("A 4 mm lung nodule, indeterminate.", False, False, False),
        ("Metastatic porta hepatis lymph nodes.", True, False, False),
        ("Metastatic mediastinal lymph nodes.", False, True, False),
        ("Multiple lung nodules, consistent with metastases.", False, True, False),
        ("Lytic L2 lesion, suspicious for metastasis.", False, True, False),
        ("Peritoneal carcinomatosis.", False, True, False),
        ("Right adrenal nodule; metastasis cannot be excluded.", False, None, False),
        ("Intrahepatic metastases in the left lobe.", False, False, False),
        ("It invades the diaphragm.", False, False, True),
        ("It invades the gallbladder.", False, False, False),
    ],
)
def test_spread(nlp, sentence, nodes, distant, neighbour):
    summary = nlp(HCC + sentence)._.tumor_summary
    assert (summary.regional_nodes, summary.distant_metastasis, summary.organ_invasion) == (nodes, distant, neighbour)
    assert summary.extrahepatic_spread == (nodes or distant)


def test_spread_keeps_its_words(nlp):
    doc = nlp(HCC + "Tumor thrombus in the main portal vein.")
    assert [doc.text[start:end] for start, end in doc._.tumor_summary.evidence["vascular_invasion"]] == [
        "Tumor thrombus"
    ]
