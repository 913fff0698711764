"""Each review flag, with the words that it names."""

import pytest

from radspan.liver.records import stage_record
from spacy_components.staging import Clinical
from spacy_components.tumors.review import MESSAGES

HCC = "Liver: 2.4 cm HCC in segment 7. "
FLAGGED = [
    ("not_english", "Le foie est de taille normale, avec une lésion de 3 cm dans le segment VII.", "avec"),
    ("size_conflict", "Findings: A 24 mm mass in segment 7.\nImpression: 24 cm HCC in segment 7.", "24 cm"),
    (
        "count_conflict",
        "Findings: A 24 mm HCC in segment 7. A 12 mm HCC in segment 2.\nImpression: Three HCCs.",
        "HCCs",
    ),
    ("unaccounted_size", "Liver: a gribble of 3 cm in segment 7.", "3 cm"),
    ("unaccounted_malignancy", "Findings: Nodular liver.\nImpression: Appearances are malignant.", "malignant"),
    ("unread_lesion", HCC + "A 3 cm enhancing mass in segment 2.", "mass"),
    ("undescribed_lesion", "Liver: known HCC in segment 7.", "HCC"),
    ("weak_reading", "Liver: 2 cm lesion in segment 5, r/o HCC.", "lesion"),
    ("viable_size", "Liver: a treated 4 cm lesion in segment 5, which is viable.", "lesion"),
    ("hedged_invasion", HCC + "Tumor thrombus cannot be excluded.", "Tumor thrombus"),
    ("hedged_spread", HCC + "Possible lung metastases.", "metastases"),
    ("stated_stage", HCC + "Beyond Milan criteria.", "Beyond Milan"),
    ("stated_stage", "Liver: 6 cm HCC. BCLC 0.", "BCLC 0"),
    ("stated_stage", HCC + "Stage T3 N0 M0.", "T3 N0 M0"),
    ("lr_m", "Liver: 3 cm targetoid mass, LR-M.", "mass"),
    ("lr_4", "Liver: 15 mm observation, LR-4.", "observation"),
]


@pytest.mark.parametrize(("reason", "text", "words"), FLAGGED)
def test_flag_names_its_words(stage, reason, text, words):
    flags = {flag["reason"]: flag for flag in stage(text)["review"]}
    assert words in flags[reason]["words"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Normal liver.",
        HCC,
        HCC + "Within Milan criteria. BCLC A.",
        HCC + "A 12 mm LR-4 observation in segment 2.",
        "Findings: A 2.8 cm mass in segment 7.\nImpression: 3 cm HCC in segment 7.",
        "Findings: A 24 mm cyst in segment 7.\nImpression: 14 mm cyst in segment 7.",
        "The liver measures 17 cm. The portal vein measures 12 mm.",
    ],
)
def test_nothing_to_flag(nlp, text):
    assert nlp(text)._.review == []


def test_close_calls_are_rare_and_name_mentions(nlp, corpus):
    docs = list(nlp.pipe(corpus[::5]))
    calls = [(doc, flag) for doc in docs for flag in doc._.review if flag.reason == "close_call"]
    assert 0 < len(calls) < len(docs) / 4
    assert all(flag.spans and set(flag.spans) <= {t[:2] for t in doc._.radspan_templates} for doc, flag in calls)


def test_overriding_a_reported_metastasis_is_flagged(nlp):
    record = stage_record(nlp(HCC + "Lung metastases."), Clinical(distant_metastasis=False))
    assert record["stages"]["ajcc_m"] == ["M0"]
    assert [flag["reason"] for flag in record["review"]] == ["metastasis_overridden"]


def test_every_reason_is_tested():
    assert {reason for reason, *_ in FLAGGED} | {"close_call", "metastasis_overridden"} == set(MESSAGES)
