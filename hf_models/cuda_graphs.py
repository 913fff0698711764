"""A decoding step is about a hundred tiny kernels. A CUDA graph launches them all at once."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch import nn
from torch.utils._pytree import tree_leaves, tree_map


class Captured:
    """Stands in for `step`, which maps nested tuples of tensors to the same shapes and never waits for the GPU.

    Each call overwrites what the last one returned.
    """

    @torch.inference_mode()
    def __init__(self, step: Callable[[Any], Any], example: Any):
        self.state = tree_map(torch.clone, example)
        self.replay = record(lambda: self.store(step(self.state)), tree_leaves(example)[0].device)

    @torch.inference_mode()
    def __call__(self, state: Any) -> Any:
        self.store(state)
        self.replay()
        return self.state

    def store(self, state: Any) -> None:
        for place, value in zip(tree_leaves(self.state), tree_leaves(state), strict=True):
            if place is not value:
                place.copy_(value)


def record(work: Callable[[], None], device: torch.device) -> Callable[[], None]:
    """Libraries set themselves up on first use, which cannot be captured, so `work` runs once on the stream before."""
    with torch.cuda.device(device):
        graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            work()
        torch.cuda.current_stream().wait_stream(stream)
        with torch.cuda.graph(graph, stream=stream):
            work()
    return graph.replay


CAPTURED: WeakKeyDictionary[nn.Module, dict[tuple, Captured]] = WeakKeyDictionary()


def captured(step: Callable[[Any, Any, Any], Any], module: nn.Module, settings: Any, example: Any) -> Captured:
    """`step(module, settings, state)`, captured once for each shape. A graph reads the weights where they then lay."""
    graphs = CAPTURED.setdefault(module, {})
    shapes, places = (part.shape for part in tree_leaves(example)), (part.data_ptr() for part in module.parameters())
    key = step, settings, module.training, *shapes, *places
    if key not in graphs:
        graphs[key] = Captured(lambda state: step(module, settings, state), example)
    return graphs[key]
