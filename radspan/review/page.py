"""A cohort as one offline HTML page."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from radspan.errors import InputError
from radspan.liver.records import staging_inputs
from radspan.liver.schema import FORMAT_VERSION, SEGMENTS
from radspan.streams import batched
from radspan.writers.views import Result
from spacy_components.staging import SYSTEMS, Clinical, reasons
from spacy_components.tumors.lesions.characteristics import HALF_MM, HALF_SEGMENTS
from spacy_components.tumors.malignancy import CATEGORY_CLASSES, CLASSES

MAX_REPORTS = 100_000
CHUNK = 200  # reports that the browser unpacks at a time
SCRIPTS = ("dom.js", "data.js", "draft.js", "reviews.js", "liver.js", "editor.js", "report.js", "cohort.js", "main.js")


def write_page(results: Iterable[Result], path: Path, made_by: dict[str, Any]) -> None:
    """Write the page, a chunk of reports at a time. It holds the reports' text, and can make no request."""
    head, tail = _frame().split("<!-- data -->")
    settings = {
        "made_by": made_by,
        "chunk": CHUNK,
        "systems": {key: {"title": system.title, "values": system.values} for key, system in SYSTEMS.items()},
        "format_version": FORMAT_VERSION,
        "classes": CLASSES,
        "categories": CATEGORY_CLASSES,
        "half": {"mm": HALF_MM, "segments": HALF_SEGMENTS},
        "segments": SEGMENTS,
    }
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(head + _packed("settings", settings))
        for number, chunk in enumerate(batched(results, CHUNK)):
            if number * CHUNK + len(chunk) > MAX_REPORTS:
                raise InputError(f"a review page holds at most {MAX_REPORTS:,} reports: split the input")
            file.write(_packed("summaries", [_summary(result) for result in chunk]))
            file.write(_packed("texts", [result.report.text for result in chunk]))
            file.write(_packed("records", [_explained(result) for result in chunk]))
        file.write(tail)


def _frame() -> str:
    static = files(__package__) / "static"
    parts = {
        "style": (static / "page.css").read_text("utf-8"),
        "script": "\n".join((static / name).read_text("utf-8") for name in SCRIPTS),
    }
    hashes = {f"{name}_hash": b64encode(sha256(part.encode()).digest()).decode() for name, part in parts.items()}
    return Template((static / "page.html").read_text("utf-8")).substitute(parts | hashes)


def _packed(kind: str, value: Any) -> str:
    """As base64, nothing in a report can be read as markup."""
    packed = b64encode(gzip.compress(json.dumps(value, separators=(",", ":")).encode(), 3, mtime=0)).decode()
    return f'<script type="application/gzip" class="{kind}">{packed}</script>\n'


def _summary(result: Result) -> dict[str, Any]:
    report, record = result
    return {
        "id": report.id,
        "patient": report.patient,
        "date": report.date,
        "basis": record.get("stage_basis", "error"),
        "stages": {key: values for key, values in record.get("stages", {}).items() if values and key in SYSTEMS},
        "flags": [flag["reason"] for flag in record.get("review", [])],
        "corrected": "corrected" in record,
    }


def _explained(result: Result) -> dict[str, Any]:
    report, record = result
    if "error" in record:
        return record
    return record | {"reasons": reasons(*staging_inputs(record), Clinical(**report.clinical)), "kept": report.kept}
