"""One entry point for every corpus layout."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from radspan.chest.corpora import kaggle
from radspan.chest.corpora.openi import read_openi
from radspan.chest.corpora.r2gen import read_r2gen
from radspan.chest.corpora.study import SPLITS, Study
from radspan.chest.corpora.table import read_table
from radspan.errors import InputError

if TYPE_CHECKING:
    from datasets import DatasetDict

LABELER_LABELS = "Labels from the finding labeler"
TEXT_COLUMNS = ("id", "frontal", "lateral", "report", "impression", "findings", "indication")


def load_corpus(path: str | Path, images: str | Path | None = None, seed: int = 0) -> "DatasetDict":
    """Read an Open-i folder, Kaggle's indiana_reports.csv, R2Gen's annotation.json or a table of studies.

    The result has the splits train, validation and test, with the columns of `TEXT_COLUMNS` and `labels`.
    It is held in memory, so no report text is written to a cache. `seed` splits a corpus that has no split.
    """
    from datasets import Dataset, DatasetDict, DatasetInfo, Features, Sequence, Value

    path = Path(path).absolute()
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    studies = list(reader_for(path)(path, Path(images).absolute() if images else None, seed))
    check(studies, path)
    unlabelled = [study for study in studies if study.labels is None]
    add_labels(unlabelled)
    features = Features({**dict.fromkeys(TEXT_COLUMNS, Value("string")), "labels": Sequence(Value("int8"))})
    info = DatasetInfo(description=LABELER_LABELS if unlabelled else "Labels from MeSH", features=features)
    splits = {}
    for split in SPLITS:
        rows = [{**asdict(study), "report": study.report} for study in studies if study.split == split]
        splits[split] = Dataset.from_dict({name: [row[name] for row in rows] for name in features}, info=info)
    return DatasetDict(splits)


def reader_for(path: Path) -> Callable[[Path, Path | None, int], Iterator[Study]]:
    if path.is_dir():
        return read_openi
    if path.name == kaggle.REPORTS:
        return kaggle.read_kaggle
    return read_r2gen if path.suffix.lower() == ".json" else read_table


def check(studies: list[Study], path: Path) -> None:
    """Refuse now what would otherwise stop training midway, or leak one split into another."""
    if not studies:
        raise InputError(f"{path}: holds no study")
    study_id, count = Counter(study.id for study in studies).most_common(1)[0]
    if count > 1:
        raise InputError(f"{path}: study {study_id} is listed {count} times")
    for study in studies:
        if study.split not in SPLITS:
            raise InputError(f"{path}: the split of study {study.id} is none of {', '.join(SPLITS)}")
        if not study.report:
            raise InputError(f"{path}: study {study.id} has no text under report, findings or impression")
        for image in filter(None, (study.frontal, study.lateral)):
            if not Path(image).is_file():
                raise InputError(f"{path}: study {study.id} has no image file at {image}")


def add_labels(studies: list[Study]) -> None:
    if not studies:
        return
    from spacy_components.chest.findings import label_texts

    for study, labels in zip(studies, label_texts(study.report for study in studies), strict=True):
        study.labels = labels
