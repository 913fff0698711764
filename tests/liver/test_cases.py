"""Known traps, and each staging boundary, from report text."""

import json
from functools import reduce
from pathlib import Path

import pytest

from radspan.liver.records import stage_record
from spacy_components.staging import Clinical

FILES = sorted((Path(__file__).parents[2] / "assets" / "liver").glob("*cases.jsonl"))
CASES = [json.loads(line) for file in FILES for line in file.read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_trap(nlp, case):
    clinical = Clinical(**{name: case[name] for name in Clinical._fields if name in case})
    record = stage_record(nlp(case["text"]), clinical)
    for path, expected in case["expect"].items():
        found = reduce(dict.get, path.split("."), record)
        assert (set(found) == set(expected)) if path.startswith("stages.") else (found == expected), (path, found)


def in_prose(sizes):
    lesions = (f"There is a {cm} cm LR-5 observation in segment {2 * n}." for n, cm in enumerate(sizes, 1))
    return "FINDINGS: Cirrhotic liver. " + " ".join(lesions)


def in_fields_and_impression(sizes):
    numbered = list(enumerate(sizes, 1))
    fields = "".join(f"Observation {n}: segment {2 * n}, {cm * 10:.0f} mm, OPTN class 5.\n" for n, cm in numbered)
    points = "".join(f"{n}. {cm} cm HCC in segment {2 * n}.\n" for n, cm in numbered)
    return f"FINDINGS:\nLiver:\n{fields}\nIMPRESSION:\n{points}"


@pytest.mark.parametrize("write", [in_prose, in_fields_and_impression])
@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ([1.9], "T1a, T1, 0, within, within, T1"),
        ([2.0], "T1a, T1, 0, within, within, T2"),
        ([2.1], "T1b, T1, A, within, within, T2"),
        ([5.0], "T1b, T1, A, within, within, T2"),
        ([5.1], "T1b, T1, A, beyond, within, beyond T2"),
        ([6.5], "T1b, T1, A, beyond, within, beyond T2"),
        ([6.6], "T1b, T1, A, beyond, beyond, beyond T2"),
        ([3.0, 3.0, 2.0], "T2, T2, A, within, within, T2"),
        ([3.0, 3.0, 3.0], "T2, T2, A, within, within, T2"),
        ([3.1, 1.0], "T2, T2, B, beyond, within, beyond T2"),
        ([4.5, 3.5], "T2, T2, B, beyond, within, beyond T2"),
        ([5.0, 1.0], "T2, T2, B, beyond, beyond, beyond T2"),
        ([5.1, 1.0], "T3, T3a, B, beyond, beyond, beyond T2"),
        ([1.0] * 4, "T2, T2, B, beyond, beyond, beyond T2"),
    ],
)
def test_boundary(nlp, write, sizes, expected):
    stages = stage_record(nlp(write(sizes)), Clinical(child_pugh="A", ecog=0))["stages"]
    found = [stages[system] for system in ("ajcc8_t", "ajcc7_t", "bclc", "milan", "ucsf", "optn")]
    assert found == [[value] for value in expected.split(", ")]


HCC = "Liver: 2.5 cm HCC in segment 6. "


@pytest.mark.parametrize(
    ("text", "basis"),
    [
        (HCC, "untreated"),
        ("Liver: 14 mm LR-4 observation in segment 2.", "untreated"),
        ("Ablation zone in segment 7 with a 12 mm enhancing nodule, LR-TR viable.", "after treatment"),
        ("Ablation zone in segment 7, 3 cm, LR-TR nonviable.", "no viable tumor"),
        ("Multiple liver metastases, up to 3 cm.", "not HCC"),
        ("Liver: 9 mm LR-3 observation and a simple cyst.", "no tumor"),
    ],
)
def test_basis(nlp, text, basis):
    doc = nlp(text)
    assert doc._.stage_basis == basis
    assert bool(doc._.stages["ajcc8"]) == (basis in ("untreated", "after treatment"))


@pytest.mark.parametrize(
    ("text", "system", "possible"),
    [
        (HCC + "A 35 mm LR-4 observation in segment 2.", "milan", {"within", "beyond"}),
        (HCC + "A 35 mm LR-4 observation in segment 2.", "optn", {"T2"}),
        (HCC + "A 35 mm LR-3 observation in segment 2.", "milan", {"within"}),
        (HCC + "Tumor thrombus in the right portal vein.", "ajcc8_t", {"T4"}),
        (HCC + "Tumor thrombus in a segmental portal vein branch.", "ajcc8_t", {"T2"}),
        (HCC + "There is tumor in vein.", "ajcc8_t", {"T2", "T4"}),
        (HCC + "Portal vein invasion cannot be excluded.", "milan", {"within", "beyond"}),
        ("Liver: no mass. Tumor thrombus in the main portal vein, LR-TIV.", "ajcc8_t", {"T4"}),
        ("Liver: HCC of at least 5 cm in segment 8.", "milan", {"within", "beyond"}),
        ("Liver: subcentimeter HCC in segment 8.", "ajcc8_t", {"T1a"}),
        ("Liver: multiple HCCs, the largest 2 cm.", "bclc_by_imaging", {"A", "B"}),
    ],
)
def test_open_inputs_keep_each_possible_stage(nlp, text, system, possible):
    assert set(nlp(text)._.stages[system]) == possible


def test_clinical_inputs_on_the_doc(nlp):
    doc = nlp.make_doc(HCC)
    doc._.radspan_clinical = Clinical(child_pugh="A", ecog=0)
    assert nlp(doc)._.stages["bclc"] == ["A"]
    assert {"child_pugh", "ecog"} <= set(nlp(HCC)._.stages["missing"])


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("benign", ["benign 14"]),
        ("single-hcc", ["benign 9 s2", "malignant 28 s7"]),
        ("multifocal-hcc", ["malignant 14 s6", "malignant 21 s2", "malignant 64 s5,8"]),
        ("treated-hcc", ["indeterminate 8 s6", "malignant 12 s4a"]),
    ],
)
def test_demo_reports(table, name, rows):
    assert table((FILES[0].parents[1] / "examples" / f"{name}.txt").read_text()) == rows
