"""A staged report as plain data: one line of `radspan stage --format jsonl`."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_jsonable_python
from spacy.tokens import Doc

from spacy_components import staging
from spacy_components.core.store import restore
from spacy_components.core.tokenizer import TEXT
from spacy_components.staging.inputs import UNKNOWN, Clinical
from spacy_components.tumors import stages
from spacy_components.tumors.lesions.characteristics import LESIONS, SUMMARY, summarize
from spacy_components.tumors.lesions.types import Lesion, Spread, TumorSummary
from spacy_components.tumors.references.resolver import REFERENCES
from spacy_components.tumors.review import REVIEW, Flag

Record = dict[str, Any]
_LESION_KEYS = ("class", *Lesion._fields[1:])


def stage_record(doc: Doc, clinical: Clinical = UNKNOWN) -> Record:
    references = REFERENCES.get(doc)
    lesions, summary = LESIONS.get(doc), SUMMARY.get(doc)
    clinical = stages.CLINICAL.get(doc) if clinical == UNKNOWN else clinical
    staged = stages.STAGING.get(doc) if clinical == UNKNOWN else _stage(lesions, summary, clinical)
    return _plain(_record(lesions, summary, staged) | references._asdict() | {"review": _review(doc, clinical)})


def _review(doc: Doc, clinical: Clinical) -> list[Record]:
    flags, summary = REVIEW.get(doc), SUMMARY.get(doc)
    if summary.distant_metastasis and clinical.distant_metastasis is False:
        flags = [*flags, Flag("metastasis_overridden", summary.evidence["distant_metastasis"])]
    text = TEXT.get(doc) if flags else ""
    return [
        {
            "reason": flag.reason,
            "message": flag.message,
            "spans": flag.spans,
            "words": [text[start:end] for start, end in flag.spans],
        }
        for flag in flags
    ]


def restage(record: Mapping[str, Any], clinical: Clinical = UNKNOWN, **limits: Any) -> Record:
    """The record with its counts, characteristics and stages worked out anew from its lesions and spread.

    `limits` are the settings of `radspan_characteristics`, where a pipeline has its own.
    """
    lesions, summary = _read(record, **limits)
    return {**record, **_plain(_record(lesions, summary, _stage(lesions, summary, clinical)))}


def staging_inputs(record: Mapping[str, Any]) -> tuple[list[staging.Tumor], staging.Spread]:
    lesions, summary = _read(record)
    return stages.staging_inputs(
        lesions, summary._replace(over_half=record["over_half"], over_half_reason=record["over_half_reason"])
    )


def _stage(lesions: list[Lesion], summary: TumorSummary, clinical: Clinical) -> staging.Staging:
    return staging.stage(*stages.staging_inputs(lesions, summary), clinical)


def _record(lesions: list[Lesion], summary: TumorSummary, staged: staging.Staging) -> Record:
    rows = [dict(zip(_LESION_KEYS, lesion, strict=True)) for lesion in lesions]
    return {"lesions": rows, **summary._asdict(), "stage_basis": staged.basis, "stages": staged.stages}


def _read(record: Mapping[str, Any], **limits: Any) -> tuple[list[Lesion], TumorSummary]:
    lesions = [_read_lesion(row) for row in record["lesions"]]
    spread = restore(Spread, [record.get(name, Spread._field_defaults[name]) for name in Spread._fields])
    return lesions, summarize(lesions, spread, **limits)


def _read_lesion(row: Mapping[str, Any]) -> Lesion:
    """A corrected size replaces the bounds that were read."""
    defaults = Lesion._field_defaults
    lesion = restore(Lesion, [row.get(key, defaults.get(key)) for key in _LESION_KEYS])
    low, high = lesion.size_bounds_mm
    if lesion.size_mm is None:
        return lesion._replace(size_bounds_mm=(0.0, None)) if low else lesion
    is_kept = low and high is None and abs(low - lesion.size_mm) < 0.2
    return lesion if is_kept else lesion._replace(size_bounds_mm=(lesion.size_mm, lesion.size_mm))


def _plain(record: Record) -> Record:
    """Tuples as lists, as a saved record gives them back."""
    return to_jsonable_python(record)
