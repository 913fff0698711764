"""Staged reports as FHIR R4 bundles with the mCODE 4.0.0 tumor, size and stage profiles."""

import json
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from radspan.liver.records import staging_inputs
from radspan.writers.files import text_output
from radspan.writers.views import Result
from spacy_components.staging import SYSTEMS

Json = dict[str, Any]

MCODE = "http://hl7.org/fhir/us/mcode/StructureDefinition/mcode-"
HL7 = "http://terminology.hl7.org/CodeSystem/"
SNOMED, LOINC = "http://snomed.info/sct", "http://loinc.org"
NCIT = "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl"
ABSENT = {"extension": [{"url": "http://hl7.org/fhir/StructureDefinition/data-absent-reason", "valueCode": "unknown"}]}

SEGMENT_CODES = {
    "1": "71133005", "2": "277956007", "3": "277957003", "4": "277958008",
    "5": "277959000", "6": "277960005", "7": "277961009", "8": "277962002",
}  # fmt: skip
TNM_PROFILES = {
    "ajcc8_t": ("tnm-primary-tumor-category", "399504009"),
    "ajcc_n": ("tnm-regional-nodes-category", "399534004"),
    "ajcc_m": ("tnm-distant-metastases-category", "399387003"),
    "ajcc8": ("tnm-stage-group", "399537006"),
}
TNM_CODES = {
    "T1a": "1228892002", "T1b": "1228895000", "T2": "1228929004", "T3": "1228938002", "T4": "1228944003",
    "N0": "1229967007", "N1": "1229973008", "M0": "1229901006", "M1": "1229903009",
    "IA": "1222724007", "IB": "1222728005", "II": "1222765007", "IIIA": "1222802001", "IIIB": "1222805004",
    "IVA": "1222838008", "IVB": "1222841004",
}  # fmt: skip
EXPORTED = (*TNM_PROFILES, "ajcc7", "bclc", "bclc_by_imaging", "clip", "milan", "ucsf", "optn")


def write_fhir(results: Iterable[Result], path: Path | None, made_by: Json) -> None:
    """Write NDJSON: one bundle for each report, in order."""
    tag = {"display": f"radspan {made_by['radspan_version']}, format {made_by['format_version']}; for research only"}
    with text_output(path) as file:
        for result in results:
            file.write(json.dumps(bundle(result) | {"meta": {"tag": [tag]}}) + "\n")


def bundle(result: Result) -> Json:
    """The collection bundle for one report. It holds no report text."""
    entries = _Entries(result)
    if "error" in result.record:
        entries.add_issues([("error", result.record["error"])])
    else:
        entries.add_findings()
    identifier = {"identifier": {"value": result.report.id}} if result.report.id else {}
    return {"resourceType": "Bundle", "type": "collection", **identifier, "entry": entries.entries}


class _Entries:
    def __init__(self, result: Result) -> None:
        self.report, self.record = result
        self.entries: list[Json] = []
        # The same report always gets the same addresses, and another report never does.
        source = [self.report.patient, self.report.date, self.report.id, self.report.text]
        self.namespace = uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(source))

    def reference(self, name: str) -> Json:
        return {"reference": uuid.uuid5(self.namespace, name).urn}

    def add(self, name: str, resource_type: str, profile: str | None, fields: Json) -> None:
        meta = {"meta": {"profile": [MCODE + profile]}} if profile else {}
        resource = {"resourceType": resource_type, **meta, **fields}
        self.entries.append({"fullUrl": self.reference(name)["reference"], "resource": resource})

    def add_issues(self, issues: list[tuple[str, str]]) -> None:
        listed = [{"severity": severity, "code": "processing", "details": {"text": text}} for severity, text in issues]
        self.add("issues", "OperationOutcome", None, {"issue": listed})

    def add_findings(self) -> None:
        basis = self.record["stage_basis"]
        staged = basis in ("untreated", "after treatment")
        self.add_patient(has_cancer=basis != "no tumor")
        for number, lesion in enumerate(self.record["lesions"], 1):
            if lesion["class"] == "malignant":
                self.add_tumor(number, lesion)
        if staged:
            self.add_condition(at_diagnosis=basis == "untreated")
            for key in EXPORTED:
                if self.record["stages"][key]:
                    self.add_stage(key, at_diagnosis=basis == "untreated")
        flags = [("warning", f"To review: {flag['reason']}") for flag in self.record["review"]]
        self.add_issues([("information", f"Stage basis: {basis}"), *flags])

    def add_patient(self, has_cancer: bool) -> None:
        value = {"value": self.report.patient} if self.report.patient else {"_value": ABSENT}
        fields = {"identifier": [{"_system": ABSENT, **value}], "name": [ABSENT], "gender": "unknown"}
        self.add("patient", "Patient", "cancer-patient" if has_cancer else None, fields)

    def add_condition(self, at_diagnosis: bool) -> None:
        definite = any(tumor.kind == "hcc" for tumor in staging_inputs(self.record)[0])
        fields = {
            "clinicalStatus": _concept(HL7 + "condition-clinical", "active"),
            "verificationStatus": _concept(HL7 + "condition-ver-status", "provisional" if definite else "differential"),
            "category": [_concept(HL7 + "condition-category", "problem-list-item")],
            "code": _concept(SNOMED, "109841003", "Hepatocellular carcinoma"),
            "bodySite": [_location([])],
            "subject": self.reference("patient"),
        }
        settled = [key for key in ("ajcc8", "bclc") if at_diagnosis and len(self.record["stages"][key]) == 1]
        stage = {"stage": [{"assessment": [self.reference(key)]} for key in settled]} if settled else {}
        self.add("condition", "Condition", "primary-cancer-condition", fields | stage)

    def add_tumor(self, number: int, lesion: Json) -> None:
        name, single = f"lesion-{number}", lesion["count"][1] == 1
        identifier_type = _concept("http://hl7.org/fhir/resource-types", "BodyStructure")
        notes = [
            "Liver lesion" if single else f"The largest of at least {lesion['count'][0]} liver lesions",
            lesion["category"],
            lesion["diagnosis"],
            lesion["treated"] and "viable after treatment",
        ]
        fields = {
            "identifier": [{"use": "usual", "type": identifier_type, "value": f"{self.report.id}/{name}"}],
            "location": _location(lesion["segments"] if single else []),
            "description": ", ".join(filter(None, notes)),
            "patient": self.reference("patient"),
        }
        self.add(name, "BodyStructure", "tumor", fields)
        if components := _dimensions(lesion):
            size = {"code": _concept(LOINC, "21889-1"), "component": components}
            self.add(f"{name}-size", "Observation", "tumor-size", self.observation(name) | size)

    def add_stage(self, key: str, at_diagnosis: bool) -> None:
        title, values = SYSTEMS[key].title, [str(value) for value in self.record["stages"][key]]
        profile, value = None, {"text": values[0]}
        fields: Json = {"code": {"text": title if at_diagnosis else f"{title} of viable tumor after treatment"}}
        if at_diagnosis and key in TNM_PROFILES:
            profile, code = TNM_PROFILES[key]
            fields = {"code": _concept(SNOMED, code, title), "method": _concept(SNOMED, "897275008")}
            value = _concept(SNOMED, TNM_CODES[values[0]], values[0])
            if key == "ajcc8":
                fields["hasMember"] = [self.reference(member) for member in TNM_PROFILES if member != key]
        elif at_diagnosis and key == "bclc":
            profile = "cancer-stage"
            fields = {"code": _concept(NCIT, "C115134", title), "method": _concept(NCIT, "C115132")}
        if len(values) == 1:
            fields["valueCodeableConcept"] = value
        else:
            fields["dataAbsentReason"] = _concept(HL7 + "data-absent-reason", "unknown")
            fields["note"] = [{"text": "Not settled. Still possible: " + ", ".join(values)}]
        self.add(key, "Observation", profile, self.observation("condition") | fields)

    def observation(self, focus: str) -> Json:
        # FHIR allows a time only with its zone, which exports rarely give.
        date = {"effectiveDateTime": self.report.date[:10]} if self.report.date else {}
        return {
            "status": "final" if self.record.get("corrected") else "preliminary",
            "category": [_concept(HL7 + "observation-category", "imaging")],
            "subject": self.reference("patient"),
            "focus": [self.reference(focus)],
            **date,
        }


def _concept(system: str, code: str, text: str | None = None) -> Json:
    return {"coding": [{"system": system, "code": code}], **({"text": text} if text else {})}


def _location(segments: list[str]) -> Json:
    """A tumor has exactly one location, so one that spans segments lies in the liver."""
    whole_segments = {segment[0] for segment in segments}
    code = SEGMENT_CODES[whole_segments.pop()] if len(whole_segments) == 1 else "10200004"
    return _concept(SNOMED, code, f"Liver segment {', '.join(segments)}" if segments else "Liver")


def _dimensions(lesion: Json) -> list[Json]:
    low, high = lesion["size_bounds_mm"]
    if low == high:
        others = sorted(lesion["dimensions_mm"], reverse=True)[1:3]
        return [_dimension("33728-7", low), *(_dimension("33729-5", mm) for mm in others)]
    if high is not None:
        return [_dimension("33728-7", high, comparator="<=")]
    return [_dimension("33728-7", low, comparator=">=")] if low else []


def _dimension(code: str, mm: float, **bound: str) -> Json:
    quantity = {"value": mm, **bound, "unit": "mm", "system": "http://unitsofmeasure.org", "code": "mm"}
    return {"code": _concept(LOINC, code), "valueQuantity": quantity}
