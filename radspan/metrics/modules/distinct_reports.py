"""How many drafted reports are distinct, and how many repeat a sentence."""

from typing import Any

import datasets
import evaluate

from radspan.metrics.chest import variety


class DistinctReports(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        features = {"predictions": datasets.Value("string")}
        return evaluate.MetricInfo(description=__doc__, citation="", features=datasets.Features(features))

    def _compute(self, predictions: list[str]) -> dict[str, Any]:
        return variety(predictions)
