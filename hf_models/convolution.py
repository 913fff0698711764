"""A convolution whose weights no longer change, so that they are cast and laid out only once."""

import torch
from torch import Tensor
from torch.nn import functional as F


class Convolution:
    """For channels-last maps, which it pads to keep their grid. It is quickest on those `side` places wide."""

    def __init__(self, weight: Tensor, bias: Tensor, side: int, stride: int = 1, groups: int = 1, relu: bool = False):
        _, channels, width, _ = weight.shape
        self.weight = weight.contiguous(memory_format=torch.channels_last)
        # The bias stays in float32: its rounding error would be the same at every place, and so never average out.
        self.bias, self.relu = bias, relu
        self.padding, self.stride, self.dilation, self.groups = [width // 2] * 2, [stride] * 2, [1, 1], groups
        if suits_onednn(weight):
            # torch.compile gives a frozen model these two operators. conv2d would lay the weights out on each call.
            self.weight = torch.ops.mkldnn._reorder_convolution_weight(
                self.weight, self.padding, self.stride, self.dilation, groups, [1, groups * channels, side, side]
            )

    def __call__(self, maps: Tensor) -> Tensor:
        if self.weight.is_mkldnn:
            activation = "relu" if self.relu else "none"
            return torch.ops.mkldnn._convolution_pointwise.default(
                maps, self.weight, self.bias, self.padding, self.stride, self.dilation, self.groups, activation, [], ""
            )
        maps = F.conv2d(maps, self.weight, None, self.stride, self.padding, self.dilation, self.groups)
        maps += self.bias[:, None, None]
        return maps.relu_() if self.relu else maps


def suits_onednn(weight: Tensor) -> bool:
    if not (weight.is_cpu and torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled):
        return False
    if torch.cpu.get_capabilities()["architecture"] != "x86_64":
        return False
    return weight.dtype == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported()
