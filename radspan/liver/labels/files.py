"""Label files in any of the three formats, told apart by their names."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from radspan.errors import InputError, LimitError
from radspan.liver.labels.brat_reading import read_brat
from radspan.liver.labels.brat_writing import write_brat
from radspan.liver.labels.model import Labels
from radspan.liver.schema import parse
from radspan.writers.files import replacing
from spacy_components.limits import LONGEST_REPORT

DOC_KEY = "radspan_labels"
SUFFIXES = (".jsonl", ".spacy", ".ann")
_TOGETHER = (("clusters", "particularizations"), ("lesions", "counts", "largest_malignant_mm"))


def read_labels(paths: Iterable[str | Path], nlp: Language, need_text: bool = True) -> list[Labels]:
    """Labels for the same id and text are joined, later fields replacing earlier ones. `nlp` reads brat entities."""
    reports: dict[tuple[str, str | None], Labels] = {}
    for path in map(Path, paths):
        found = list(_read_path(path, nlp))
        if not found:
            raise InputError(f"{path}: holds no labels, which are {', '.join(SUFFIXES)} files")
        for labels in found:
            if need_text and labels.text is None:
                raise InputError(f"{path}: report {labels.id} has no text")
            if len(labels.text or "") > LONGEST_REPORT:
                raise LimitError(f"{path}: report {labels.id} is over the limit of {LONGEST_REPORT:,} characters")
            key = labels.id, labels.text
            reports[key] = _join(reports[key], labels, path) if key in reports else labels
    return list(reports.values())


def _join(earlier: Labels, later: Labels, path: Path) -> Labels:
    """Fields that depend on each other are replaced together."""
    fields = later.given_fields()
    replaced = {name for group in _TOGETHER if not fields.keys().isdisjoint(group) for name in group}
    kept = {name: value for name, value in earlier.given_fields().items() if name not in replaced}
    return parse(Labels, kept | fields, f"{path}, report {later.id}")


def _read_path(path: Path, nlp: Language) -> Iterator[Labels]:
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    file = path
    try:
        for file in files:
            if file.suffix.lower() == ".spacy":
                yield from _read_docbin(file, nlp)
            elif file.suffix.lower() == ".jsonl" or file == path and file.suffix.lower() != ".ann":
                lines = enumerate(file.read_text("utf-8-sig").split("\n"), 1)
                yield from (parse(Labels, line, f"{file}, line {number}") for number, line in lines if line.strip())
    except UnicodeDecodeError:
        raise InputError(f"{file}: is not UTF-8 text") from None
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    yield from read_brat([file for file in files if file.suffix.lower() == ".ann"], nlp)


def _read_docbin(path: Path, nlp: Language) -> Iterator[Labels]:
    try:
        docs = list(DocBin(store_user_data=True).from_disk(path).get_docs(nlp.vocab))
    except (ValueError, KeyError, zlib.error):
        raise InputError(f"{path}: is not a spaCy DocBin") from None
    for number, doc in enumerate(docs, 1):
        if DOC_KEY not in doc.user_data:
            raise InputError(f"{path}, doc {number}: has no user_data['{DOC_KEY}']")
        yield parse(Labels, doc.user_data[DOC_KEY] | {"text": doc.text}, f"{path}, doc {number}")


def write_labels(reports: Sequence[Labels], path: str | Path, nlp: Language, inputs: Iterable[Path] = ()) -> None:
    """To a .jsonl or .spacy file, or to a new brat folder if the name has no extension."""
    path = Path(path)
    if not path.suffix:
        write_brat(reports, path, nlp)
        return
    if path.suffix.lower() not in (".jsonl", ".spacy"):
        raise InputError(f"{path}: name a .jsonl or .spacy file, or for brat a folder with no extension")
    with replacing(path, inputs) as scratch:
        if path.suffix.lower() == ".spacy":
            DocBin(["ORTH"], store_user_data=True, docs=(_as_doc(labels, nlp) for labels in reports)).to_disk(scratch)
        else:
            scratch.write_text("".join(json.dumps(labels.given_fields()) + "\n" for labels in reports), "utf-8")


def _as_doc(labels: Labels, nlp: Language) -> Doc:
    """The span groups are for displaCy and spaCy's coreference tools. Offsets need not fit tokens, so are kept too."""
    doc = nlp.tokenizer(labels.text or "")
    doc.user_data[DOC_KEY] = {name: value for name, value in labels.given_fields().items() if name != "text"}
    for number, cluster in enumerate(labels.clusters or (), 1):
        spans = (doc.char_span(*mention, alignment_mode="expand") for mention in cluster)
        doc.spans[f"coref_clusters_{number}"] = list(filter(None, spans))
    return doc
