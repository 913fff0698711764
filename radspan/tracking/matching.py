"""Which lesion of earlier reports each lesion of this one is.

Each clue adds rough log odds for or against a pair. The best one-to-one pairing wins where no other comes close.
"""

from dataclasses import dataclass, field
from datetime import date
from math import log
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

Lesion = dict[str, Any]

MARGIN = 1.0  # by how much a link must beat the best pairing without it
SAME_SIZE_MM = 1  # reports round differently
NEIGHBOURS = {
    frozenset(pair) for pair in ("12", "14", "17", "18", "23", "24", "34", "45", "48", "56", "58", "67", "78")
}


class Sighting(NamedTuple):
    day: date
    lesion: Lesion


@dataclass
class Track:
    number: int
    sightings: list[Sighting] = field(default_factory=list)
    missed: int = 0  # reports in a row that have not mentioned it

    def latest(self, name: str) -> Any:
        """The last value that any report gave for a field."""
        return next((lesion[name] for _, lesion in reversed(self.sightings) if lesion[name]), None)


class Match(NamedTuple):
    """The lesion's track when that is clear, or else the tracks that it may belong to."""

    track: Track | None
    candidates: list[Track]


def match(lesions: list[Lesion], tracks: list[Track]) -> list[Match]:
    odds = np.array([[_odds(lesion, track) for track in tracks] for lesion in lesions]).reshape(
        len(lesions), len(tracks)
    )
    best, links = _pairing(odds)
    clear = {row: column for row, column in links.items() if best - _pairing(_without(odds, row, column))[0] >= MARGIN}
    # A group can give rise to many lesions, so it stays a candidate even when linked.
    free = [
        column
        for column, track in enumerate(tracks)
        if column not in clear.values() or is_group(track.sightings[-1].lesion)
    ]
    return [
        Match(tracks[clear[row]], [])
        if row in clear
        else Match(None, [tracks[column] for column in free if odds[row, column] > -MARGIN])
        for row in range(len(lesions))
    ]


def is_group(lesion: Lesion) -> bool:
    return lesion["count"][1] != 1


def is_new(lesion: Lesion) -> bool:
    """Said of a lesion that has a prior size or was treated, "new" is about a feature or the treatment."""
    return lesion["new"] and not lesion["prior_size_mm"] and not lesion["treated"]


def _pairing(odds: np.ndarray) -> tuple[float, dict[int, int]]:
    gains = odds.clip(min=0)
    rows, columns = linear_sum_assignment(gains, maximize=True)
    return gains[rows, columns].sum(), {
        row: column for row, column in zip(rows, columns, strict=True) if gains[row, column]
    }


def _without(odds: np.ndarray, row: int, column: int) -> np.ndarray:
    odds = odds.copy()
    odds[row, column] = 0
    return odds


def _odds(lesion: Lesion, track: Track) -> float:
    clues = _place(lesion, track) + _name(lesion, track) + _size(lesion, track) + _nature(lesion, track)
    if is_new(lesion):
        return min(clues - 3, 0)  # never linked, but in doubt beside a like lesion that has vanished
    return clues + 2.5 - min(track.missed, 2)  # reports nearly always say when a lesion is new


def _place(lesion: Lesion, track: Track) -> float:
    now, before = (
        {segment[0] for segment in segments or ()} for segments in (lesion["segments"], track.latest("segments"))
    )
    if now & before:
        return 3 if set(lesion["segments"]) & set(track.latest("segments")) else 2.5
    if now and before:
        # Readers often differ on a lesion near a boundary, but that alone makes no link.
        return -1.5 if any({a, b} in NEIGHBOURS for a in now for b in before) else -6
    if lesion["lobes"] and track.latest("lobes"):
        return 1 if set(lesion["lobes"]) & set(track.latest("lobes")) else -5
    return 0


def _name(lesion: Lesion, track: Track) -> float:
    """Names such as "Lesion 2" count for less than a place, since many reports number afresh."""
    now, before = lesion["name"], track.sightings[-1].lesion["name"]
    if not now or not before:
        return 0
    return 1.5 if now == before else -0.5


def _size(lesion: Lesion, track: Track) -> float:
    size, prior, last = lesion["size_mm"], lesion["prior_size_mm"], track.latest("size_mm")
    if prior and last:
        if abs(prior - last) <= SAME_SIZE_MM:
            return 4 - abs(prior - last)
        if any(abs(prior - earlier["size_mm"]) <= SAME_SIZE_MM for _, earlier in track.sightings if earlier["size_mm"]):
            return 2.5
    if not last or not (prior or size):
        return 0
    change = log((prior or size) / last)
    if lesion["treated"] and not track.sightings[-1].lesion["treated"]:
        return -0.5 * abs(change)  # a treatment zone is larger than its tumor, and a viable part smaller
    is_growing_site = change > 0 and lesion["class"] == "treated"  # they shrink
    is_growing_tumor = change > 0 and lesion["class"] != "benign"
    surprise = 6 if prior or is_growing_site else 2 if is_growing_tumor else 4
    return max(1 - surprise * abs(change), -3)


def _nature(lesion: Lesion, track: Track) -> float:
    before = track.sightings[-1].lesion
    # Follow-up reports seldom repeat a reading, so the last one given stands.
    known = next((seen["class"] for _, seen in reversed(track.sightings) if seen["class"] != "unknown"), "unknown")
    classes = {lesion["class"], known}
    odds = -1.0 if is_group(lesion) != is_group(before) else 0.0
    if before["treated"] and not lesion["treated"]:
        odds -= 2 if known == "treated" else 0.5
    elif lesion["treated"]:
        odds += 1 if before["treated"] or known == "malignant" else -0.5
    elif len(classes) == 1:
        odds += 1 if known != "unknown" else 0.5
    if "benign" in classes and classes & {"malignant", "treated"}:
        odds -= 5
    elif classes == {"benign"} and lesion["diagnosis"] and before["diagnosis"]:
        odds += 0.5 if lesion["diagnosis"] == before["diagnosis"] else -2
    return odds
