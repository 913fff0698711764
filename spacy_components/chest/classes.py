"""The 20 finding classes of Zhang et al. (AAAI 2020), in the order of every label vector."""

from collections.abc import Collection

# Several class names mislead, so people are shown these.
DISPLAY_NAMES = {
    "normal": "normal",
    "cardiomegaly": "cardiomegaly",
    "scoliosis": "scoliosis or degenerative change",
    "fracture": "fracture",
    "effusion": "pleural effusion",
    "thickening": "thickening",
    "pneumothorax": "pneumothorax",
    "hernia": "hiatal hernia",
    "calcinosis": "calcification",
    "emphysema": "emphysema",
    "pneumonia": "pneumonia, infiltrate or consolidation",
    "edema": "pulmonary edema",
    "atelectasis": "atelectasis",
    "cicatrix": "scarring",
    "opacity": "opacity",
    "lesion": "nodule or mass",
    "airspace_disease": "airspace disease",
    "hypoinflation": "abnormal lung volume",
    "medical_device": "medical device",
    "other": "other finding",
}
CLASSES = list(DISPLAY_NAMES)
ABNORMAL = CLASSES[1:-1]


def label_vector(present: Collection[str]) -> list[int]:
    """One 0 or 1 for each class."""
    return [int(name in present) for name in CLASSES]
