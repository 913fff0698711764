"""Link F1 of the tracker on labelled patient series: `python -m radspan.tracking.scoring SERIES.jsonl`.

A link joins two successive appearances of one lesion. Reports go through the whole pipeline, so a lesion that it
misses, splits or invents costs links too.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

from spacy.language import Language

import radspan
from radspan.liver.records import stage_record

from .timeline import follow


def score_series(reports: list[dict[str, Any]], nlp: Language) -> dict[str, float]:
    patients = defaultdict(list)
    for report in sorted(reports, key=lambda report: report["date"]):
        patients[report["patient"]].append(report)
    wanted: set[Any] = set()
    given: set[Any] = set()
    for series in patients.values():
        records = [
            stage_record(nlp(report["text"])) | {key: report[key] for key in ("id", "date")} for report in series
        ]
        tracks = [row["lesion"] for row in follow(records) if row["class"]]
        places = [place for report, record in zip(series, records, strict=True) for place in _places(report, record)]
        given |= _links(zip(tracks, places, strict=True))
        wanted |= _links(
            (lesion["track"], (report["id"], at)) for report in series for at, lesion in enumerate(report["lesions"])
        )
    right = len(wanted & given)
    figures = {
        "precision": right / max(len(given), 1),
        "recall": right / len(wanted),
        "link_f1": 2 * right / (len(given) + len(wanted)),
    }
    return {"patients": len(patients), "links": len(wanted)} | {
        name: round(value, 3) for name, value in figures.items()
    }


def _places(report: dict[str, Any], record: dict[str, Any]) -> Iterable[tuple[str, int]]:
    """For each lesion found, the labelled one that has a mention in common, or else its size and segments."""
    free = dict(enumerate(report["lesions"]))
    for number, lesion in enumerate(record["lesions"], 1):
        likeness = {at: _likeness(lesion, labelled) for at, labelled in free.items()}
        at = max(likeness, key=likeness.__getitem__) if any(likeness.values()) else -number
        free.pop(at, None)
        yield report["id"], at


def _likeness(lesion: dict[str, Any], labelled: dict[str, Any]) -> int:
    start, end = labelled["mention"]
    mentioned = any(first < end and start < last for first, last in lesion["mentions"])
    return mentioned + (
        lesion["size_mm"] == labelled["size_mm"] and set(lesion["segments"]) == set(labelled["segments"])
    )


def _links(appearances: Iterable[tuple[Hashable, Hashable]]) -> set[Any]:
    by_track = defaultdict(list)
    for track, place in appearances:
        by_track[track].append(place)
    return {link for places in by_track.values() for link in pairwise(places)}


if __name__ == "__main__":
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        print(json.dumps(score_series([json.loads(line) for line in lines], radspan.load())))
