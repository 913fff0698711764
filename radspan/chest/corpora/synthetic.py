"""A tiny corpus of drawn chests with matching reports. It exercises the workflow offline, and teaches no radiology."""

import csv
import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from radspan.errors import InputError

SIZE = 128
# Each finding's sentence when it is drawn, and when it is not.
SENTENCES = {
    "cardiomegaly": ("The heart is enlarged.", "The heart size is normal."),
    "effusion": ("There is a right pleural effusion with blunting of the costophrenic angle.", "No pleural effusion."),
    "lesion": ("There is a nodule in the left upper lobe, likely a granuloma.", "The lungs are clear."),
    "medical_device": ("A catheter ends in the superior vena cava.", "The mediastinum and aorta are normal."),
}
INDICATIONS = ["Chest pain.", "Shortness of breath.", "Cough and fever.", "Hypertension.", "Asthma."]
SPLIT_CYCLE = ("train", "train", "train", "validation", "test")


def write_synthetic(folder: Path, studies: int = 60, seed: int = 0) -> Path:
    """Write studies.csv and its images, and return the table's path."""
    chance = random.Random(seed)
    table = folder / "studies.csv"
    if table.exists() and b"\nsynthetic-0," not in table.read_bytes():
        raise InputError(f"{table}: holds other studies; name a new folder")
    (folder / "images").mkdir(parents=True, exist_ok=True)
    with table.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "split", "frontal", "lateral", "indication", "findings", "impression"])
        for number in range(studies):
            study = f"synthetic-{number}"
            present = {name for name in SENTENCES if chance.random() < 0.25}
            views = [f"images/{study}-frontal.png", f"images/{study}-lateral.png"]
            for view, draw in zip(views, (draw_frontal, draw_lateral), strict=True):
                image = Image.new("L", (SIZE, SIZE), 10)
                draw(ImageDraw.Draw(image), present, chance.randint(30, 70))
                image.filter(ImageFilter.GaussianBlur(1.5)).rotate(chance.uniform(-4, 4)).save(folder / view)
            findings = " ".join(sentences[name not in present] for name, sentences in SENTENCES.items())
            impression = "Abnormal chest." if present else "No acute abnormality."
            writer.writerow([study, SPLIT_CYCLE[number % 5], *views, chance.choice(INDICATIONS), findings, impression])
    return table


def draw_frontal(canvas: ImageDraw.ImageDraw, present: set[str], lung: int) -> None:
    canvas.rounded_rectangle((8, 10, 120, 140), 30, fill=170)
    canvas.ellipse((16, 18, 58, 108), fill=lung)
    canvas.ellipse((70, 18, 112, 108), fill=lung)
    canvas.ellipse((40, 58, 106, 106) if "cardiomegaly" in present else (54, 66, 88, 102), fill=200)
    if "effusion" in present:
        canvas.rectangle((14, 84, 56, 110), fill=190)
    if "lesion" in present:
        canvas.ellipse((85, 32, 97, 44), fill=220)
    if "medical_device" in present:
        canvas.line((20, 22, 54, 30, 58, 62), fill=255, width=3)


def draw_lateral(canvas: ImageDraw.ImageDraw, present: set[str], lung: int) -> None:
    canvas.rounded_rectangle((22, 6, 106, 140), 36, fill=170)
    canvas.ellipse((30, 20, 96, 110), fill=lung)
    canvas.ellipse((28, 60, 80 if "cardiomegaly" in present else 62, 104), fill=200)
    if "effusion" in present:
        canvas.rectangle((60, 88, 98, 112), fill=190)
