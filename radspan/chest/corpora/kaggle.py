"""IU X-ray in Kaggle's layout: indiana_reports.csv, indiana_projections.csv and the images."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from radspan.chest.corpora.mesh import mesh_labels
from radspan.chest.corpora.openi import read_folds
from radspan.chest.corpora.study import ImageFolder, Study, hashed_split
from radspan.chest.corpora.table import rows_with

REPORTS = "indiana_reports.csv"


def read_kaggle(path: Path, images: Path | None, seed: int) -> Iterator[Study]:
    """The paper's studies where its folds lie beside the file, and otherwise all with text and a frontal view."""
    files = ImageFolder(images or path.parent)
    folds = {study: (split, views) for study, split, views in read_folds(path.parent)}
    projections = read_projections(path.with_name("indiana_projections.csv"))
    for row in rows_with(path, "uid", "mesh", "findings", "impression", "indication"):
        study = row["uid"]
        if study in folds:
            split, views = folds[study]
        elif not folds and "frontal" in projections[study] and (row["findings"] or row["impression"]):
            split = hashed_split(study, seed)
            views = [projections[study][view] for view in ("frontal", "lateral") if view in projections[study]]
        else:
            continue
        lateral = files[views[1]] if len(views) > 1 else None
        texts = row["impression"], row["findings"], row["indication"]
        yield Study(study, split, files[views[0]], lateral, *texts, labels=mesh_labels(row["mesh"].split(";")))


def read_projections(path: Path) -> dict[str, dict[str, str]]:
    """Each study's first image of each view."""
    projections: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows_with(path, "uid", "filename", "projection", text_column="filename"):
        projections[row["uid"]].setdefault(row["projection"].lower(), row["filename"])
    return projections
