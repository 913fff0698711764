"""Rows of FHIR R4 DiagnosticReport resources, alone or in a Bundle."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from email.message import Message
from typing import Any

from radspan.extras import require
from radspan.readers.model import Row
from radspan.readers.texts import from_html

WITHDRAWN = ("cancelled", "entered-in-error")
# Only these are validated, so that a vendor's slip in another field does not cost the report.
FIELDS = [
    "id",
    "identifier",
    "status",
    "code",
    "subject",
    "effectiveDateTime",
    "effectivePeriod",
    "text",
    "result",
    "conclusion",
    "presentedForm",
]


def fhir_rows(resource: dict[str, Any]) -> Iterator[Row]:
    entries = resource.get("entry", []) if resource["resourceType"] == "Bundle" else [{"resource": resource}]
    known: dict[Any, Any] = {}
    for entry in entries:
        inner = entry.get("resource", {})
        known[entry.get("fullUrl")] = known[f"{inner.get('resourceType')}/{inner.get('id')}"] = inner
    for entry in entries:
        inner = entry.get("resource", {})
        if inner.get("resourceType") == "DiagnosticReport":
            yield report_row(inner, known)
        elif inner.get("resourceType") == "Bundle":
            yield from fhir_rows(inner)


def report_row(resource: dict[str, Any], known: dict[Any, Any]) -> Row:
    model = require("fhir.resources.R4B.diagnosticreport", "fhir").DiagnosticReport
    cells: dict[str, Any] = {"id": resource.get("id"), "text": None}
    try:
        report = model.model_validate({key: resource[key] for key in FIELDS if key in resource})
    except ValueError as error:  # pydantic's own message quotes the values
        fields = {str(fault["loc"][0]) for fault in getattr(error, "errors", list)() if fault["loc"]}
        return Row(cells, f"not a valid DiagnosticReport: check {', '.join(sorted(fields)) or 'its fields'}")
    linked = ChainMap({f"#{inner.get('id')}": inner for inner in resource.get("contained", [])}, known)
    results = [linked.get(result.reference or "", {}) for result in report.result or []]
    values = "\n".join(r["valueString"] for r in results if "valueString" in r and r.get("status") not in WITHDRAWN)
    values = values if all(results) else ""  # some results are in another file, and the rest is not the whole report
    narrative = from_html(report.text.div) if report.text and report.text.status != "empty" else ""
    cells |= {
        "id": report.id or (report.identifier[0].value if report.identifier else None),
        "patient": patient_id(report.subject, linked) if report.subject else None,
        "date": report.effectiveDateTime or (report.effectivePeriod and report.effectivePeriod.start),
        "status": report.status,
        "text": next(filter(None, map(attached_text, report.presentedForm or [])), values or narrative),
        "impression": report.conclusion,
    }
    if report.status in WITHDRAWN:
        return Row(cells, f"the report's status is {report.status}")
    if not cells["text"] and (report.presentedForm or not all(results)):  # the conclusion alone would be part of it
        return Row(cells, "the report's text is in a link, a PDF, an unknown encoding or results outside the file")
    return Row(cells)


def patient_id(subject: Any, linked: Mapping[Any, Any]) -> str | None:
    """A reference such as "#p" or "urn:uuid:…" holds only within one resource or bundle, so it is followed."""
    reference = subject.reference or ""
    if "Patient/" in reference:
        return reference.rpartition("Patient/")[2].partition("/_history")[0]
    identifiers = [identifier.get("value") for identifier in linked.get(reference, {}).get("identifier", [])]
    identifiers += [subject.identifier and subject.identifier.value, not reference.startswith("#") and reference]
    return next(filter(None, identifiers), None)


def attached_text(attachment: Any) -> str:
    header = Message()
    header["content-type"] = attachment.contentType or "text/plain"
    kind = header.get_content_type()
    if not attachment.data or kind not in ("text/plain", "text/html", "application/xhtml+xml"):
        return ""
    try:
        text = attachment.data.decode(header.get_content_charset("utf-8"))
    except (UnicodeDecodeError, LookupError):
        return ""
    return text if kind == "text/plain" else from_html(text)
