"""IU X-ray in Kaggle's layout: indiana_reports.csv, indiana_projections.csv and the images."""

from collections.abc import Iterator
from pathlib import Path

from radspan.chest.corpora.iu import SECTIONS, Report, with_images
from radspan.chest.corpora.mesh import mesh_labels
from radspan.chest.corpora.study import Study
from radspan.chest.corpora.table import rows_with

REPORTS = "indiana_reports.csv"


def read_kaggle(path: Path, images: Path | None, seed: int) -> Iterator[Study]:
    reports = (
        Report(row["uid"], {name: row[name] for name in SECTIONS}, mesh_labels(row["mesh"].split(";")))
        for row in rows_with(path, "uid", "mesh", *SECTIONS)
    )
    return with_images(reports, path.parent, images, seed)
