import json
from pathlib import Path

import pytest

from radspan.cohort import StageTask, process
from radspan.readers import Report
from radspan.writers.fhir import MCODE, SEGMENT_CODES, TNM_CODES, write_fhir
from spacy_components.staging import SYSTEMS

Bundle = pytest.importorskip("fhir.resources.R4B.bundle").Bundle
SERIES = Path(__file__).parents[2] / "assets/liver/series/series_tune.jsonl"


@pytest.fixture
def export(tmp_path):
    def run(*reports):
        path = tmp_path / "out.ndjson"
        write_fhir(process(reports, StageTask()), path, StageTask().made_by())
        bundles = [json.loads(line) for line in path.read_text().splitlines()]
        for bundle in bundles:
            Bundle.model_validate(bundle)
        return bundles

    return run


def having(bundle, profile):
    resources = (entry["resource"] for entry in bundle["entry"])
    return [resource for resource in resources if MCODE + profile in resource.get("meta", {}).get("profile", [])]


def code(concept):
    return concept["coding"][0]["code"]


def values(node):
    yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from values(child)


def test_a_settled_stage(export):
    text = "Liver: 2.1 x 3.4 x 1.1 cm LR-5 mass in segment 6. 8 mm cyst in segment 2."
    [bundle] = export(Report("007", text, "p1", "2024-03-01T10:30:00", {"child_pugh": "A", "ecog": 0}))
    [tumor], [size], [group], [bclc] = (
        having(bundle, name) for name in ("tumor", "tumor-size", "tnm-stage-group", "cancer-stage")
    )
    assert code(tumor["location"]) == "277960005"
    assert [(code(part["code"]), part["valueQuantity"]["value"]) for part in size["component"]] == [
        ("33728-7", 34),
        ("33729-5", 21),
        ("33729-5", 11),
    ]
    assert (code(group["valueCodeableConcept"]), code(group["method"])) == ("1222728005", "897275008")
    assert (group["status"], group["effectiveDateTime"], len(group["hasMember"])) == ("preliminary", "2024-03-01", 3)
    assert bclc["valueCodeableConcept"] == {"text": "A"}
    assert len(having(bundle, "primary-cancer-condition")[0]["stage"]) == 2
    assert bundle["identifier"]["value"] == "007"


def test_an_open_stage_has_no_value(export):
    [bundle] = export(Report("a", "6 cm HCC in segment 5. Invasion of the right portal vein cannot be excluded."))
    [group] = having(bundle, "tnm-stage-group")
    assert "valueCodeableConcept" not in group and code(group["dataAbsentReason"]) == "unknown"
    assert group["note"] == [{"text": "Not settled. Still possible: IB, IIIB"}]
    assert "stage" not in having(bundle, "primary-cancer-condition")[0]


def test_a_stage_after_treatment_is_no_stage_at_diagnosis(export):
    text = "The 7 cm chemoembolized mass in segment 8 has a 1.8 cm enhancing nodule, LR-TR viable."
    [bundle] = export(Report("a", text, clinical={"child_pugh": "A", "ecog": 0}))
    assert not having(bundle, "tnm-stage-group") + having(bundle, "cancer-stage")
    assert "stage" not in having(bundle, "primary-cancer-condition")[0]
    assert not set(TNM_CODES.values()) & {value for value in values(bundle) if isinstance(value, str)}
    assert {"text": "Milan of viable tumor after treatment"} in values(bundle)


def test_only_hcc_is_exported_as_hcc(export):
    probable, metastases = export(
        Report("a", "Liver: Subcentimeter LR-4 observation in segment 3."),
        Report("b", "Three liver metastases from colon cancer, the largest 2.2 cm."),
    )
    assert code(having(probable, "primary-cancer-condition")[0]["verificationStatus"]) == "differential"
    assert having(probable, "tumor-size")[0]["component"][0]["valueQuantity"]["comparator"] == "<="
    assert having(metastases, "tumor") and not having(metastases, "primary-cancer-condition")


def test_an_error_keeps_its_place(export):
    first, second = export(Report("a", "", error="the text is empty"), Report("b", "Liver: normal."))
    assert [entry["resource"]["issue"][0]["severity"] for entry in first["entry"]] == ["error"]
    assert second["identifier"]["value"] == "b"


def test_every_bundle_is_whole(export):
    rows = [json.loads(line) for line in SERIES.read_text().splitlines()]
    bundles = export(*(Report(row["id"], row["text"], row["patient"], row["date"]) for row in rows))
    addresses = [entry["fullUrl"] for bundle in bundles for entry in bundle["entry"]]
    assert len(bundles) == len(rows) and len(addresses) == len(set(addresses))
    for bundle in bundles:
        assert not any(value in (None, "", [], {}) for value in values(bundle)), "FHIR allows no empty element"
        references = {node["reference"] for node in values(bundle) if isinstance(node, dict) and "reference" in node}
        assert references <= {entry["fullUrl"] for entry in bundle["entry"]}
        for tumor in having(bundle, "tumor"):
            assert (tumor["identifier"][0]["use"], code(tumor["identifier"][0]["type"])) == ("usual", "BodyStructure")
        for size in having(bundle, "tumor-size"):
            assert code(size["code"]) == "21889-1" and len(size["focus"]) == 1 and len(size["component"]) <= 3


def test_codes_cover_the_stages_and_pass_the_snomed_check_digit():
    assert set(TNM_CODES) == {
        value for key in ("ajcc8_t", "ajcc_n", "ajcc_m", "ajcc8") for value in SYSTEMS[key].values
    }
    for number in (*TNM_CODES.values(), *SEGMENT_CODES.values()):
        check = 0  # Verhoeff: a product in the dihedral group of order ten
        for place, digit in enumerate(map(int, reversed(number))):
            for _ in range(place % 8):
                digit = int("1576283094"[digit])
            check = (check + (digit if check < 5 else -digit)) % 5 + 5 * ((check < 5) != (digit < 5))
        assert check == 0, number
