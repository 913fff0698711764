"""brat files as labels: the relaxed templates of Yim et al., 3.1, and the references between their heads."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

import networkx as nx
from spacy.language import Language
from spacy.tokens import Doc

from radspan.errors import InputError, check_format
from radspan.liver.labels.entities import (
    COREFERENCE,
    EVIDENCE_FLAGS,
    HEAD,
    NON_LIVER,
    PARTICULARIZATION,
    UNATTACHED,
    as_attributes,
)
from radspan.liver.labels.model import Labels
from radspan.liver.labels.standoff import Entity, Relation, Standoff, parse_standoff
from radspan.liver.running import run_until
from radspan.liver.schema import FORMAT_VERSION, parse
from spacy_components.core.matcher import TERMS
from spacy_components.tumors.templates.types import ENTITY_TYPES, Template

_REFERENCES = (COREFERENCE, PARTICULARIZATION)
_OWN_RELATION = {"Measurement": "hasMeasurement", "TumorhoodEvidence": "hasTumEvid", "Extent": "hasExtent"}
_NAMES = (HEAD, NON_LIVER, UNATTACHED, *_REFERENCES, *ENTITY_TYPES, *ENTITY_TYPES.values(), *EVIDENCE_FLAGS)
_SPELLINGS = {name.lower(): name for name in _NAMES} | {"equiv": COREFERENCE, "hastumorevid": "hasTumEvid"}


def read_brat(paths: Sequence[Path], nlp: Language) -> Iterator[Labels]:
    """Files that all mark nothing but heads hold references alone, and no templates."""
    for folder in {path.parent for path in paths}:
        _check_version(folder / "annotation.conf")
    reports = [_read_file(path, nlp) for path in paths]
    has_templates = any(template.attributes for labels in reports for template in labels.templates or ())
    for labels in reports:
        yield labels if has_templates else Labels(**labels.model_dump(exclude_unset=True, exclude={"templates"}))


def _check_version(configuration: Path) -> None:
    """Folders that radspan did not write state none."""
    if configuration.is_file() and (stated := re.match(rb"# radspan labels, format (\d+)", configuration.read_bytes())):
        check_format(int(stated[1]), FORMAT_VERSION, configuration.parent)


def _read_file(path: Path, nlp: Language) -> Labels:
    try:
        text = path.with_suffix(".txt").read_bytes().decode()  # offsets count line ends as they are
        standoff = _respelled(parse_standoff(path.read_text("utf-8-sig"), text))
        templates = _templates(standoff, run_until(nlp, text, "radspan_templates"))
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: it or its .txt is not UTF-8 text") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    fields = {"id": unquote(path.stem), "text": text, "templates": sorted(templates.values())}
    return parse(Labels, fields | _references(standoff.relations, templates), str(path))


def _respelled(standoff: Standoff) -> Standoff:
    """The paper gives its names in prose, so "Tumor_reference" and "tumorReference" are both TumorReference."""

    def spelled(name: str) -> str:
        return _SPELLINGS.get("".join(filter(str.isalpha, name)).lower(), name)

    for entity in standoff.entities:
        entity.type = spelled(entity.type)
        if entity.type not in (HEAD, *ENTITY_TYPES.values()):
            raise InputError(f"{entity.id}: entities are {', '.join(dict.fromkeys((HEAD, *ENTITY_TYPES.values())))}")
        flags = {spelled(flag): "" for pair in entity.attributes.items() for flag in pair}
        entity.attributes = flags | entity.attributes
    relations = [relation._replace(type=spelled(relation.type)) for relation in standoff.relations]
    for kind, source, target in relations:
        if kind not in (*_REFERENCES, *ENTITY_TYPES):
            raise InputError(f"{source.id}: relations are {', '.join((*ENTITY_TYPES, *_REFERENCES))}")
        if target.type != ENTITY_TYPES.get(kind, target.type):
            raise InputError(f"{source.id}: {kind} must lead to a {ENTITY_TYPES[kind]}")
    return Standoff(standoff.entities, relations)


def _templates(standoff: Standoff, doc: Doc) -> dict[Entity, Template]:
    """A head is a tumor reference, an end of a reference, or a size or reading that nothing points at."""
    graph = nx.DiGraph()
    graph.add_nodes_from(standoff.entities)
    graph.add_edges_from((a, b, {"type": kind}) for kind, a, b in standoff.relations if kind in ENTITY_TYPES)
    referring = {end for kind, *ends in standoff.relations if kind in _REFERENCES for end in ends}
    return {
        head: _template(
            head, [(graph.edges[edge]["type"], edge[1]) for edge in nx.bfs_edges(graph, head)], referring, doc
        )
        for head in standoff.entities
        if head.type == HEAD or head in referring or head.type in _OWN_RELATION and not graph.in_degree(head)
    }


def _template(head: Entity, related: list[tuple[str, Entity]], referring: set[Entity], doc: Doc) -> Template:
    own = [(_OWN_RELATION[head.type], head)] if head.type in _OWN_RELATION else []
    relations = {relation for relation, _ in related}
    places = [entity for relation, entity in related if relation == "locatedIn"]
    outside = [place for place in places if NON_LIVER in place.attributes]
    if "isNegated" in relations or "refersTo" in relations:
        kind = "negation" if "isNegated" in relations else "anatomy"
    elif UNATTACHED in head.attributes:
        kind = "measurement"
    elif places and outside == places:
        kind, outside = "elsewhere", []
    else:
        kind = "tumor" if head.type in (HEAD, "Measurement") or head in referring else "evidence"
    kept = [(relation, entity) for relation, entity in own + related if entity not in outside]
    attributes = [attribute for relation, entity in kept for attribute in as_attributes(entity, relation, doc)]
    terms = TERMS.get(doc)
    end = terms.ends[terms.between(head.start, head.end)[0]] if head.type == "Measurement" else head.end
    return Template(head.start, end, tuple(sorted(attributes, key=lambda attribute: attribute.start)), kind)


def _references(relations: list[Relation], templates: dict[Entity, Template]) -> dict[str, list]:
    heads = {entity: template[:2] for entity, template in templates.items() if template.kind == "tumor"}
    links = [(kind, heads[a], heads[b]) for kind, a, b in relations if a in heads and b in heads]
    graph = nx.Graph([pair for kind, *pair in links if kind == COREFERENCE])
    graph.add_nodes_from(heads.values())
    clusters = sorted(map(sorted, nx.connected_components(graph)))
    home = {mention: index for index, cluster in enumerate(clusters) for mention in cluster}
    pairs = {(home[a], home[b]) for kind, a, b in links if kind == PARTICULARIZATION and home[a] != home[b]}
    return {"clusters": clusters, "particularizations": sorted(pairs)}
