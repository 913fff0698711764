"""One patient's reports as rows: each lesion on each examination, with its growth and the Milan status."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from dateutil.relativedelta import relativedelta

from radspan.errors import InputError
from radspan.streams import grouped
from radspan.writers.columns import Column
from radspan.writers.views import Result
from spacy_components.staging.assign import ADVANCED

from .matching import SAME_SIZE_MM, Lesion, Match, Sighting, Track, is_group, is_new, match

Row = dict[str, Any]

MOST_REPORTS = 500  # of one patient; each is compared with all before it

COLUMNS = [
    Column("patient", "text", "The patient"),
    Column("date", "text", "The day of the examination"),
    Column("id", "text", "The report"),
    Column("lesion", "integer", "The lesion's number, the same in all of this patient's reports"),
    Column("status", "text", "baseline, followed, new, doubtful or not mentioned"),
    Column("class", "text", "The lesion's class in this report"),
    Column("category", "text", "Its LI-RADS category as stated"),
    Column("segments", "text", "Its Couinaud segments"),
    Column("group", "boolean", "The row is several lesions, and the size is the largest one's"),
    Column("size_mm", "number", "Its largest diameter; after treatment, that of the viable part or else of the site"),
    Column("growth_mm", "number", "The change since it was last measured"),
    Column("growth_percent", "number", "The same change in percent"),
    Column("days", "integer", "The days over which it changed"),
    Column("threshold_growth", "boolean", "LI-RADS: an untreated lesion grew by 50% or more in 6 months or less"),
    Column("treatment", "text", "newly treated, or treated"),
    Column("milan", "text", "The examination's Milan status, or why it has none"),
    Column("milan_change", "text", "left, or came within: on the first examination that settles the new status"),
    Column("review", "text", "Why a person should check this row"),
    Column("error", "text", "Why the report could not be read"),
]
_BLANK = dict.fromkeys(column.name for column in COLUMNS)
_KEPT = ("lesions", "stage_basis", "stages", "review", "error", *ADVANCED)


def timelines(results: Iterable[Result]) -> Iterator[list[Row]]:
    """The rows of each patient in turn. Reports may come in any order."""
    for patient, theirs in grouped((result.report.patient or "", _examination(result)) for result in results):
        if patient and len(theirs) > MOST_REPORTS:
            limit = f"one patient has {len(theirs):,} reports, and the limit is {MOST_REPORTS}"
            raise InputError(f"{limit}: is the patient column the right one?")
        yield [row | {"patient": patient} for row in follow(theirs)]


def _examination(result: Result) -> dict[str, Any]:
    """As in staging, what another study has shown of distant metastasis overrides this one."""
    report, record = result
    facts = record | report.clinical
    return {"id": report.id, "date": report.date} | {key: facts[key] for key in _KEPT if key in facts}


def follow(examinations: Iterable[dict[str, Any]]) -> Iterator[Row]:
    """Rows for one patient's stage records, each with an `id` and an ISO `date` added."""
    tracks: list[Track] = []
    settled, first = None, True
    for examination in sorted(examinations, key=lambda examination: examination["date"] or ""):
        shared = _BLANK | {"id": examination["id"], "date": examination["date"] and examination["date"][:10]}
        if "error" in examination:
            yield shared | {"error": examination["error"]}
            continue
        milan = " or ".join(examination["stages"]["milan"]) or examination["stage_basis"]
        status = milan if milan in ("within", "beyond") else _status_with_no_viable_tumor(examination) or settled
        change = None if settled in (None, status) else "left" if status == "beyond" else "came within"
        shared |= {"milan": milan, "milan_change": change}
        flags = [flag["reason"] for flag in examination["review"]]
        day = date.fromisoformat(examination["date"][:10])
        for row in _lesion_rows(examination["lesions"], day, tracks, first) or [{}]:
            yield shared | row | {"review": "; ".join(filter(None, [row.get("review"), *flags])) or None}
        settled, first = status, False


def _status_with_no_viable_tumor(examination: dict[str, Any]) -> str | None:
    """Nothing is staged then. Spread still puts a patient beyond Milan, and any doubt leaves the status open."""
    if examination["stage_basis"] != "no viable tumor":
        return None
    spread = [examination[name] for name in ADVANCED]
    doubtful = (
        lesion["class"] == "unknown" or (lesion["class"] == "indeterminate" and lesion["treated"])
        for lesion in examination["lesions"]
    )
    return "beyond" if any(spread) else None if None in spread or any(doubtful) else "within"


def _lesion_rows(lesions: list[Lesion], day: date, tracks: list[Track], first: bool) -> list[Row]:
    """Adds the lesions to the tracks. Gives their rows in the report's order, then rows for those that it drops."""
    matches = match(lesions, tracks)
    for track in tracks:
        track.missed += 1
    rows = []
    for lesion, found in zip(lesions, matches, strict=True):
        track = found.track or Track(len(tracks) + 1)
        if not found.track:
            tracks.append(track)
        rows.append(
            {"lesion": track.number}
            | _status(lesion, found, first)
            | _described(lesion, track)
            | _growth(lesion, day, track)
        )
        track.sightings.append(Sighting(day, lesion))
        track.missed = 0
    in_doubt = {track.number for found in matches for track in found.candidates}
    dropped = (track for track in tracks if track.missed == 1 and track.number not in in_doubt)
    return rows + [{"lesion": track.number, "status": "not mentioned"} for track in dropped]


def _status(lesion: Lesion, found: Match, first: bool) -> Row:
    prior = lesion["prior_size_mm"]
    if found.track:
        sizes = [earlier["size_mm"] for _, earlier in found.track.sightings if earlier["size_mm"]]
        if prior and sizes and not lesion["treated"] and all(abs(prior - size) > SAME_SIZE_MM for size in sizes):
            return {"status": "followed", "review": f"its stated prior size is {prior:g} mm, not {sizes[-1]:g} mm"}
        return {"status": "followed"}
    if found.candidates:
        return {
            "status": "doubtful",
            "review": "may be lesion " + " or ".join(str(track.number) for track in found.candidates),
        }
    if first or is_new(lesion):
        return {"status": "new" if is_new(lesion) else "baseline"}
    if prior or lesion["treated"]:
        return {"status": "doubtful", "review": "described as known, but like no earlier lesion"}
    return {"status": "new"}


def _described(lesion: Lesion, track: Track) -> Row:
    seen_untreated = track.sightings and not track.latest("treated")
    treatment = "treated" if track.latest("treated") else None
    if lesion["treated"]:
        treatment = "newly treated" if seen_untreated else "treated"
    fields = {name: lesion[name] for name in ("class", "category", "size_mm")}
    return fields | {
        "segments": ", ".join(lesion["segments"]) or None,
        "group": is_group(lesion),
        "treatment": treatment,
    }


def _growth(lesion: Lesion, day: date, track: Track) -> Row:
    """Only like is compared with like: not a tumor with its ablation zone, nor a group's largest with one lesion."""
    size = lesion["size_mm"]
    measured = [(then, earlier) for then, earlier in track.sightings if _is_measured(earlier)]
    if not _is_measured(lesion) or not measured or _measures(measured[-1][1]) != _measures(lesion):
        return {}
    then, last = measured[-1][0], measured[-1][1]["size_mm"]
    growth = {
        "growth_mm": round(size - last, 1),
        "growth_percent": round(100 * (size - last) / last, 1),
        "days": (day - then).days,
    }
    if lesion["treated"] or track.latest("treated") or is_group(lesion) or lesion["class"] == "benign":
        return growth
    earlier_sizes = [(then, earlier["size_mm"]) for then, earlier in measured if then < day and not is_group(earlier)]
    recent = [mm for then, mm in earlier_sizes if day <= then + relativedelta(months=6)]
    grew = any(round(2 * size - 3 * mm, 3) >= 0 for mm in recent or [last])
    # Growth over a longer gap may or may not have come within six months.
    return growth | {"threshold_growth": grew if recent or (earlier_sizes and not grew) else None}


def _is_measured(lesion: Lesion) -> bool:
    return bool(lesion["size_mm"]) and lesion["size_bounds_mm"][1] is not None


def _measures(lesion: Lesion) -> tuple[bool, bool]:
    return lesion["class"] == "treated", is_group(lesion)
