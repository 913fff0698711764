"""Labels as a folder that brat opens. Lesion tables and characteristics have no place in it."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from spacy.language import Language
from spacy.tokens import Doc

from radspan.errors import InputError
from radspan.liver.labels.entities import COREFERENCE, HEAD, NON_LIVER, PARTICULARIZATION, UNATTACHED, as_entity
from radspan.liver.labels.model import Labels
from radspan.liver.labels.standoff import Entity, Relation, Standoff, format_standoff
from radspan.liver.running import run_until
from spacy_components.tumors.templates.types import Template

CONFIGURATION = Path(__file__).with_name("annotation.conf")


def write_brat(reports: Sequence[Labels], folder: Path, nlp: Language) -> None:
    if folder.is_file() or folder.is_dir() and any(folder.iterdir()):
        raise InputError(f"{folder}: is not empty; name a new folder, so that no annotation is lost")
    try:
        with TemporaryDirectory(dir=folder.parent) as scratch:
            (filled := Path(scratch, "brat")).mkdir()
            shutil.copy(CONFIGURATION, filled)
            for labels in reports:
                _write_report(labels, filled, nlp)
            filled.replace(folder)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}") from None


def _write_report(labels: Labels, folder: Path, nlp: Language) -> None:
    text, path = labels.text or "", folder / f"{quote(labels.id, safe='')}.txt"
    if path.exists():
        raise InputError(f"two reports have the id {labels.id}, and brat needs a name for each")
    path.write_bytes(text.encode())
    standoff = _standoff(labels, run_until(nlp, text, "radspan_templates"))
    path.with_suffix(".ann").write_bytes(format_standoff(standoff, text).encode())


def _standoff(labels: Labels, doc: Doc) -> Standoff:
    heads = {mention: Entity(HEAD, *mention) for mention in labels.mentions}
    standoff, known = Standoff(), dict[tuple, Entity]()
    for template in labels.templates or ():
        related = list(_related(template, doc, known))
        if template.kind == "measurement":
            related[0][1].attributes[UNATTACHED] = ""
        if template.kind in ("evidence", "measurement"):
            continue
        if template.kind == "anatomy":
            head = next((entity for _, entity in related if entity.type == "Measurement"), None)
        else:
            head = heads.setdefault(template[:2], Entity(HEAD, *template[:2]))
        standoff.relations += [Relation(name, head, entity) for name, entity in related if head and entity is not head]
    clusters = [[heads[mention] for mention in cluster] for cluster in labels.clusters or ()]
    standoff.entities = [*heads.values(), *known.values()]
    standoff.equivalences = [(COREFERENCE, cluster) for cluster in clusters if len(cluster) > 1]
    pairs = [(clusters[whole], clusters[part]) for whole, part in labels.particularizations]
    standoff.relations += [Relation(PARTICULARIZATION, whole[0], part[0]) for whole, part in pairs if whole and part]
    return standoff


def _related(template: Template, doc: Doc, known: dict[tuple, Entity]) -> Iterator[tuple[str, Entity]]:
    """Templates that share a reading or a place share its entity."""
    for _, group in groupby(template.attributes, lambda a: a[:3] if a.relation == "locatedIn" else a):
        attributes = tuple(group)
        if attributes not in known:
            known[attributes] = as_entity(attributes, doc)
        if template.kind == "elsewhere" and attributes[0].relation == "locatedIn":
            known[attributes].attributes, known[attributes].note = {NON_LIVER: ""}, ""
        yield attributes[0].relation, known[attributes]
