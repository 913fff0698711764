import json
from base64 import b64encode

import pytest

from radspan.readers import Layout, Report, read_reports

ORU = [
    r"MSH|^~\&|RIS|H|||20240315||ORU^R01|M1|P|2.5",
    "PID|1||P1^^^H^MR~999^^^SSA",
    "OBR|1|O1|A1^RIS|CT|||202403141030-0500",
    r"OBX|1|FT|CT&GDT||\H\Liver:\N\ 2 cm mass \T\ cyst.\.br\Segment 7\8 lesion.~No ascites.||||||F",
    "OBX|2|NM|DOSE||12||||||F",
    "OBX|3|TX|CT&GDT||Withdrawn line.||||||D",
    "OBX|4|TX|CT&IMP||HCC.||||||F",
    "OBR|2||A2|MR|||20240316",
    "OBX|1|ED|PDF||^application^pdf^Base64^AAAA",
]
ADMISSION = [r"MSH|^~\&|ADT|H|||20240315||ADT^A01|M2|P|2.5", "PID|1||P2"]
TEXT = "Liver: 2 cm mass & cyst.\nSegment 7\\8 lesion.\nNo ascites.\n\nIMPRESSION:\nHCC."


def read(path, content):
    path.write_text(content, newline="")
    return list(read_reports([path], Layout(timeline="find")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.hl7", "\r".join(ORU + ADMISSION)),
        ("a.txt", "\r\n".join([r"FHS|^~\&", r"BHS|^~\&", *ADMISSION, "", *ORU, "BTS|2", "FTS|1"])),
        ("mllp.hl7", "\x0b" + "\r".join(ORU) + "\r\x1c\r"),
    ],
    ids=["plain", "batch", "mllp"],
)
def test_each_hl7_order_is_a_report(tmp_path, caplog, name, content):
    report, pdf = read(tmp_path / name, content)
    assert report == Report("A1", TEXT, "P1", "2024-03-14T10:30:00")
    assert (pdf.id, pdf.error) == ("A2", "no report text")
    assert not caplog.records


def test_a_broken_hl7_message_is_one_error(tmp_path):
    reports = read(tmp_path / "a.hl7", "\n".join(["Secret", *ORU[:7]]))
    assert [r.error for r in reports] == ["not a valid HL7 v2 message", None]


def test_an_impression_on_a_vein_is_not_the_hl7_impression(tmp_path):
    [report] = read(tmp_path / "a.hl7", "\r".join([*ORU[:3], "OBX|1|TX|GDT||An impression on the cava.", ORU[6]]))
    assert report.text == "An impression on the cava.\n\nIMPRESSION:\nHCC."


def diagnostic_report(**fields):
    return {
        "resourceType": "DiagnosticReport",
        "id": "r1",
        "status": "final",
        "code": {"text": "CT"},
        "subject": {"reference": "Patient/P1"},
        "effectiveDateTime": "2024-03-14",
        "conclusion": "HCC.",
        "vendorField": 1,
    } | fields


def attachment(kind, data):
    return [{"contentType": kind, "data": b64encode(data).decode()}]


OBSERVATION = {"resourceType": "Observation", "id": "o1", "valueString": "2 × 1 cm mass."}


@pytest.mark.parametrize(
    "fields",
    [
        {"presentedForm": attachment("text/plain; charset=latin-1", "2 × 1 cm mass.".encode("latin-1"))},
        {"presentedForm": attachment("text/html", b"<style>p {}</style><p>2 &times; 1 cm mass.</p>")},
        {"text": {"status": "generated", "div": '<div xmlns="http://www.w3.org/1999/xhtml">2 × 1 cm mass.</div>'}},
        {"result": [{"reference": "Observation/o1"}]},
        {"result": [{"reference": "#o1"}], "contained": [OBSERVATION]},
    ],
)
def test_fhir_text_wherever_it_is_kept(tmp_path, fields):
    entries = [{"resource": resource} for resource in (OBSERVATION, diagnostic_report(**fields))]
    bundle = json.dumps({"resourceType": "Bundle", "type": "collection", "entry": entries}, indent=1)
    assert read(tmp_path / "a.json", bundle) == [
        Report("r1", "2 × 1 cm mass.\n\nIMPRESSION:\nHCC.", "P1", "2024-03-14")
    ]


def test_fhir_patients_are_told_apart_where_their_references_are_alike(tmp_path):
    def report(**patient):
        contained = [{"resourceType": "Patient", "id": "p", **patient}]
        return json.dumps(diagnostic_report(subject={"reference": "#p"}, contained=contained))

    lines = [report(identifier=[{"value": "P1"}]), report(identifier=[{"value": "P2"}]), report()]
    assert [r.patient for r in read(tmp_path / "a.ndjson", "\n".join(lines))] == ["P1", "P2", None]


def test_fhir_results_are_read_all_or_not_at_all(tmp_path):
    contained = [OBSERVATION, OBSERVATION | {"id": "o2", "status": "entered-in-error", "valueString": "Wrong."}]
    lines = [
        json.dumps(diagnostic_report(contained=contained, result=[{"reference": "#o1"}, {"reference": other}]))
        for other in ("#o2", "Observation/elsewhere")
    ]
    whole, part = read(tmp_path / "a.ndjson", "\n".join(lines))
    assert whole.text == "2 × 1 cm mass.\n\nIMPRESSION:\nHCC." and "outside the file" in part.error


def test_fhir_reports_that_cannot_be_read_whole_are_errors(tmp_path):
    faults = [
        {"presentedForm": attachment("application/pdf", b"%PDF")},
        {"status": "entered-in-error"},
        {"effectiveDateTime": "Secret"},
        {},
    ]
    pdf, withdrawn, invalid, good = read(
        tmp_path / "a.ndjson", "\n".join(json.dumps(diagnostic_report(**f)) for f in faults)
    )
    assert "PDF" in pdf.error and "entered-in-error" in withdrawn.error and good.error is None
    assert invalid.error == "not a valid DiagnosticReport: check effectiveDateTime"
