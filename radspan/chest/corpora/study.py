"""One row of a corpus, whichever layout it came from."""

import hashlib
from dataclasses import dataclass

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
