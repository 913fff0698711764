"""A trained DenseNet rearranged for drafting: the same function for less work.

Batch norms are folded into the convolutions beside them, and a block fills one buffer instead of concatenating.
The buffer holds each channel less its mean in training, as bfloat16 has too few digits to carry an offset.
"""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch import Tensor
from torch.nn import functional as F

from .convolution import Convolution
from .densenet import DenseLayer, DenseNet, Transition
from .winograd import TILE, Winograd

# On a smaller grid, reading Winograd's four times larger filters costs more than they save.
LEAST_WINOGRAD_SIDE = 16


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies in bfloat16. Emulating it is slower than float32."""
    if device.type == "cuda":
        with torch.cuda.device(device):
            return torch.cuda.is_bf16_supported(including_emulation=False)
    # Every processor with AMX has these instructions too, and oneDNN then chooses AMX by itself.
    found = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    return found and torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def keep_freed_memory() -> None:
    """glibc hands each layer's freed maps back to the kernel, and faulting them in again costs 8% of the time.

    Once it has freed a block of up to 32 MiB, it keeps twice as much: see M_MMAP_THRESHOLD in mallopt(3).
    """
    torch.empty(31 * 2**20, dtype=torch.uint8, device="cpu")


class FoldedDenseNet:
    """Equals `backbone.eval()` on square images of `size`, up to rounding. It may be called from several threads."""

    @torch.no_grad()
    def __init__(self, backbone: DenseNet, size: int, dtype: torch.dtype | None = None):
        layers: Any = backbone.features
        stem, stem_norm, self.pool, _, *stages, last_norm = layers
        self.dtype = dtype = dtype or (torch.bfloat16 if has_bfloat16(stem.weight.device) else torch.float32)
        # The stem stays in float32: it is 2% of the work, and the layer where rounding does most harm.
        self.stem = Convolution(*before_norm(stem.weight, 0, stem_norm), size, stride=2, relu=True)
        blocks, transitions = stages[::2], stages[1::2]
        norms = [*(transition.norm for transition in transitions), last_norm]
        means = [norm.running_mean.float() for norm in norms]
        self.stem_means = means[0][: stem.out_channels, None, None].clone()
        side = (size + 3) // 4
        self.stages: list[Callable[[Tensor], Tensor]] = [FoldedBlock(list(blocks[0]), means[0], side, dtype)]
        for transition, block, before, after in zip(transitions, blocks[1:], means[:-1], means[1:], strict=True):
            side //= 2
            self.stages.append(FoldedTransition(transition, before, after, side, dtype))
            self.stages.append(FoldedBlock(list(block), after, side, dtype))
        self.scale, self.shift = (part[:, None, None] for part in scale_and_shift(last_norm, means[-1]))
        keep_freed_memory()

    def __call__(self, pixels: Tensor) -> Tensor:
        # On a CPU one image's maps fit the cache, and its result cannot depend on the rest of the batch.
        with torch.autocast(pixels.device.type, enabled=False):
            return torch.cat([self.maps(part) for part in (pixels.split(1) if pixels.is_cpu else [pixels])])

    def maps(self, pixels: Tensor) -> Tensor:
        maps = (self.pool(self.stem(pixels.float())) - self.stem_means).to(self.dtype)
        for stage in self.stages:
            maps = stage(maps)
        return (maps * self.scale + self.shift).to(pixels.dtype)


class FoldedBlock:
    def __init__(self, layers: list[DenseLayer], means: Tensor, side: int, dtype: torch.dtype):
        self.layers = [FoldedLayer(layer, means, side, dtype) for layer in layers]
        self.growth = layers[0].conv2.out_channels

    def __call__(self, maps: Tensor) -> Tensor:
        images, filled, rows, columns = maps.shape
        stack = maps.new_empty(images, rows, columns, filled + self.growth * len(self.layers)).permute(0, 3, 1, 2)
        stack[:, :filled] = maps
        for layer in self.layers:
            stack[:, filled : filled + self.growth] = layer(stack[:, :filled])
            filled += self.growth
        return stack


class FoldedLayer:
    def __init__(self, layer: DenseLayer, means: Tensor, side: int, dtype: torch.dtype):
        inputs, growth = layer.conv1.in_channels, layer.conv2.out_channels
        self.low, self.high, weight, bias = after_norm_and_relu(layer.conv1.weight, layer.norm1, means[:inputs], dtype)
        weight, bias = before_norm(weight, bias, layer.norm2)
        self.narrow = Convolution(weight.to(dtype), bias, side, relu=True)
        weight, bias = layer.conv2.weight.detach().to(dtype), -means[inputs : inputs + growth]
        # Winograd's transforms magnify rounding errors, which only float32 can spare.
        suits = weight.is_cpu and dtype == torch.float32 and side % TILE == 0 and side >= LEAST_WINOGRAD_SIDE
        self.grow = (Winograd if suits else Convolution)(weight, bias, side)

    def __call__(self, maps: Tensor) -> Tensor:
        return self.grow(self.narrow(maps.clamp(self.low, self.high)))


class FoldedTransition:
    def __init__(self, transition: Transition, means: Tensor, next_means: Tensor, side: int, dtype: torch.dtype):
        self.low, self.high, weight, bias = after_norm_and_relu(transition.conv.weight, transition.norm, means, dtype)
        self.halve = Convolution(weight.to(dtype), bias - next_means[: len(bias)], side)

    def __call__(self, maps: Tensor) -> Tensor:
        return self.halve(F.avg_pool2d(maps.clamp_(self.low, self.high), 2))


def scale_and_shift(norm: Any, means: Tensor | float = 0) -> tuple[Tensor, Tensor]:
    """What a batch norm does to each channel, for maps from which `means` have been taken."""
    scale = norm.weight.float() / (norm.running_var.float() + norm.eps).sqrt()
    return scale, norm.bias.float() + scale * (means - norm.running_mean.float())


def before_norm(weight: Tensor, bias: Tensor | float, norm: Any) -> tuple[Tensor, Tensor]:
    """The weight and bias of a convolution that also does the batch norm after it."""
    scale, shift = scale_and_shift(norm)
    return weight.float() * scale[:, None, None, None], bias * scale + shift


def after_norm_and_relu(
    weight: Tensor, norm: Any, means: Tensor, dtype: torch.dtype
) -> tuple[Tensor, Tensor | None, Tensor, Tensor]:
    """The bounds, weight and bias with which a clamp and a 1 x 1 convolution also do a batch norm and ReLU before it.

    relu(a x + b) is a max(x, -b / a) + b where a is positive, and the same with min where it is negative.
    """
    weight, (scale, shift) = weight.flatten(1).float(), scale_and_shift(norm, means)
    # A channel whose effect is far below the rounding error is a constant. Many have an a of almost 0.
    effect = norm.weight.abs() * weight.norm(dim=0)
    constant = effect <= effect.norm() * torch.finfo(dtype).eps / 100
    scale, shift = scale.masked_fill(constant, 0), shift.where(~constant, norm.bias.float().relu())
    knee = (-shift / scale).to(dtype)
    low, high = knee.where(scale > 0, -torch.inf)[:, None, None], knee.where(scale < 0, torch.inf)[:, None, None]
    # In bfloat16 one bound is twice as quick as two.
    return low, high if (scale < 0).any() else None, (weight * scale)[..., None, None], (weight * shift).sum(1)


FOLDED: WeakKeyDictionary[DenseNet, tuple[tuple, FoldedDenseNet]] = WeakKeyDictionary()


def folded(backbone: DenseNet, size: int) -> FoldedDenseNet:
    """Kept until the weights change. Their sums tell: fused optimizers leave torch's version counters as they were."""
    sums = torch.stack([part.sum(dtype=torch.float32) for part in (*backbone.parameters(), *backbone.buffers())])
    key = size, sums.device, sums.tolist()
    if backbone not in FOLDED or FOLDED[backbone][0] != key:
        FOLDED[backbone] = key, FoldedDenseNet(backbone, size)
    return FOLDED[backbone][1]
