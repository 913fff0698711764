"""IU X-ray as Open-i publishes it: an XML file for each report, and the images."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from radspan.chest.corpora.mesh import mesh_labels
from radspan.chest.corpora.study import ImageFolder, Study, hashed_split
from radspan.errors import InputError

ARCHIVE = "NLMCXR_reports.tgz"
FOLD_SPLITS = ("train", "train", "validation", "test", "train")


def read_openi(folder: Path, images: Path | None, seed: int) -> Iterator[Study]:
    """The paper's studies where its folds are in the folder, and otherwise every study with text and an image."""
    reports = {report.id: report for report in parse_reports(folder)}
    if not reports:
        raise InputError(f"{folder}: holds neither {ARCHIVE} nor Open-i's XML reports")
    files = ImageFolder(images or folder)
    listed = list(read_folds(folder)) or [
        (report.id, hashed_split(report.id, seed), report.images) for report in reports.values() if report.usable
    ]
    for study, split, views in listed:
        if study not in reports:
            raise InputError(f"{folder}: the folds list study {study}, which has no report")
        report = reports[study]
        lateral = files[views[1]] if len(views) > 1 else None
        yield Study(study, split, files[views[0]], lateral, **report.sections, labels=report.labels)


class Report:
    def __init__(self, root: ElementTree.Element) -> None:
        self.id = next(root.iter("IUXRId")).attrib["id"]
        texts = {part.attrib["Label"].lower(): part.text or "" for part in root.iter("AbstractText")}
        self.sections = {name: texts.get(name, "") for name in ("impression", "findings", "indication")}
        self.labels = mesh_labels(term.text or "" for term in root.iter("major"))
        # The XML does not name the views. The frontal one usually comes first.
        self.images = [image.attrib["id"] for image in root.iter("parentImage")]
        self.usable = bool(self.images and (self.sections["impression"] or self.sections["findings"]))


def parse_reports(folder: Path) -> Iterator[Report]:
    for name, content in xml_files(folder):
        try:
            yield Report(ElementTree.fromstring(content))
        except (ElementTree.ParseError, KeyError, StopIteration):
            raise InputError(f"{name}: not an Open-i report") from None


def xml_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    archive = folder / ARCHIVE
    if not archive.is_file():
        yield from ((str(path), path.read_bytes()) for path in sorted(folder.rglob("*.xml")))
        return
    try:
        with tarfile.open(archive) as members:
            for member in members:
                if member.name.endswith(".xml") and (file := members.extractfile(member)):
                    yield f"{archive}/{member.name}", file.read()
    except (tarfile.TarError, EOFError):
        raise InputError(f"{archive}: the archive is damaged or incomplete") from None


def read_folds(folder: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Study, split and image names from the paper's fold0.txt to fold4.txt, in the folder or its folds/."""
    home = folder / "folds" if (folder / "folds").is_dir() else folder
    paths = [home / f"fold{number}.txt" for number in range(len(FOLD_SPLITS))]
    if not any(path.is_file() for path in paths):
        return
    for path, split in zip(paths, FOLD_SPLITS, strict=True):
        if not path.is_file():
            raise InputError(f"{path}: missing, while other folds are there")
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            match line.split():
                case [study, *views] if views:
                    yield study, split, views
                case [_]:
                    raise InputError(f"{path}: line {number} names no image")
