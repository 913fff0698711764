"""From the classifier's scores to probabilities, and to the points at which findings are stated. Set on validation."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from hf_models import RadspanConfig
from hf_models.generator import decide_findings

# Rare classes have too few cases for a slope of their own, so each is drawn to a shared one.
SLOPE_PRIOR = 8.0


def platt_scaling(logits: Tensor, targets: Tensor, training_targets: Tensor) -> Tensor:
    """A slope and an intercept for each output. The training set's prevalence steadies the intercepts."""
    shared, own, intercept = (torch.zeros(size, requires_grad=True) for size in (1, *[logits.shape[1]] * 2))
    prevalence = (training_targets.sum(0) + 0.5) / (len(training_targets) + 1)
    optimizer = torch.optim.LBFGS([shared, own, intercept], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        scaled = (shared + own).exp() * logits + intercept
        total = F.binary_cross_entropy_with_logits(scaled, targets, reduction="sum")
        total += len(training_targets) * F.binary_cross_entropy(scaled.sigmoid().mean(0), prevalence, reduction="sum")
        total = (total + SLOPE_PRIOR * own.square().sum() + shared.square().sum()) / len(logits)
        total.backward()
        return total

    optimizer.step(loss)
    return torch.stack([(shared + own).exp(), intercept], 1).detach()


def set_operating_point(
    config: RadspanConfig, probabilities: Tensor, is_normal: Tensor, normal_kept: float, least_probability: float
) -> None:
    """Open the gate as far as keeps `normal_kept` of the normal studies free of findings."""
    stated_findings = {subject.get("finding") for subject in config.subjects.values()}
    probabilities = probabilities[:, : len(config.findings)]
    for gate in np.arange(0.8, -0.001, -0.005).round(3).tolist():
        config.normal_gate = gate
        passes = probabilities[:, config.findings.index("normal")] < gate
        config.thresholds = {
            name: round(max(best_threshold(chances, passes), least_probability), 3)
            for name, chances in zip(config.findings, probabilities.T, strict=True)
            if name in stated_findings
        }
        _, stated = decide_findings(probabilities[is_normal], config)
        if stated.any(1).sum() <= (1 - normal_kept) * len(stated):
            return


def best_threshold(chances: Tensor, passes: Tensor) -> float:
    """The threshold with the best F1 that the probabilities lead one to expect, which a few cases cannot sway."""
    ranked = chances[passes].sort(descending=True).values
    expected_f1 = ranked.cumsum(0) / (chances.sum() + torch.arange(1, len(ranked) + 1))
    return min(ranked[expected_f1.argmax()].item(), 0.5) if len(ranked) else 0.5
