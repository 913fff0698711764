"""`pipeline("chest-report-generation")`: one study in, its draft and probabilities out."""

import os
from typing import Any

from PIL import Image
from transformers import Pipeline

TASK = "chest-report-generation"


class RadspanPipeline(Pipeline):
    """A study is an image, a path, or `{"frontal": ..., "lateral": ...}`. A list holds several studies."""

    _load_processor = True
    _load_image_processor = False
    _load_feature_extractor = False
    _load_tokenizer = False

    def _sanitize_parameters(self, **search: Any) -> tuple[dict, dict, dict]:
        return {}, search, {}

    def preprocess(self, study: Any) -> Any:
        views = [study["frontal"], study.get("lateral")] if isinstance(study, dict) else [study]
        return self.processor(images=[[Image.open(v) if isinstance(v, str | os.PathLike) else v for v in views]])

    def _forward(self, inputs: Any, **search: Any) -> dict:
        output = self.model.generate(**inputs, return_dict_in_generate=True, **search)
        return {"sequences": output.sequences, "probabilities": output.probabilities}

    def postprocess(self, output: dict) -> dict:
        findings = dict(zip(self.model.config.findings, output["probabilities"][0].tolist(), strict=True))
        return {"report": self.processor.decode(output["sequences"][0]), "findings": findings}
