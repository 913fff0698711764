"""Reading a radiograph from a PNG, JPEG, TIFF or DICOM file."""

import logging
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, UnidentifiedImageError
from torch import Tensor

from hf_models.images import MAX_PIXELS, check_size, standardized
from radspan.errors import InputError
from radspan.extras import require

FORMATS = ("PNG", "JPEG", "JPEG2000", "TIFF", "BMP", "WEBP")
# Radiographs, and the catch-all modalities under which scanned films are stored
MODALITIES = {"CR", "DX", "RG", "XR", "DR", "OT", "SC", ""}


def read_pixels(path: Path, size: int) -> Tensor:
    try:
        return standardized(read_radiograph(path), size)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def read_radiograph(path: str | Path) -> Image.Image:
    """The picture as a viewer would show it, at its own size and bit depth."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            is_dicom = file.read(132)[128:] == b"DICM"
        return read_dicom(path) if is_dicom else read_picture(path)
    except (InputError, OSError) as error:
        cause = getattr(error, "strerror", None) or (error if isinstance(error, InputError) else "the file is damaged")
    except Image.DecompressionBombError:
        cause = f"the image is over the limit of {MAX_PIXELS:,} pixels"
    except Exception:  # Decoders fail in many ways, and pydicom's messages can quote the header.
        cause = "the file is damaged"
    raise InputError(f"{path}: {cause}") from None


def within_limits(width: int, height: int) -> None:
    try:
        check_size(width, height)
    except ValueError as error:
        raise InputError(error) from None


def read_picture(path: Path) -> Image.Image:
    try:
        with Image.open(path, formats=FORMATS) as image:
            within_limits(*image.size)
            image.load()
            return image
    except UnidentifiedImageError:
        raise InputError("is no PNG, JPEG, TIFF or DICOM image") from None


def read_dicom(path: Path) -> Image.Image:
    pydicom = require("pydicom", "generate")
    pydicom.config.settings.reading_validation_mode = pydicom.config.IGNORE  # its warnings quote patient details
    logging.getLogger("pydicom").propagate = False
    dataset = pydicom.dcmread(path, defer_size="1 MB")
    if (dataset.get("Modality") or "") not in MODALITIES:
        raise InputError(f"its modality is {dataset.Modality[:8]!r}, so it is no radiograph")
    if "PixelData" not in dataset or int(dataset.get("NumberOfFrames") or 1) > 1:
        raise InputError("the DICOM file holds no image, or several frames")
    within_limits(dataset.Columns, dataset.Rows)
    syntax = dataset.file_meta.TransferSyntaxUID
    if not pydicom.pixels.get_decoder(syntax).is_available:
        raise InputError(f"its compression, {syntax.name}, needs: pip install pylibjpeg pylibjpeg-libjpeg")
    pixels = dataset.pixel_array
    if dataset.PhotometricInterpretation == "PALETTE COLOR":
        pixels = pydicom.pixels.apply_color_lut(pixels, dataset)
    if pixels.ndim == 3:
        return Image.fromarray((pixels / max(pixels.max(), 1) * 255).astype(np.uint8))
    if pixels.itemsize > 2:
        return Image.fromarray(as_shown(pixels, dataset))
    # Millions of pixels share a few thousand values, so each value is worked out once.
    lowest, highest = int(pixels.min()), int(pixels.max())
    shades = as_shown(np.arange(lowest, highest + 1).astype(pixels.dtype), dataset)
    return Image.fromarray(shades[pixels.astype(np.int32) - lowest])


def as_shown(values: np.ndarray, dataset: Any) -> np.ndarray:
    """Stored values after the file's rescaling, window or table, and inversion."""
    from pydicom.pixels import apply_modality_lut, apply_voi_lut

    values = apply_modality_lut(values, dataset)
    if dataset.get("VOILUTSequence"):
        values = values.round().astype(np.int32)  # a table takes whole numbers
    values = apply_voi_lut(values, dataset).astype(np.float32)
    # The two ways of saying that low values are white may come together, and mean one inversion.
    inverted = dataset.PhotometricInterpretation == "MONOCHROME1" or dataset.get("PresentationLUTShape") == "INVERSE"
    return values.max() - values if inverted else values
