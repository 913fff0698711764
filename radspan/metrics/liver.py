"""All the figures for a set of liver reports. Each is taken over the reports where both sides have its fields."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from radspan.metrics.characteristics import Row, allowed_milan, lesion_tally, verdicts
from radspan.metrics.coreference import Figures, pooled, score_references

Pairs = Sequence[tuple[Row, Row]]  # a report's labels, and its prediction or other labels


def score_liver(pairs: Pairs) -> dict[str, Any]:
    """Reports labelled `unsure` count for references only."""
    sure = [pair for pair in pairs if not pair[0].get("unsure")]
    lesions = [lesion_tally(gold["lesions"], got["lesions"]) for gold, got in _having("lesions", sure)]
    counted = _having("counts", sure)
    return {
        "reports": len(pairs),
        "references": score_references(_having("clusters", pairs)),
        "lesions": pooled(lesions) if lesions else {},
        "characteristics": score_characteristics(counted),
        "staging": _score_milan(counted) | _score_flags(counted),
    }


def score_characteristics(pairs: Pairs) -> dict[str, Figures]:
    """Each report has one answer, so the share that is right is also the precision, the recall and the F1."""
    exact = _by_name(verdicts(*pair) for pair in pairs)
    relaxed = _by_name(verdicts(*pair, relaxed=True) for pair in pairs)
    return {
        name: {"reports": len(right), "right": sum(right), "exact": fmean(right), "relaxed": fmean(relaxed[name])}
        for name, right in exact.items()
    }


def headline(scores: Mapping[str, Any]) -> Figures:
    """One number for each thing that matters to a user."""
    figures = {name: each["exact"] for name, each in scores["characteristics"].items()}
    references = scores["references"]
    pooled_figures = {"lesion": scores["lesions"]} | {
        n: references.get(n) for n in ("coreference", "particularization")
    }
    return figures | {f"{name}_f1": each["f1"] for name, each in pooled_figures.items() if each} | scores["staging"]


def _score_milan(pairs: Pairs) -> Figures:
    """Over HCC reports, which are those labelled for spread, that have a malignant lesion."""
    answers = [
        (allowed_milan(gold), got["stages"]["milan"])
        for gold, got in pairs
        if "stages" in got and gold["extrahepatic_spread"] is not None and gold["counts"]["malignant"][0]
    ]
    checks = ({"milan_settled": len(b) == 1, "milan_not_wrong": not b or not a.isdisjoint(b)} for a, b in answers)
    return {name: fmean(held) for name, held in _by_name(checks).items()}


def _score_flags(pairs: Pairs) -> Figures:
    staged = [pair for pair in pairs if "review" in pair[1]]
    right = [verdicts(gold, got)["all_staging_inputs"] for gold, got in staged if not got["review"]]
    figures = {"share_not_flagged": len(right) / len(staged)} if staged else {}
    return figures | ({"right_when_not_flagged": fmean(right)} if right else {})


def _having(field: str, pairs: Pairs) -> Pairs:
    return [pair for pair in pairs if all(side.get(field) is not None for side in pair)]


def _by_name(reports: Iterable[Mapping[str, bool]]) -> dict[str, list[bool]]:
    columns = defaultdict(list)
    for report in reports:
        for name, held in report.items():
            columns[name].append(held)
    return columns
