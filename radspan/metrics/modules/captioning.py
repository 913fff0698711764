"""BLEU-1 to 4, ROUGE-L, CIDEr and their mean, of drafted reports against one reference each."""

from typing import Any

import datasets
import evaluate

from radspan.metrics.chest import text_scores


class Captioning(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        features = {"predictions": datasets.Value("string"), "references": datasets.Value("string")}
        return evaluate.MetricInfo(description=__doc__, citation="", features=datasets.Features(features))

    def _compute(self, predictions: list[str], references: list[str]) -> dict[str, Any]:
        return text_scores(predictions, references)
