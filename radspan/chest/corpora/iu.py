"""What Open-i's and Kaggle's copies of IU X-ray share: which images a report has, in which view, and its split."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from radspan.chest.corpora.study import Study, hashed_split
from radspan.chest.corpora.table import rows_with
from radspan.errors import InputError

SECTIONS = ("impression", "findings", "indication")
VIEWS = ("frontal", "lateral")
FOLD_SPLITS = ("train", "train", "validation", "test", "train")
PROJECTIONS = "indiana_projections.csv"
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".dcm")

Listed = tuple[str, str, list[str]]  # a study, its split, and the names of its images with the frontal one first


class Report(NamedTuple):
    id: str
    sections: dict[str, str]
    labels: list[int]


def with_images(reports: Iterable[Report], folder: Path, images: Path | None, seed: int) -> Iterator[Study]:
    """The paper's studies where its folds are in `folder`, and otherwise all that have text and a frontal view."""
    by_id = {report.id: report for report in reports}
    files = ImageFolder(images or folder)
    for study, split, views in list(read_folds(folder)) or list_by_projection(by_id.values(), folder, seed):
        if study not in by_id:
            raise InputError(f"{folder}: the folds list study {study}, which has no report")
        lateral = files[views[1]] if len(views) > 1 else None
        yield Study(study, split, files[views[0]], lateral, **by_id[study].sections, labels=by_id[study].labels)


def read_folds(folder: Path) -> Iterator[Listed]:
    """The paper's fold0.txt to fold4.txt, in the folder or its folds/."""
    home = folder / "folds" if (folder / "folds").is_dir() else folder
    paths = [home / f"fold{number}.txt" for number in range(len(FOLD_SPLITS))]
    if not any(path.is_file() for path in paths):
        return
    for path, split in zip(paths, FOLD_SPLITS, strict=True):
        text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
        if not text.strip():
            raise InputError(f"{path}: missing or empty, and the paper's split needs all five folds")
        for number, line in enumerate(text.splitlines(), 1):
            match line.split():
                case [study, *views] if views:
                    yield study, split, views
                case [_]:
                    raise InputError(f"{path}: line {number} names no image")


def list_by_projection(reports: Iterable[Report], folder: Path, seed: int) -> Iterator[Listed]:
    # Open-i's XML names no views, and its first image is a lateral one in one study of seven.
    if not (folder / PROJECTIONS).is_file():
        needed = f"the paper's fold0.txt to fold4.txt, or Kaggle's {PROJECTIONS}"
        raise InputError(f"{folder}: nothing says which images are frontal; add {needed}")
    projections = read_projections(folder / PROJECTIONS)
    for study, sections, _ in reports:
        names = projections.get(study, {})
        if "frontal" in names and (sections["impression"] or sections["findings"]):
            yield study, hashed_split(study, seed), [names[view] for view in VIEWS if view in names]


def read_projections(path: Path) -> dict[str, dict[str, str]]:
    """Each study's first image of each view."""
    projections: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows_with(path, "uid", "filename", "projection", text_column="filename"):
        if (view := row["projection"].lower()) not in VIEWS:
            raise InputError(f"{path}: a projection of study {row['uid']} is neither frontal nor lateral")
        projections[row["uid"]].setdefault(view, row["filename"])
    return projections


class ImageFolder:
    """Finds an image by its id, in any file format and under Open-i's or Kaggle's spelling."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Reverse order, so that of two copies the one in the first subfolder by name wins.
        files = sorted(folder.rglob("*_IM-*"), reverse=True)
        self.paths = {self.key(file.name): str(file) for file in files if file.suffix.lower() in IMAGE_SUFFIXES}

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
