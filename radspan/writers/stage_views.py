"""The tables of `radspan stage`, with the meaning of each column."""

from collections.abc import Iterable, Iterator
from typing import Any

from radspan.errors import InputError
from radspan.readers import Layout
from radspan.streams import grouped
from radspan.writers.columns import Column
from radspan.writers.views import ERROR, TIMELINE, Result, View, record_view, view_of
from spacy_components.staging import SYSTEMS

CLASSES = ("malignant", "indeterminate", "benign", "treated", "unknown")
BASIS = Column("stage_basis", "text", "untreated, after treatment, no viable tumor, not HCC or no tumor")
FACTS = [
    Column("largest_malignant_mm", "number", "The largest current diameter of a malignant lesion"),
    Column("over_half", "boolean", "Malignant tumor takes up more than half of the liver"),
    Column("vascular_invasion", "boolean", "Tumor in a portal or hepatic vein or the vena cava"),
    Column("vein", "text", "The vein with tumor in it"),
    Column("portal_thrombosis", "boolean", "Thrombus of any kind in the portal vein"),
    Column("extrahepatic_spread", "boolean", "Nodal or distant metastasis"),
    Column("regional_nodes", "boolean", "Metastasis in regional lymph nodes"),
    Column("distant_metastasis", "boolean", "Distant metastasis"),
    Column("organ_invasion", "boolean", "Direct growth into a neighbouring organ"),
]
COUNTS = [
    Column(f"{name}_{end}", "integer", f"The {word} {name} lesions that the report allows")
    for name in CLASSES
    for end, word in (("min", "fewest"), ("max", "most"))
]
STAGES = [
    Column(key, "text", f"{system.title}: {', '.join(map(str, system.values))}") for key, system in SYSTEMS.items()
]
STAGES.append(Column("missing", "text", "The inputs that would narrow the stages"))
REVIEW = [
    Column("needs_review", "boolean", "A person should read this report"),
    Column("review", "text", "The reasons to read it"),
    Column("corrected_by", "text", "Who confirmed or corrected the lesions, and when"),
]
LESION_FACTS = [
    Column("class", "text", "malignant, indeterminate, benign, treated or unknown"),
    Column("size_mm", "number", "The largest current diameter; in a group, that of its largest member"),
    Column("prior_size_mm", "number", "The earlier size that the report states"),
    Column("category", "text", "The LI-RADS category, as stated"),
    Column("optn_class", "text", "The OPTN class, as stated"),
    Column("diagnosis", "text", "The favoured reading"),
    Column("name", "text", "The report's own label for it, such as lesion 2"),
    Column("treated", "boolean", "It has been treated"),
    Column("new", "boolean", "The report calls it new"),
]
LESION_LISTS = [
    Column("segments", "text", "The Couinaud segments named"),
    Column("lobes", "text", "The lobes"),
    Column("dimensions_mm", "text", "Every stated dimension"),
]
LESION_RANGES = [
    Column("count_min", "integer", "The fewest lesions that this row stands for"),
    Column("count_max", "integer", "The most lesions that this row stands for"),
    Column("size_min_mm", "number", "The least that the size can be, as with 'at least 5 cm'"),
    Column("size_max_mm", "number", "The most that the size can be, as with 'subcentimeter'"),
]
LESION_NUMBER = Column("lesion", "integer", "Its place in the report, from 1; empty in the row of a report with none")
REPORT_COLUMNS = [BASIS, *COUNTS, *FACTS, *STAGES, *REVIEW]
LESION_COLUMNS = [LESION_NUMBER, *LESION_FACTS, *LESION_LISTS, *LESION_RANGES, BASIS, *REVIEW]
REPORTS = Column("reports", "integer", "How many reports the patient has")
RECORD_KEYS = [
    *("lesions", "counts", "over_half_reason", "earlier_treatment", "evidence"),
    *("clusters", "particularizations", "stages", "corrected"),
]


def stage_view(rows: str, layout: Layout) -> View:
    if rows == "report":
        return view_of(layout, REPORT_COLUMNS, report_cells)
    if rows == "lesion":
        return view_of(layout, LESION_COLUMNS, lesion_cells)
    if rows == "patient":
        return patient_view(stage_view("report", layout))
    raise InputError(f"rows must be report, lesion or patient, not {rows!r}")


def stage_record_view(layout: Layout) -> View:
    return record_view(layout, [*RECORD_KEYS, *(column.name for column in REPORT_COLUMNS)])


def joined(values: Iterable[Any] | None, separator: str = "|") -> str | None:
    return separator.join(map(str, values)) if values else None


def review_cells(record: dict[str, Any]) -> dict[str, Any]:
    corrected = record.get("corrected")
    return {
        "stage_basis": record["stage_basis"],
        "needs_review": bool(record["review"]),
        "review": joined([flag["message"] for flag in record["review"]]),
        "corrected_by": f"{corrected['reviewer']}, {corrected['date']}" if corrected else None,
    }


def report_cells(record: dict[str, Any]) -> list[dict[str, Any]]:
    counts = [end for name in CLASSES for end in record["counts"][name]]
    cells = {column.name: count for column, count in zip(COUNTS, counts, strict=True)}
    cells |= {column.name: record[column.name] for column in FACTS}
    cells |= {column.name: joined(record["stages"].get(column.name)) for column in STAGES}
    return [cells | review_cells(record)]


def lesion_cells(record: dict[str, Any]) -> list[dict[str, Any]]:
    rows = []
    for number, lesion in enumerate(record["lesions"], 1):
        ranges = (*lesion["count"], *(lesion.get("size_bounds_mm") or (None, None)))
        cells = {"lesion": number} | {column.name: lesion.get(column.name) for column in LESION_FACTS}
        cells |= {column.name: joined(lesion.get(column.name)) for column in LESION_LISTS}
        rows.append(cells | {column.name: end for column, end in zip(LESION_RANGES, ranges, strict=True)})
    return [row | review_cells(record) for row in rows or [{}]]


def patient_view(reports: View) -> View:
    """Each patient's first staged examination beside the latest one."""
    each = [column for column in reports.columns if column.name not in ("patient", "error")]
    ends = {"first": "At the first examination with a stage", "latest": "At the latest examination"}
    columns = [
        Column(f"{end}_{name}", kind, f"{when}. {text}") for end, when in ends.items() for name, kind, text in each
    ]

    def rows(results: Iterable[Result]) -> Iterator[dict[str, Any]]:
        numbered = enumerate(reports.rows(results))  # a report with no patient gets a row to itself
        for _, exams in grouped(
            (f"patient {row['patient']}" if row["patient"] else str(n), row) for n, row in numbered
        ):
            dated = sorted((exam for exam in exams if exam["date"]), key=lambda exam: exam["date"])
            chosen = {"first": next((e for e in dated if e.get("ajcc8")), {}), "latest": dated[-1] if dated else {}}
            errors = [f"{exam['id']}: {exam['error']}" for exam in exams if exam["error"]]
            cells = {f"{end}_{name}": exam.get(name) for end, exam in chosen.items() for name, _, _ in each}
            yield {"patient": exams[0]["patient"], "reports": len(exams), **cells, "error": joined(errors)}

    error = ERROR._replace(meaning="The patient's reports that could not be processed, and why")
    return View([TIMELINE[0], REPORTS, *columns, error], rows)
