"""`pipeline("chest-report-generation")`: one study in, its draft and probabilities out."""

import os
from typing import Any

from PIL import Image
from transformers import Pipeline

TASK = "chest-report-generation"


class RadspanPipeline(Pipeline):
    """A study is an image, a path, or `{"frontal": ..., "lateral": ...}`. A list holds several studies."""

    model: Any
    processor: Any
    _load_processor: Any = True
    _load_image_processor: Any = False
    _load_feature_extractor: Any = False
    _load_tokenizer: Any = False

    def _sanitize_parameters(self, **search: Any) -> tuple[dict, dict, dict]:
        return {}, search, {}

    def preprocess(self, input_: Any, **_: Any) -> Any:
        views = [input_["frontal"], input_.get("lateral")] if isinstance(input_, dict) else [input_]
        return self.processor(images=[[Image.open(v) if isinstance(v, str | os.PathLike) else v for v in views]])

    def _forward(self, input_tensors: Any, **search: Any) -> Any:
        output = self.model.generate(**input_tensors, return_dict_in_generate=True, **search)
        return {"sequences": output.sequences, "probabilities": output.probabilities}

    def postprocess(self, model_outputs: Any, **_: Any) -> dict:
        findings = dict(zip(self.model.config.findings, model_outputs["probabilities"][0].tolist(), strict=True))
        return {"report": self.processor.decode(model_outputs["sequences"][0]), "findings": findings}
