"""The report generator of Wang et al. (AMIA 2022): an image encoder with a knowledge graph, and a two-level LSTM."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers.utils import ModelOutput

from .configuration_radspan import RadspanConfig
from .decoder import ReportDecoder
from .encoder import Encoded, GraphEncoder
from .folded_densenet import folded
from .images import stack_studies
from .search import Search, write_reports
from .view_check import ViewCheck, arrangement
from .wording import Decision, meets


@dataclass
class RadspanOutput(ModelOutput):
    """`logits` and `probabilities` follow `config.findings`. `attentions` is study, view, finding, row, column."""

    loss: Tensor | None = None
    sequences: Tensor | None = None
    logits: Tensor | None = None
    probabilities: Tensor | None = None
    attentions: Tensor | None = None


class ReportGenerator(nn.Module):
    """All that drafting needs. `RadspanModel` adds `PreTrainedModel`, which takes seconds to import."""

    calibration: Tensor

    def __init__(self, config: RadspanConfig, *base_arguments: Any):
        super().__init__(*base_arguments)
        self.config = config
        self.view_check = ViewCheck()
        self.encoder = GraphEncoder(config)
        self.decoder = ReportDecoder(config, self.encoder.backbone.channels)
        # A slope and an intercept for each output's logit: without a lateral view, and with one.
        self.register_buffer("calibration", torch.tensor([1.0, 0.0]).repeat(2, len(config.outputs), 1))

    @torch.no_grad()
    def generate(
        self, pixel_values: Tensor, view_mask: Tensor, return_dict_in_generate: bool = False, **search: Any
    ) -> Any:
        """Token ids of a draft for each study. `search` takes the fields of `Search`, such as `num_beams`.

        Swapped views are put right, and a picture that is no chest radiograph raises ValueError.
        """
        studies = []
        for number, (views, present) in enumerate(zip(pixel_values.to(self.calibration), view_mask, strict=True), 1):
            try:
                order, _ = arrangement(self.view_check.kinds(views[present]))
            except ValueError as error:
                raise ValueError(f"study {number}: {error}") from None
            studies.append(list(views[present][order]))
        pixel_values, view_mask = stack_studies(studies).values()
        maps = folded(self.encoder.backbone, pixel_values.shape[-1])(pixel_values[view_mask][:, None])
        output = self.write(self.encoder(maps, view_mask), view_mask, **search)
        return output if return_dict_in_generate else output.sequences

    def write(self, encoded: Encoded, view_mask: Tensor, **search: Any) -> RadspanOutput:
        settings = Search(**{"num_beams": 1 if search.get("do_sample") else self.config.beams, **search})
        if settings.cuda_graphs and not encoded.nodes.is_cuda:
            raise ValueError("cuda_graphs needs a model on a CUDA device")
        decision = self.decide(self.calibrated(encoded.logits, view_mask).sigmoid())
        sequences = write_reports(self.decoder, encoded.nodes, decision, settings)
        return RadspanOutput(sequences=sequences, **self.findings(encoded, view_mask))

    def calibrated(self, logits: Tensor, view_mask: Tensor) -> Tensor:
        slope, intercept = self.calibration[view_mask[:, 1].long()].unbind(-1)
        return slope * logits + intercept

    def findings(self, encoded: Encoded, view_mask: Tensor) -> dict[str, Tensor]:
        count = len(self.config.findings)
        logits = self.calibrated(encoded.logits, view_mask)[:, :count]
        return {"logits": logits, "probabilities": logits.sigmoid(), "attentions": encoded.attention[:, :, :count]}

    def decide(self, probabilities: Tensor) -> Decision:
        """`probabilities` has a column for each of `config.outputs`."""
        config, wording = self.config, self.decoder.wording
        suspected, stated = decide_findings(probabilities[:, : len(config.findings)], config)
        # A study about which nothing can be called normal has its suspected findings stated, so no draft is empty.
        stated |= suspected & ~wording.normal_topics(meets(suspected, wording.conflicts)).any(1, keepdim=True)
        # Where a class has several subjects, such as low and high lung volumes, the likeliest speaks for it.
        columns = {name.removeprefix("detail:"): column for column, name in enumerate(config.outputs)}
        likelihood = probabilities[:, [columns.get(name, 0) for name in config.subjects]]
        candidates = wording.subject_findings & wording.sayable[:, None]
        chosen = F.one_hot(likelihood[..., None].where(candidates, -1).argmax(1), len(config.subjects)).bool()
        doubtful = probabilities[:, : len(config.findings)] < config.hedge_below
        subjects = (chosen & candidates.T & stated[..., None]).any(1)
        return Decision(subjects, meets(doubtful, wording.subject_findings), suspected)


def decide_findings(probabilities: Tensor, config: RadspanConfig) -> tuple[Tensor, Tensor]:
    """A finding is suspected from its threshold up, and stated if it is likely or the study is unlikely normal."""
    suspected = probabilities >= probabilities.new_tensor([config.thresholds.get(name, 2) for name in config.findings])
    abnormal = probabilities[:, config.findings.index("normal"), None] < config.normal_gate
    return suspected, suspected & (abnormal | (probabilities >= 0.5))
