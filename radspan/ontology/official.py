"""Read an ontology as its publishers release it: OWL in RDF/XML, or BioPortal's CSV, plain or gzipped."""

import csv
import gzip
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

import networkx as nx

from radspan.errors import InputError
from spacy_components.core.ontology import Term

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
OWL = "{http://www.w3.org/2002/07/owl#}"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
TERM_ID = re.compile(r"(RID|FMA)[_:]?(\d+)$", re.IGNORECASE)
RADLEX_ROOT = "RID1"

# What RadLex, the FMA and BioPortal call each field.
PROPERTIES = {
    "name": ["preferred_name"],
    "label": ["label", "preferred_label"],
    "synonyms": ["synonym", "synonyms", "acronym"],
    "is_a": ["subclassof", "parents"],
    "part_of": ["part_of", "regional_part_of", "constitutional_part_of", "segment_of"],
    "has_part": [
        f"{has}{kind}part" for has in ("", "has_") for kind in ("", "regional_", "constitutional_", "attributed_")
    ],
    "fma": ["fmaid"],
    "radlex": ["radlex_id"],
    "obsolete": ["obsolete", "deprecated"],
}
FIELDS = {name: field for field, names in PROPERTIES.items() for name in names}

Statement = tuple[str, str, str]  # subject, property, value


def read_official(path: Path) -> list[Term]:
    """The current terms of a RadLex or FMA release, with their English names."""
    facts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, name, value in statements(path):
        field = FIELDS.get(re.split(r"[/#}]", name)[-1].strip().lower().replace(" ", "_"))
        if not (field and value and (term := term_id(subject))):
            continue
        if field == "has_part":
            facts[term_id(value)]["part_of"].append(term)
        else:
            facts[term][field].append(value)
    terms = [as_term(term, known) for term, known in facts.items() if term and is_current(known)]
    if not terms:
        raise InputError(f"{path}: holds no RadLex or FMA term")
    return with_categories(terms)


def term_id(iri: str) -> str:
    """RID58 or FMA7197, or nothing for a class from elsewhere, such as owl:Thing."""
    match = TERM_ID.search(iri)
    return f"{match[1].upper()}{match[2]}" if match else ""


def is_current(known: dict[str, list[str]]) -> bool:
    return bool(known["name"] or known["label"]) and "true" not in map(str.lower, known["obsolete"])


def as_term(term: str, known: dict[str, list[str]]) -> Term:
    label = (known["name"] or known["label"])[0]
    is_a, part_of = (sorted({*map(term_id, known[field])} - {"", term}) for field in ("is_a", "part_of"))
    fma = {term_id(f"FMA{value}") for value in known["fma"]} - {"", term}
    radlex = {term_id(value) for value in known["radlex"]} - {"", term}
    return Term(term, label, sorted({*known["synonyms"]} - {label}), is_a, part_of, "", sorted(fma), sorted(radlex))


def with_categories(terms: list[Term]) -> list[Term]:
    """A RadLex term's category is the branch of the root that it descends from."""
    kinds = nx.DiGraph((parent, term.id) for term in terms for parent in term.is_a)
    branches = [term for term in terms if RADLEX_ROOT in term.is_a]
    category = {member: top.label for top in branches for member in (top.id, *nx.descendants(kinds, top.id))}
    return [term._replace(category=category.get(term.id, "")) for term in terms]


def statements(path: Path) -> Iterator[Statement]:
    reader = csv_statements if path.name.lower().removesuffix(".gz").endswith(".csv") else owl_statements
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            yield from reader(file)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or 'not a gzip file'}") from None
    except (ElementTree.ParseError, UnicodeDecodeError, csv.Error, EOFError, KeyError):
        expected = "complete OWL (RDF/XML) nor comma-separated with a Class ID column, as BioPortal writes it"
        raise InputError(f"{path}: neither {expected}") from None


def csv_statements(file: IO[bytes] | gzip.GzipFile) -> Iterator[Statement]:
    csv.field_size_limit(2**24)  # a cell can list thousands of IRIs
    rows = csv.DictReader(io.TextIOWrapper(file, encoding="utf-8-sig", newline=""))
    rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
    for row in rows:
        subject = (row["class id"] or "").strip()
        for name, cell in row.items():
            if name and cell:
                yield from ((subject, name, value.strip()) for value in cell.split("|"))


def owl_statements(file: IO[bytes] | gzip.GzipFile) -> Iterator[Statement]:
    """Streams, as the FMA is hundreds of megabytes. A restriction (part of some X) is read as a plain link."""
    for _, element in ElementTree.iterparse(file):
        if (subject := element.get(f"{RDF}about")) and len(element):
            for child in element:
                if (restriction := child.find(f"{OWL}Restriction")) is not None:
                    filler = restriction.find(f"{OWL}someValuesFrom")
                    yield subject, value_of(restriction.find(f"{OWL}onProperty")), value_of(filler)
                elif child.get(LANGUAGE, "en").lower().startswith("en"):
                    yield subject, child.tag, value_of(child)
            del element[:]
        elif element.tag == f"{OWL}Axiom":
            element.clear()


def value_of(element: ElementTree.Element | None) -> str:
    if element is None:
        return ""
    nested = element[0].get(f"{RDF}about") if len(element) else None
    return element.get(f"{RDF}resource") or nested or " ".join((element.text or "").split())
