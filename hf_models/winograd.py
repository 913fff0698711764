"""A 3 x 3 convolution in a quarter of the multiplications: F(4 x 4, 3 x 3) of Lavin and Gray (CVPR 2016).

Each 6 x 6 window of the maps is transformed, multiplied by the transformed filters, and turned into 4 x 4 outputs.
"""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional as F

from .convolution import Convolution

TILE, WINDOW = 4, 6
OUTSIDE = -1
# The transforms along one axis, which interpolate at 0, 1, -1, 2, -2 and infinity
OF_MAPS = [
    [4, 0, -5, 0, 1, 0],
    [0, -4, -4, 1, 1, 0],
    [0, 4, -4, -1, 1, 0],
    [0, -2, -1, 2, 1, 0],
    [0, 2, -1, -2, 1, 0],
    [0, 4, 0, -5, 0, 1],
]
OF_FILTERS_TIMES_24 = [[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]
OF_PRODUCTS = [[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]]


class Winograd:
    """Equals `conv2d(maps, weight, bias, padding=1)` for one channels-last float32 image, whose `side` 4 divides."""

    def __init__(self, weight: Tensor, bias: Tensor, side: int):
        transform = weight.new_tensor(OF_FILTERS_TIMES_24) / 24
        filters = torch.einsum("ay,bx,oiyx->aboi", transform, transform, weight).flatten(0, 2)
        # Each of a window's 36 places has its own filters. Place (1, 1) counts once in every output: it takes the bias.
        biases = bias.new_zeros(WINDOW, WINDOW, len(bias))
        biases[1, 1] = bias
        self.multiply = Convolution(filters[..., None, None], biases.flatten(), side // TILE, groups=WINDOW**2)
        self.side, self.channels = side, weight.shape[:2]

    def __call__(self, maps: Tensor) -> Tensor:
        down, across, back_down, back_across = transforms(self.side)
        outputs, inputs = self.channels
        windows = across(down(as_table(maps, inputs)))
        products = self.multiply(as_maps(windows, self.side // TILE))
        return as_maps(back_across(back_down(as_table(products, outputs))), self.side)


class Mixture:
    """Multiplies groups of a table's rows by a small matrix. The last axis of `groups` numbers the rows of a group.

    `embedding_bag` is torch's quickest sparse product: it gathers, weighs and sums in one pass.
    """

    def __init__(self, groups: Tensor, matrix: list[list[int]]):
        rows, weights = torch.broadcast_tensors(groups[..., None, :], groups.new_tensor(matrix))
        needed = (rows != OUTSIDE) & (weights != 0)
        self.rows, self.weights = rows[needed].int(), weights[needed].float()
        self.starts = F.pad(needed.sum(-1).flatten().cumsum(0), (1, 0)).int()
        self.result_rows = numbered(*rows.shape[:-1])

    def __call__(self, table: Tensor) -> Tensor:
        return F.embedding_bag(
            self.rows, table, self.starts, mode="sum", per_sample_weights=self.weights, include_last_offset=True
        )


@cache
def transforms(side: int) -> tuple[Mixture, Mixture, Mixture, Mixture]:
    """From a row for each place to 36 rows for each tile, one axis at a time, and back."""
    down = Mixture(F.pad(numbered(side, side), (0, 0, 1, 1), value=OUTSIDE).unfold(0, WINDOW, TILE), OF_MAPS)
    across = Mixture(F.pad(down.result_rows, (0, 0, 1, 1), value=OUTSIDE).unfold(1, WINDOW, TILE), OF_MAPS)
    back_down = Mixture(across.result_rows.mT, OF_PRODUCTS)
    back_across = Mixture(back_down.result_rows.permute(0, 3, 1, 2), OF_PRODUCTS)
    return down, across, back_down, back_across


def numbered(*shape: int) -> Tensor:
    return torch.arange(torch.Size(shape).numel(), device="cpu").view(shape)


def as_table(maps: Tensor, columns: int) -> Tensor:
    return maps.permute(0, 2, 3, 1).reshape(-1, columns)


def as_maps(table: Tensor, side: int) -> Tensor:
    return table.view(1, side, side, -1).permute(0, 3, 1, 2)
