"""DenseNet-121 (Huang et al. 2017) for one grey channel, with the parameter names of timm and torchvision."""

from collections import OrderedDict
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F


class DenseLayer(nn.Module):
    def __init__(self, channels: int, growth: int):
        super().__init__()
        self.norm1 = nn.BatchNorm2d(channels)
        self.conv1 = nn.Conv2d(channels, 4 * growth, 1, bias=False)
        self.norm2 = nn.BatchNorm2d(4 * growth)
        self.conv2 = nn.Conv2d(4 * growth, growth, 3, padding=1, bias=False)

    def forward(self, maps: Tensor) -> Tensor:
        narrow = self.conv1(self.norm1(maps).relu_())
        return torch.cat([maps, self.conv2(self.norm2(narrow).relu_())], 1)


class Transition(nn.Module):
    def __init__(self, channels: int):
        super().__init__()
        self.norm = nn.BatchNorm2d(channels)
        self.conv = nn.Conv2d(channels, channels // 2, 1, bias=False)

    def forward(self, maps: Tensor, pool: bool = True) -> Tensor:
        maps = self.norm(maps).relu_()
        # Pooling commutes with a 1 x 1 convolution, and doing it first saves three quarters of the work.
        return self.conv(F.avg_pool2d(maps, 2) if pool else maps)


class DenseNet(nn.Module):
    def __init__(self, blocks: Sequence[int] = (6, 12, 24, 16), growth: int = 32):
        super().__init__()
        channels = 2 * growth
        layers: dict[str, nn.Module] = {
            "conv0": nn.Conv2d(1, channels, 7, stride=2, padding=3, bias=False),
            "norm0": nn.BatchNorm2d(channels),
            "pool0": nn.MaxPool2d(3, stride=2, padding=1),
            "relu0": nn.ReLU(inplace=True),
        }
        for number, depth in enumerate(blocks, 1):
            block = {f"denselayer{i + 1}": DenseLayer(channels + i * growth, growth) for i in range(depth)}
            layers[f"denseblock{number}"] = nn.Sequential(OrderedDict(block))
            channels += depth * growth
            if number < len(blocks):
                layers[f"transition{number}"] = Transition(channels)
                channels //= 2
        layers["norm5"] = nn.BatchNorm2d(channels)
        self.features = nn.Sequential(OrderedDict(layers))
        self.channels = channels

    def forward(self, pixels: Tensor) -> Tensor:
        return self.features(pixels.to(memory_format=torch.channels_last))

    def cut(self, blocks: int) -> int:
        """How many layers the first dense blocks make up, with the stem and their transitions."""
        return min(4 + 2 * blocks, len(self.features)) if blocks else 0

    def between(self, maps: Tensor, start: int, stop: int) -> Tensor:
        """Run from the end of one dense block (0: the pixels) to the end of a later one.

        A transition at either end is left unpooled: the finer grid can be shifted and turned with less blur.
        """
        layers = list(self.features)
        first, last = self.cut(start), self.cut(stop)
        if first == last:
            return maps
        maps = (F.avg_pool2d(maps, 2) if first else maps).to(memory_format=torch.channels_last)
        for layer in layers[first : last - 1]:
            maps = layer(maps)
        return layers[last - 1](maps) if last == len(layers) else layers[last - 1](maps, pool=False)
