"""One row of a corpus, whichever layout it came from."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from radspan.errors import InputError

SPLITS = ("train", "validation", "test")
SPLIT_NAMES = {"training": "train", "val": "validation", "valid": "validation", "dev": "validation"}


@dataclass
class Study:
    id: str
    split: str
    frontal: str
    lateral: str | None
    impression: str = ""
    findings: str = ""
    indication: str = ""
    labels: list[int] | None = None  # None where the source has none: the finding labeler supplies them

    @property
    def report(self) -> str:
        """Impression first, as in the paper's code."""
        return f"{self.impression} {self.findings}".strip()


def hashed_split(group: str, seed: int) -> str:
    """A 60:20:20 split that keeps a study, or a patient, in its place when the corpus grows."""
    fifth = int(hashlib.sha256(f"{seed}:{group}".encode()).hexdigest(), 16) % 5
    return SPLITS[max(fifth - 2, 0)]


class ImageFolder:
    """Finds an Open-i image by its id, in any file format and under Open-i's or Kaggle's spelling."""

    SUFFIXES = (".png", ".jpg", ".jpeg", ".dcm")

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Reverse order, so that of two copies the one in the first subfolder by name wins.
        files = sorted(folder.rglob("*_IM-*"), reverse=True)
        self.paths = {self.key(file.name): str(file) for file in files if file.suffix.lower() in self.SUFFIXES}

    @staticmethod
    def key(name: str) -> str:
        """Open-i's CXR1_1_IM-0001-4001.png is Kaggle's 1_IM-0001-4001.dcm.png."""
        return re.sub(r"^CXR|_\d+(?=_IM-)|\..*", "", Path(name).name)

    def __getitem__(self, name: str) -> str:
        if self.key(name) not in self.paths:
            raise InputError(
                f"{self.folder}: holds no image {Path(name).name}; unpack the images there or name their folder"
            )
        return self.paths[self.key(name)]
