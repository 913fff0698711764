"""Whether a report's lesions and tumor characteristics are right: exactly, and within the bins of Yim et al., 3.4.3."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from radspan.metrics.coreference import Tally, best_matching

Row = Mapping[str, Any]

TOLERANCE_MM = 1
FLAGS = ("over_half", "vascular_invasion", "extrahepatic_spread")
STAGING_INPUTS = ("count_malignant", "largest_size", *FLAGS)


def count_bins(count: Sequence[Any]) -> tuple[int, int]:
    """The first and last of the bins 0, 1, 2-3 and over 3 that a range of counts touches."""
    least, most = ((0, 1, 2, 2, 3)[4 if number is None else min(number, 4)] for number in count)
    return least, most


def size_bin(mm: float | None) -> int | None:
    """Under 3 cm, 3 to 5 cm, under 10 cm, and the rest."""
    return None if mm is None else (mm >= 30) + (mm > 50) + (mm >= 100)


def sizes_match(first: float | None, second: float | None) -> bool:
    return first == second or first is not None and second is not None and abs(first - second) <= TOLERANCE_MM


def verdicts(gold: Row, got: Row, relaxed: bool = False) -> dict[str, bool]:
    """Whether each labelled characteristic is right. A finding that is predicted as uncertain counts as absent."""
    form: Any = count_bins if relaxed else tuple
    right = {f"count_{name}": form(count) == form(got["counts"][name]) for name, count in gold["counts"].items()}
    right["all_counts"] = all(right.values())
    sizes = gold["largest_malignant_mm"], got["largest_malignant_mm"]
    right["largest_size"] = sizes_match(*sizes) or relaxed and size_bin(sizes[0]) == size_bin(sizes[1])
    right |= {flag: gold[flag] == bool(got[flag]) for flag in FLAGS if gold[flag] is not None}
    return right | {"all_staging_inputs": all(right[name] for name in STAGING_INPUTS if name in right)}


def lesion_tally(wanted: Sequence[Row], given: Sequence[Row]) -> Tally:
    """A lesion is found when its class, size and segments are all right."""
    alike = {
        (i, j): 1.0
        for (i, a), (j, b) in product(enumerate(wanted), enumerate(given))
        if (a["class"], {*a["segments"]}) == (b["class"], {*b["segments"]}) and sizes_match(a["size_mm"], b["size_mm"])
    }
    hits = best_matching(alike)
    return Tally(hits, len(wanted), hits, len(given))


def allowed_milan(gold: Row) -> set[str]:
    """What the labels allow if every malignant lesion is HCC. It does not use the staging code, which it checks."""
    (least, most), mm = gold["counts"]["malignant"], gold["largest_malignant_mm"]
    if gold["vascular_invasion"] or gold["extrahepatic_spread"]:
        return {"beyond"}
    limits = {1: 50, 2: 30, 3: 30}
    answers = {"within"} if (mm or 1) <= limits.get(least, 0) else set()
    return answers | ({"beyond"} if not mm or mm > limits.get(most, 0) else set())
