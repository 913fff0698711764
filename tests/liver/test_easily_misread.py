"""Wording that is easily misread."""

import pytest


@pytest.mark.parametrize(
    ("sentence", "invasion"),
    [
        ("The right portal vein is occluded by tumor.", True),
        ("Portal vein thrombosis, bland versus tumor.", None),
        ("The portal vein cannot be assessed.", None),
    ],
)
def test_veins(nlp, sentence, invasion):
    assert nlp(f"Liver: 4 cm HCC in segment 8. {sentence}")._.tumor_summary.vascular_invasion is invasion


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("A 4 cm ablation zone in segment 6 with a 12 mm enhancing nodule, LR-TR viable.", ["malignant 12 s6"]),
        ("Observation 1: Ablation zone in S6, 3.6 cm, with a 12 mm nodule. LR-TR viable.", ["malignant 12 s6"]),
        ("Kidneys: 3 cm mass.\nLiver: normal.\nImpression: 3 cm mass, likely carcinoma.", []),
        ("Liver: 1.2cm LR5 in seg 6.", ["malignant 12 s6"]),
        # A sentence's last word does not stand before its first.
        ("2 cm liver HCC, as described below", ["malignant 20"]),
    ],
)
def test_lesions(table, text, rows):
    assert table(text) == rows
