"""The pixel contract: one grey channel, squeezed to a square, with mean 0 and standard deviation 1."""

from collections.abc import Sequence

import numpy as np
import torch
from PIL import ExifTags, Image, ImageOps

# A 43 cm detector with 0.1 mm pixels gives 18 million.
MAX_PIXELS = 50_000_000
MIN_SIDE = 128
MAX_ASPECT = 2.5
# The spread of a pixel's colour around that of other pixels as bright, of 255. A tinted scan of a film stays below.
MAX_COLOUR = 8


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ValueError(f"the image is {width} x {height}, over the limit of {MAX_PIXELS:,} pixels")
    if min(width, height) < MIN_SIDE:
        raise ValueError(f"the image is {width} x {height}, and each side needs at least {MIN_SIDE} pixels")
    if max(width, height) > MAX_ASPECT * min(width, height):
        raise ValueError(f"the image is {width} x {height}, too narrow for one chest radiograph")


def standardized(image: Image.Image, size: int) -> torch.Tensor:
    """Raises ValueError for an image that is out of bounds, blank or in colour."""
    check_size(*image.size)
    image.load()
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if Image.getmodebase(image.mode) != "L":
        image = in_mode(image, "RGB")
        if colourfulness(image) > MAX_COLOUR:
            raise ValueError("the image is in colour, so it is no radiograph")
    # Eight-bit images are quicker to shrink as they are.
    grey = in_mode(image, "L" if image.mode in ("1", "L", "LA", "RGB") else "F")
    grey = grey.resize((size, size), Image.Resampling.LANCZOS, reducing_gap=3)
    pixels = torch.from_numpy(np.array(grey, dtype=np.float32))
    if grey.mode == "F":
        # A marker burned in at 65,535 over 12-bit pixels would flatten all else.
        low, high = np.percentile(pixels.numpy(), [2, 98])
        pixels = pixels.clamp(2 * low - high, 2 * high - low)
    spread = pixels.std(correction=0)
    if not spread > (2 if grey.mode == "L" else 1e-4 * pixels.abs().max()):
        raise ValueError("the image is blank")
    return (pixels - pixels.mean()) / spread


def in_mode(image: Image.Image, mode: str) -> Image.Image:
    """`convert` would copy millions of pixels that are in `mode` already."""
    return image if image.mode == mode else image.convert(mode)


def colourfulness(image: Image.Image) -> float:
    colours = np.asarray(image.resize((32, 32), Image.Resampling.NEAREST), dtype=float).reshape(-1, 3)
    brightness = np.vander(colours.mean(1) / 255, 3)
    return float((colours - brightness @ np.linalg.lstsq(brightness, colours, rcond=None)[0]).std())


def stack_studies(studies: Sequence[Sequence[torch.Tensor]]) -> dict[str, torch.Tensor]:
    if not studies or any(len(views) not in (1, 2) for views in studies):
        raise ValueError("a study is [frontal, lateral] or [frontal]")
    return {
        "pixel_values": torch.stack([torch.stack([views[0], views[-1] * (len(views) - 1)]) for views in studies]),
        "view_mask": torch.tensor([[True, len(views) == 2] for views in studies], device=studies[0][0].device),
    }
