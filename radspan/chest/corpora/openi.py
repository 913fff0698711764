"""IU X-ray as Open-i publishes it: an XML file for each report, and the images."""

import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from radspan.chest.corpora.iu import SECTIONS, Report, with_images
from radspan.chest.corpora.mesh import mesh_labels
from radspan.chest.corpora.study import Study
from radspan.errors import InputError

ARCHIVE = "NLMCXR_reports.tgz"


def read_openi(folder: Path, images: Path | None, seed: int) -> Iterator[Study]:
    reports = list(parse_reports(folder))
    if not reports:
        raise InputError(f"{folder}: holds neither {ARCHIVE} nor Open-i's XML reports")
    return with_images(reports, folder, images, seed)


def parse_reports(folder: Path) -> Iterator[Report]:
    for name, content in xml_files(folder):
        try:
            yield as_report(ElementTree.fromstring(content))
        except (ElementTree.ParseError, KeyError, StopIteration):
            raise InputError(f"{name}: not an Open-i report") from None


def as_report(root: ElementTree.Element) -> Report:
    texts = {part.attrib["Label"].lower(): part.text or "" for part in root.iter("AbstractText")}
    labels = mesh_labels(term.text or "" for term in root.iter("major"))
    return Report(next(root.iter("IUXRId")).attrib["id"], {name: texts.get(name, "") for name in SECTIONS}, labels)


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
    except (tarfile.TarError, EOFError, zlib.error):
        raise InputError(f"{archive}: the archive is damaged or incomplete") from None
