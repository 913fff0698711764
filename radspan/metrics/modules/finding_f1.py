"""F1 of the findings that drafted reports state, against each study's 20 labels."""

from typing import Any

import datasets
import evaluate

from radspan.metrics.chest import finding_scores


class FindingF1(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        features = {"predictions": datasets.Value("string"), "references": datasets.Sequence(datasets.Value("int8"))}
        return evaluate.MetricInfo(description=__doc__, citation="", features=datasets.Features(features))

    def _compute(self, predictions: list[str], references: list[list[int]]) -> dict[str, Any]:
        return finding_scores(predictions, references)
