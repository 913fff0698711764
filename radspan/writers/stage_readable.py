"""The tables of `radspan stage` as people read them in a terminal."""

from typing import Any

from radspan.readers import Layout
from radspan.writers.columns import Column
from radspan.writers.stage_views import joined, stage_view
from radspan.writers.views import View, readable_view
from spacy_components.staging.assign import ADVANCED

REPORT_NAMES = ["liver lesions", "AJCC 8", "BCLC", "by imaging", "Milan", "notes"]
PATIENT_NAMES = ["patient", "reports", "first staged", "latest", "error"]
HIDDEN_LESION_NAMES = {"prior_size_mm", "optn_class", "diagnosis", "name", "treated", "new", "lobes", "dimensions_mm"}
HIDDEN_LESION_NAMES |= {"size_min_mm", "size_max_mm", "stage_basis", "review", "corrected_by"}


def readable_stage_view(rows: str, layout: Layout) -> View:
    if rows == "report":
        return readable_view(layout, REPORT_NAMES, readable_cells)
    view = stage_view(rows, layout)
    if rows == "lesion":
        return view._replace(columns=[column for column in view.columns if column.name not in HIDDEN_LESION_NAMES])
    columns = [Column(name, "text", "") for name in PATIENT_NAMES]
    return View(columns, lambda results: map(with_examinations, view.rows(results)))


def with_examinations(row: dict[str, Any]) -> dict[str, Any]:
    def examination(end: str) -> str:
        stages = {"AJCC 8": "ajcc8", "BCLC": "bclc", "Milan": "milan"}
        staged = [f"{title} {values}" for title, key in stages.items() if (values := row[f"{end}_{key}"])]
        facts = (row[f"{end}_date"], row[f"{end}_stage_basis"], row[f"{end}_needs_review"] and "REVIEW")
        return ", ".join(filter(None, facts)) + ("\n" + ", ".join(staged).replace("|", "/") if staged else "")

    return row | {"first staged": examination("first"), "latest": examination("latest")}


def readable_cells(record: dict[str, Any]) -> list[str]:
    stages = [joined(record["stages"][key], "/") or "-" for key in ("ajcc8", "bclc", "bclc_by_imaging", "milan")]
    notes = [record["stage_basis"]] if record["stage_basis"] not in ("untreated", "no tumor") else []
    for key in ADVANCED:
        if record[key] is not False and record["stage_basis"] != "no tumor":
            notes.append(key.replace("_", " ") + ("" if record[key] else " uncertain"))
    notes += [f"REVIEW: {flag['message']}" for flag in record["review"]]
    return ["\n".join(map(described, record["lesions"])) or "none", *stages, "\n".join(notes)]


def described(lesion: dict[str, Any]) -> str:
    """Such as "2+ malignant, 24 mm, S7, LR-5"."""
    least, most = lesion["count"]
    count = "" if most == 1 else f"{least}+ " if most is None else f"{least} " if least == most else f"{least}-{most} "
    size = lesion["size_mm"] and f"{lesion['size_mm']:g} mm"
    place = lesion["segments"] and "S" + "/".join(lesion["segments"])
    return ", ".join(filter(None, (count + lesion["class"], size, place, lesion.get("category"))))
