"""Wording that is easily misread."""

import pytest

from radspan.liver.records import restage


@pytest.mark.parametrize(
    ("sentence", "invasion"),
    [
        ("The right portal vein is occluded by tumor.", True),
        ("Portal vein thrombosis, bland versus tumor.", None),
        ("The portal vein cannot be assessed.", None),
        ("Tumor tissue grew into the left portal vein.", True),
        ("Left portal thrombus, more likely tumor than bland.", True),
        ("Areas of hyperenhancement are due to portal vein thrombosis.", False),
        ("The portal bifurcation is splayed by the mass but contrast fills both branches.", False),
        ("Tumor thrombus is confined to the bile duct.", False),
        ("We do not confirm the outside diagnosis of tumor in vein.", False),
        ("I disagree with the outside interpretation of tumor in vein.", False),
    ],
)
def test_veins(nlp, sentence, invasion):
    assert nlp(f"Liver: 4 cm HCC in segment 8. {sentence}")._.tumor_summary.vascular_invasion is invasion


@pytest.mark.parametrize(
    ("sentence", "spread"),
    [
        ("Nodes - None suspicious.", False),
        ("The periportal node is unlikely to be metastatic.", False),
        ("The nodes previously called metastatic are reactive.", False),
        ("Intercostal mass, consistent with a metastatic tract implant.", True),
        ("The liver mass is large and the pelvic bone lesions are probably metastases.", True),
    ],
)
def test_spread(nlp, sentence, spread):
    assert nlp(f"Liver: 4 cm HCC in segment 8.\n{sentence}")._.tumor_summary.extrahepatic_spread is spread


@pytest.mark.parametrize(
    ("history", "basis"),
    [
        ("Status post left hepatectomy for HCC.", "after treatment"),
        ("HCC treated with TACE in 2020.", "after treatment"),
        ("Recurrent HCC.", "after treatment"),
        ("HCC, being considered for resection.", "untreated"),
        ("HCC with no prior treatment.", "untreated"),
        ("Prior resection of colon cancer.", "untreated"),
    ],
)
def test_a_tumor_after_earlier_treatment_has_no_stage_at_diagnosis(stage, history, basis):
    record = stage(f"History: {history}\nFindings: A new 2 cm LR-5 mass in segment 7.")
    assert record["stage_basis"] == restage(record)["stage_basis"] == basis


@pytest.mark.parametrize(("finding", "t"), [("has ruptured", ["T1b", "T4"]), ("shows no rupture", ["T1b"])])
def test_a_ruptured_tumor_may_be_t4(nlp, finding, t):
    assert nlp(f"Liver: a 3 cm HCC in segment 5 {finding}.")._.stages["ajcc8_t"] == t


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("A 4 cm ablation zone in segment 6 with a 12 mm enhancing nodule, LR-TR viable.", ["malignant 12 s6"]),
        ("Observation 1: Ablation zone in S6, 3.6 cm, with a 12 mm nodule. LR-TR viable.", ["malignant 12 s6"]),
        ("Kidneys: 3 cm mass.\nLiver: normal.\nImpression: 3 cm mass, likely carcinoma.", []),
        ("Liver: 1.2cm LR5 in seg 6.", ["malignant 12 s6"]),
        # A sentence's last word does not stand before its first.
        ("2 cm liver HCC, as described below", ["malignant 20"]),
        ("Findings:\n-- Cholecystectomy.\n-- Post-RFA defect in S#8, 2.7 cm.\n-- Cirrhosis.", ["treated 27 s8"]),
        (
            "Liver: Post-TACE changes in segment 8. The treated lesion measures 3 cm and does not enhance.",
            ["treated 30 s8"],
        ),
        ("Since four months ago, increased hepatic dome lesion, suspicious for HCC.", ["malignant"]),
        ("Liver: A 9 mm fluid-filled lesion in segment 6, consistent with a biloma.", ["benign 9 s6"]),
        ("Liver: Innumerable target-like nodules, consistent with metastases.", ["malignant x4+"]),
        ("Liver: More than five newly found nodules, favor HCCs.", ["malignant x6+"]),
        ("Liver: Several hypodensities, none over 5 mm, are too small to characterize.", ["indeterminate x2+ 5"]),
        ("Liver: A 14 mm lesion in segment 6, which was not appreciated earlier.", ["unknown 14 s6"]),
        ("Liver: There is no correlate for the nodule reported on ultrasound.", []),
        ("Liver: The 8 mm nodule in segment 3 cannot be reproduced despite good timing.", []),
        ("Liver: In segment 4, a small focus of fatty liver is noted.", ["benign s4"]),
        ("Liver: normal. An extrahepatic fluid collection of 7 cm runs along the liver.", []),
        ("Observation 1: segment 2, 12 mm\nCategory: LR-2, regenerative nodule", ["benign 12 s2"]),
        (
            "Liver: 4 cm LR-4 mass in segment 5. 2 cm metastasis from colon cancer in segment 2.",
            ["malignant 20 s2", "malignant 40 s5"],
        ),
        ("Liver: A 24 mm mass in segment 3, which was a 13 mm LR-3 observation, is now LR-5.", ["malignant 24 s3"]),
        ("Imaging of the hepatic region was performed from multiple angles.", []),
        (
            "A 3.2 cm ablation zone in segment 8, LR-TR nonviable. The segment 8 observation is 1.2 cm, LR-3.",
            ["indeterminate 12 s8", "treated 32 s8"],
        ),
        ("Three liver cysts. The other two, 0.7 cm and 0.9 cm, are in segment 2.", ["benign x3 9 s2"]),
        # Earlier sizes
        ("Liver: An HCC measured at 47 mm against 38 mm in June and 31 mm in March.", ["malignant 47"]),
        (
            "Liver: The HCC has decreased from 38 mm at baseline to 27 mm at last review and 21 mm today.",
            ["malignant 21"],
        ),
        ("Liver: The HCC was 41 mm and has shrunk to 35 mm.", ["malignant 35"]),
        ("Liver: The HCC measures 2.8 cm, a little smaller than the 3.1 cm recorded in October.", ["malignant 28"]),
        # The viable part of a treated lesion
        (
            "The embolized mass in segment 6 is 3.3 cm. A 1.4 cm nodule at its medial wall enhances. LR-TR viable.",
            ["malignant 14 s6"],
        ),
        (
            "The treated mass in segment 7 is 64 mm. It is necrotic except for a 28 mm enhancing nodule. LR-TR viable.",
            ["malignant 28 s7"],
        ),
        (
            "The ablation defect in segment 8 is 3.3 cm and has a new 2.6 cm enhancing nodule. LR-TR viable.",
            ["malignant 26 s8"],
        ),
        (
            "Observation 1, segment 7\nSize of treated area: 47 mm\nSize of viable component: 16 mm\nLR-TR viable",
            ["malignant 16 s7"],
        ),
        # Addenda
        ("Findings: A 3 cm HCC in segment 8.\nAddendum: The HCC is in segment 7, not segment 8.", ["malignant 30 s7"]),
        ("Findings: An 8 mm lesion in segment 2.\nAddendum: The 8 mm left lobe lesion is a cyst.", ["benign 8 s2"]),
        (
            "Findings: A 19 mm lesion in segment 3, LR-M.\nAddendum: Biopsy shows that the lesion is a hemangioma.",
            ["benign 19 s3"],
        ),
        (
            "*** ADDENDUM ***\nThe mass measures 3.8 cm.\n*** ORIGINAL REPORT ***\nAn 8.3 cm mass in segment 6, LR-5.",
            ["malignant 38 s6"],
        ),
        (
            "Findings: A 22 mm mass in S8, LR-5. A 14 mm focus in S2, LR-3.\nAddendum: Observation 2 is LR-5.",
            ["malignant 14 s2", "malignant 22 s8"],
        ),
    ],
)
def test_lesions(table, text, rows):
    assert table(text) == rows
