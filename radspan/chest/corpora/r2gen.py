"""The annotation.json of R2Gen (Chen et al., EMNLP 2020), which has findings, a split of its own and no labels."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from radspan.chest.corpora.study import SPLIT_NAMES, Study
from radspan.errors import InputError

OPENI_ID = re.compile(r"CXR(\d+)_IM-.*")


def read_r2gen(path: Path, images: Path | None, seed: int) -> Iterator[Study]:
    """Studies keep Open-i's ids, so that an overlap with another split of the same data is seen."""
    folder = images or path.parent / "images"
    try:
        for split, entries in json.loads(path.read_bytes()).items():
            for entry in entries:
                frontal, *others = (str(folder / name) for name in entry["image_path"])
                study = OPENI_ID.sub(r"\1", entry["id"])
                lateral = others[0] if others else None
                yield Study(study, SPLIT_NAMES.get(split, split), frontal, lateral, findings=entry["report"])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path}: not R2Gen's annotation file (splits of id, report and image_path)") from None
