"""Kinds of wording that are known to be hard. Each row is a report, then its lesions as `table` gives them."""

import pytest

KINDS = {
    "diagnosis only in the impression": [
        ("Findings: A 2.8 cm enhancing focus in segment 6.\nImpression: 3 cm HCC.", "malignant 28 s6"),
        ("Findings: A 41 mm liver mass.\nImpression: Solitary tumor, typical of HCC.", "malignant 41"),
        (
            "Findings: A 2.1 cm lesion in segment 2. A 1.4 cm lesion in segment 7.\nImpression: Multifocal HCC.",
            "malignant 14 s7", "malignant 21 s2",
        ),
        ("Findings: Liver lesion of 24 mm in segment 5.\nImpression: Hepatic metastases.", "malignant 24 s5"),
    ],
    "impression regroups or comes first": [
        (
            "Findings: A 22 mm mass in segment 2. A 15 mm mass in segment 3. A 9 mm lesion in segment 7.\n"
            "Impression: Two left lobe HCCs. Right lobe cyst.",
            "benign 9 s7", "malignant 15 s3", "malignant 22 s2",
        ),
        ("Impression: Segment 8 HCC.\nFindings: A 33 mm mass with washout in segment 8.", "malignant 33 s8"),
    ],
    "addenda": [
        (
            "Findings: A 2 cm lesion in segment 6, LR-3.\nImpression: LR-3 observation.\n"
            "Addendum: On review, the segment 6 lesion shows washout and is LR-5.",
            "malignant 20 s6",
        ),
        (
            "Findings: A 14 cm HCC in segment 6.\nAddendum: The segment 6 HCC measures 1.4 cm, not 14 cm.",
            "malignant 14 s6",
        ),
    ],
    "several modalities": [
        (
            "Ultrasound showed a 4 cm hypoechoic liver mass. On CT the mass measured 4.3 cm and enhanced. "
            "MRI showed the lesion to wash out, consistent with HCC.",
            "malignant 43",
        ),
    ],
    "sets and members": [
        ("Several liver lesions, the largest 3 cm, consistent with metastases.", "malignant x2+ 30"),
        (
            "Three HCCs. The largest, in segment 8, is 4 cm. The other two, in segment 2, measure up to 1.5 cm.",
            "malignant 40 s8", "malignant x2 15 s2",
        ),
        ("Two HCCs in segments 2 and 7 measure 12 mm and 25 mm, respectively.", "malignant 12 s2", "malignant 25 s7"),
        (
            "Two liver lesions: a 12 mm cyst in segment 2 and a 25 mm HCC in segment 7.",
            "benign 12 s2", "malignant 25 s7",
        ),
    ],
    "lists, fields and legends": [
        (
            "Liver lesions:\n- Segment 5: 2.1 cm, LR-5\n- Segment 8: 9 mm, LR-3",
            "indeterminate 9 s8", "malignant 21 s5",
        ),
        (
            "Observation 1\nLocation: Segment 7\nSize: 24 mm\nWashout: Yes\nCapsule: No\nCategory: LR-5\n\n"
            "Observation 2\nLocation: Segment 2\nSize: 8 mm\nWashout: No\nCategory: LR-3",
            "indeterminate 8 s2", "malignant 24 s7",
        ),
        (
            "Liver: 8 mm cyst in segment 2.\n\nLR-1 = definitely benign; LR-2 = probably benign; LR-3 = intermediate; "
            "LR-4 = probably HCC; LR-5 = definitely HCC.",
            "benign 8 s2",
        ),
    ],
    "prior sizes": [
        ("Segment 7 HCC, 2.0 cm (previously 3.1 cm).", "malignant 20 s7"),
        ("Segment 7 HCC has decreased from 3.1 cm to 2.0 cm.", "malignant 20 s7"),
        ("Segment 7 HCC has decreased to 2.0 cm from 3.1 cm.", "malignant 20 s7"),
        ("Previously 3.1 cm, the segment 7 HCC now measures 2.0 cm.", "malignant 20 s7"),
        ("Segment 7 HCC: 31 mm -> 20 mm.", "malignant 20 s7"),
        ("Segment 7 HCC measures 20 mm versus 31 mm on the prior study.", "malignant 20 s7"),
        ("Segment 7 HCC measures 20 mm. It was 31 mm in March.", "malignant 20 s7"),
    ],
    "viable parts": [
        (
            "A 4 cm ablation zone in segment 6 with a 12 mm enhancing nodule at its margin, LR-TR viable.",
            "malignant 12 s6",
        ),
        ("Treated 5 cm HCC in segment 8. The viable component measures 1.8 cm.", "malignant 18 s8"),
        ("Treated 5 cm HCC in segment 8, with no residual enhancement.", "treated 50 s8"),
    ],
    "sizes of other things": [
        ("A 15 mm HCC in segment 8 lies 3 cm from the capsule.", "malignant 15 s8"),
        ("The liver spans 18 cm and contains a 2 cm HCC.", "malignant 20"),
        ("HCC in segment 4 (series 7, image 32), 19 mm.", "malignant 19 s4"),
        ("A 9 mm HCC in segment 1. The portal vein measures 15 mm.", "malignant 9 s1"),
    ],
    "other organs": [
        ("A 2 cm cyst in the liver and a 5 cm mass in the left kidney.", "benign 20"),
        ("Simple cysts in the liver and both kidneys.", "benign x2+"),
        ("The liver is normal. The pancreas is atrophic. There is a 3 cm mass in the tail.",),
        ("A 6 cm right adrenal mass abuts the liver.",),
        ("A 5 cm mass adjacent to the liver arises from the stomach.",),
        ("CT head: a 3 cm mass in the left frontal lobe, likely a metastasis.",),
        ("Chest CT: a 2 cm nodule in segment 6 of the right lung.",),
    ],
    "no focal lesion beside a cyst": [
        ("Liver: No focal lesion. A 9 mm cyst in segment 2.", "benign 9 s2"),
        ("No focal liver lesion apart from a 9 mm cyst in segment 2.", "benign 9 s2"),
        ("Findings: A 9 mm cyst in segment 2.\nImpression: No suspicious liver lesion.", "benign 9 s2"),
    ],
    "terse readings": [
        ("Liver: 2 cm lesion in segment 5 - hemangioma.", "benign 20 s5"),
        ("Liver: 2 cm lesion in segment 5 - ?HCC.", "malignant 20 s5"),
        ("Liver: 2 cm lesion in segment 5, s/o HCC.", "malignant 20 s5"),
        ("Liver: 2 cm lesion in segment 5. MRI is advised for further evaluation and r/o HCC.", "indeterminate 20 s5"),
        ("Liver: 2 cm lesion in segment 5. The differential includes adenoma and HCC.", "indeterminate 20 s5"),
        ("Liver: 2 cm lesion in segment 5, hemangioma favored over metastasis.", "benign 20 s5"),
    ],
    "vague nouns": [
        ("Liver: a 2 cm hypoechoic formation in segment 5.", "unknown 20 s5"),
        ("Liver: a 2 cm area of washout in segment 5, consistent with HCC.", "malignant 20 s5"),
        ("Liver: a 2 cm focal change in segment 5.", "unknown 20 s5"),
        ("Liver: a 2 cm SOL in segment 5.", "unknown 20 s5"),
        ("Liver: diffuse fatty change. No SOL.",),
    ],
    "dictation, locale and typos": [
        ("three point two by two centimeter hcc in segment six", "malignant 32 s6"),
        ("HCC in segment VI, 3,2 x 2,1 cm.", "malignant 32 s6"),
        ("HCC in segments\u00a0V–VI, 32\u2009×\u200921\u202fmm.", "malignant 32 s5,6"),
        ("A 32 mm leison in segmnet 6, consistent with hepatocelular carcinoma.", "malignant 32 s6"),
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "rows"), [pytest.param(text, rows, id=kind) for kind, cases in KINDS.items() for text, *rows in cases]
)
def test_hard_kind(table, text, rows):
    assert table(text) == rows
