import numpy as np
import pydicom
import pytest
import torch
from PIL import Image, ImageOps

from radspan.chest.radiographs import read_pixels
from radspan.errors import InputError

GREY = np.add.outer(np.arange(160) // 2, np.abs(np.arange(140) - 30)).astype(np.uint8)
PICTURE = Image.fromarray(GREY)


def save_dicom(path, pixels, photometric="MONOCHROME2", **header):
    dataset = pydicom.Dataset()
    dataset.update({"SOPClassUID": pydicom.uid.DigitalXRayImageStorageForPresentation, "Modality": "DX", **header})
    signed = pixels.dtype == np.int16
    dataset.set_pixel_data(pixels if signed else pixels.astype(np.uint16), photometric, 16 if signed else 12)
    dataset.save_as(path, enforce_file_format=True)


def save_turned(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PICTURE.rotate(90, expand=True).save(path, exif=exif)


def save_with_table(path):
    table = pydicom.Dataset()
    table.add_new("LUTDescriptor", "US", [256, 0, 16])
    table.add_new("LUTData", "US", list(range(255, -1, -1)))
    save_dicom(path, 255 - GREY, VOILUTSequence=[table], RescaleSlope=1, RescaleIntercept=0)


SAME_PICTURE = {
    "colour.png": PICTURE.convert("RGB").save,
    "alpha.png": PICTURE.convert("RGBA").save,
    "palette.png": PICTURE.convert("P").save,
    "tinted.png": ImageOps.colorize(PICTURE, "#000020", "#c0d0ff").save,
    "16-bit.png": Image.fromarray(GREY.astype(np.uint16) * 300).save,
    "float.tiff": Image.fromarray(GREY.astype(np.float32) / 255).save,
    "large.jpg": lambda path: PICTURE.resize((1400, 1500)).save(path, quality=95),
    "turned.png": save_turned,
    "no-extension": lambda path: save_dicom(path, GREY),
    "monochrome1.dcm": lambda path: save_dicom(path, 4095 - GREY.astype(int), "MONOCHROME1"),
    "inverse.dcm": lambda path: save_dicom(path, 255 - GREY, "MONOCHROME1", PresentationLUTShape="INVERSE"),
    "table.dcm": save_with_table,
    "signed.dcm": lambda path: save_dicom(path, (GREY.astype(int) * 300 - 30000).astype(np.int16)),
}


@pytest.fixture
def expected(tmp_path):
    PICTURE.save(tmp_path / "plain.png")
    return read_pixels(tmp_path / "plain.png", 64)


@pytest.mark.parametrize("name", SAME_PICTURE)
def test_every_encoding_gives_the_same_pixels(tmp_path, expected, name):
    SAME_PICTURE[name](tmp_path / name)
    torch.testing.assert_close(read_pixels(tmp_path / name, 64), expected, atol=0.07, rtol=0)


def test_the_window_is_applied(tmp_path):
    save_dicom(tmp_path / "a.dcm", GREY, WindowCenter=[100, 5], WindowWidth=[100, 2])
    Image.fromarray(GREY.clip(50, 149)).save(tmp_path / "a.png")
    torch.testing.assert_close(*(read_pixels(tmp_path / name, 64) for name in ("a.dcm", "a.png")), atol=0.05, rtol=0)


def save_cut_short(path):
    Image.effect_noise((200, 200), 50).save(path)
    path.write_bytes(path.read_bytes()[:9000])


REFUSED = {
    "missing.png": (lambda path: None, "No such file"),
    "text.png": (lambda path: path.write_text("FINDINGS: none"), "is no PNG"),
    "cut.png": (save_cut_short, "damaged"),
    "blank.png": (Image.new("L", (200, 200), 90).save, "blank"),
    "blank.dcm": (lambda path: save_dicom(path, GREY * 0 + 7), "blank"),
    "small.png": (PICTURE.resize((60, 60)).save, "at least 128"),
    "strip.png": (PICTURE.resize((900, 200)).save, "too narrow"),
    "huge.png": (lambda path: Image.new("1", (7100, 7100)).save(path), "over the limit of 50,000,000"),
    "photo.png": (Image.merge("RGB", [PICTURE, PICTURE.rotate(90), PICTURE.rotate(180)]).save, "in colour"),
    "ct.dcm": (lambda path: save_dicom(path, GREY, Modality="CT"), "modality is 'CT'"),
    "cine.dcm": (lambda path: save_dicom(path, np.stack([GREY, GREY])), "several frames"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_file_and_the_cause(tmp_path, name):
    save, cause = REFUSED[name]
    save(tmp_path / name)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_pixels(tmp_path / name, 64)
