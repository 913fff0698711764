"""Images into tensors, and token ids into cased, punctuated text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from PIL import Image
from transformers import BatchFeature, ProcessorMixin
from transformers.image_processing_utils import BaseImageProcessor

from .images import stack_studies, standardized
from .wording import as_text


class RadspanImageProcessor(BaseImageProcessor):
    model_input_names = ["pixel_values", "view_mask"]

    def __init__(self, image_size: int = 256, **kwargs: Any):
        super().__init__(**kwargs)
        self.image_size = image_size

    def preprocess(self, images: Any, return_tensors: str | None = "pt", **kwargs: Any) -> BatchFeature:
        """`images` is a list of studies, each `[frontal, lateral]` or `[frontal]`, or one such study, or one image."""
        if not isinstance(images, Sequence):
            images = [images]
        studies = images if images and isinstance(images[0], Sequence) else [images]
        pixels = [[self.pixels(view) for view in study if view is not None] for study in studies]
        return BatchFeature(stack_studies(pixels), tensor_type=return_tensors)

    def pixels(self, image: Any) -> torch.Tensor:
        return standardized(
            image if isinstance(image, Image.Image) else Image.fromarray(np.asarray(image)), self.image_size
        )


class RadspanProcessor(ProcessorMixin):
    def __init__(self, image_processor: Any, tokenizer: Any, **kwargs: Any):
        super().__init__(image_processor, tokenizer, **kwargs)

    def __call__(self, images: Any = None, text: Any = None, return_tensors: str = "pt", **kwargs: Any) -> BatchFeature:
        """With `text`, a report for each study, the result holds `labels` too."""
        features = {} if images is None else dict(self.image_processor.preprocess(images))
        if text is not None:
            reports = [text] if isinstance(text, str) else text
            features["labels"] = self.tokenizer(reports, padding=True, return_tensors="pt")["input_ids"]
        return BatchFeature(features, tensor_type=return_tensors)

    def decode(self, token_ids: Any, **kwargs: Any) -> str:
        return as_text(self.tokenizer.convert_ids_to_tokens(token_ids))

    def batch_decode(self, sequences: Any, **kwargs: Any) -> list[str]:
        return [self.decode(ids) for ids in sequences]
