"""The statements of an ontology file: OWL in RDF/XML, or BioPortal's CSV, plain or gzipped."""

import csv
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from radspan.errors import InputError

RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
OWL = "{http://www.w3.org/2002/07/owl#}"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

Statement = tuple[str, str, str]  # subject, property, value


def statements(path: Path) -> Iterator[Statement]:
    if path.suffix.lower() == ".zip":
        raise InputError(f"{path}: unzip it, and name the OWL or CSV file inside")
    reader = csv_statements if path.name.lower().removesuffix(".gz").endswith(".csv") else owl_statements
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            yield from reader(file)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or 'not a gzip file'}") from None
    except (ElementTree.ParseError, UnicodeDecodeError, csv.Error, EOFError, zlib.error):
        expected = "complete OWL (RDF/XML) nor comma-separated with a Class ID column, as BioPortal writes it"
        raise InputError(f"{path}: neither {expected}") from None


def csv_statements(file: IO[bytes] | gzip.GzipFile) -> Iterator[Statement]:
    csv.field_size_limit(2**24)  # a cell can list thousands of IRIs
    rows = csv.reader(io.TextIOWrapper(file, encoding="utf-8-sig", newline=""))
    headers = ([name.strip().lower() for name in cells] for cells in rows)
    header = next((names for names in headers if "class id" in names), None)
    if header is None:
        raise csv.Error
    for cells in rows:
        # Not a dict: a column is named by its property's label, which two properties may share.
        filled = [(name, cell) for name, cell in zip(header, cells, strict=False) if cell]
        subject = dict(filled).get("class id", "").strip()
        yield from ((subject, name, " ".join(value.split())) for name, cell in filled for value in cell.split("|"))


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
