"""A staged report as plain data: one line of `radspan stage --format jsonl`."""

from collections.abc import Mapping
from typing import Any

from spacy.tokens import Doc

from spacy_components import staging
from spacy_components.core.store import restore
from spacy_components.staging import Clinical
from spacy_components.tumors import stages
from spacy_components.tumors.lesions.characteristics import LESIONS, SUMMARY, summarize
from spacy_components.tumors.lesions.types import Lesion, Spread, TumorSummary
from spacy_components.tumors.references.resolver import REFERENCES

Record = dict[str, Any]
UNKNOWN = Clinical()
_LESION_KEYS = ("class", *Lesion._fields[1:])


def stage_record(doc: Doc, clinical: Clinical = UNKNOWN) -> Record:
    references = REFERENCES.get(doc)
    record = _record(LESIONS.get(doc), SUMMARY.get(doc), clinical)
    return record | {"clusters": _plain(references.clusters), "particularizations": _plain(references.particularizations), "review": []}


def restage(record: Mapping[str, Any], clinical: Clinical = UNKNOWN) -> Record:
    """The record with its counts, characteristics and stages worked out anew from its lesions and spread."""
    return {**record, **_record(*_read(record), clinical)}


def staging_inputs(record: Mapping[str, Any]) -> tuple[list[staging.Tumor], staging.Spread]:
    lesions, summary = _read(record)
    return stages.staging_inputs(lesions, summary._replace(over_half=record["over_half"], over_half_reason=record["over_half_reason"]))


def _record(lesions: list[Lesion], summary: TumorSummary, clinical: Clinical) -> Record:
    basis, possible = staging.stage(*stages.staging_inputs(lesions, summary), clinical)
    rows = [dict(zip(_LESION_KEYS, _plain(lesion), strict=True)) for lesion in lesions]
    return {"lesions": rows, **_plain(summary._asdict()), "stage_basis": basis, "stages": possible}


def _read(record: Mapping[str, Any]) -> tuple[list[Lesion], TumorSummary]:
    lesions = [_read_lesion(row) for row in record["lesions"]]
    spread = restore(Spread, [record.get(name, Spread._field_defaults[name]) for name in Spread._fields])
    return lesions, summarize(lesions, spread)


def _read_lesion(row: Mapping[str, Any]) -> Lesion:
    """A corrected size replaces the bounds that were read."""
    defaults = Lesion._field_defaults
    lesion = restore(Lesion, [row.get(key, defaults.get(key)) for key in _LESION_KEYS])
    low, high = lesion.size_bounds_mm
    if lesion.size_mm is None:
        return lesion._replace(size_bounds_mm=(0.0, None)) if low else lesion
    is_kept = low and high is None and abs(low - lesion.size_mm) < 0.2
    return lesion if is_kept else lesion._replace(size_bounds_mm=(lesion.size_mm, lesion.size_mm))


def _plain(value: Any) -> Any:
    """Tuples as lists, as JSON gives them back."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) if isinstance(item, tuple | list) else item for item in value] if isinstance(value, tuple | list) else value
