"""The report generator as a transformers model: it loads, saves and gives a loss."""

import os
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import PreTrainedModel
from transformers.dynamic_module_utils import custom_object_save

from .configuration_radspan import RadspanConfig
from .generator import RadspanOutput, ReportGenerator
from .pipeline_radspan import TASK, RadspanPipeline


class RadspanModel(ReportGenerator, PreTrainedModel):
    config: RadspanConfig
    main_input_name = "pixel_values"

    def __init__(self, config: RadspanConfig):
        super().__init__(config, config)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        """The layers keep torch's own initial values."""

    def forward(
        self,
        pixel_values: Tensor,
        view_mask: Tensor,
        labels: Tensor | None = None,
        finding_labels: Tensor | None = None,
    ) -> RadspanOutput:
        """The loss adds that of the reports' token ids in `labels` and that of the 0s and 1s in `finding_labels`."""
        encoded = self.encoder(self.encoder.backbone(pixel_values[view_mask][:, None].to(self.dtype)), view_mask)
        output = self.findings(encoded, view_mask)
        losses = [] if labels is None else [self.decoder(encoded.nodes, labels)["loss"]]
        if finding_labels is not None:
            losses.append(F.binary_cross_entropy_with_logits(output["logits"], finding_labels.to(self.dtype)))
        return RadspanOutput(loss=torch.stack(losses).sum() if losses else None, **output)

    def save_pretrained(self, save_directory: str | os.PathLike, *arguments: Any, **options: Any) -> None:
        """The pipeline goes with the model, so that `pipeline()` opens any saved or pushed folder."""
        self.config.custom_pipelines = {TASK: {"impl": "pipeline_radspan.RadspanPipeline", "pt": ["AutoModel"]}}
        Path(save_directory).mkdir(parents=True, exist_ok=True)
        custom_object_save(RadspanPipeline, save_directory)
        super().save_pretrained(save_directory, *arguments, **options)
