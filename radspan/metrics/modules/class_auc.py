"""AUC of each class and their mean, from each study's 20 probabilities and 20 labels."""

from typing import Any

import datasets
import evaluate

from radspan.metrics.chest import class_auc


class ClassAuc(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        features = {
            "predictions": datasets.Sequence(datasets.Value("float64")),
            "references": datasets.Sequence(datasets.Value("int8")),
        }
        return evaluate.MetricInfo(description=__doc__, citation="", features=datasets.Features(features))

    def _compute(self, predictions: list[list[float]], references: list[list[int]]) -> dict[str, Any]:
        return class_auc(predictions, references)
