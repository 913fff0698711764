"""The work to do on each report. A task holds only settings, so it can be sent to any worker."""

import hashlib
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import radspan
from radspan.errors import InputError
from radspan.readers import Layout, Report
from spacy_components.limits import within_limit

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Record = dict[str, Any]
Recorder = Callable[[Report, "Doc"], Record]

FORMAT_VERSION = 1
NEW_WORDS = 50_000  # spaCy keeps every word that it meets, so a pipeline is loaded afresh after this many


@dataclass(frozen=True)
class Task(ABC):
    @abstractmethod
    def load(self) -> tuple["Language", Recorder]: ...

    def settings(self) -> dict[str, str]:
        return {}

    def files(self) -> list[Path]:
        """What it reads, besides reports."""
        return []

    def made_by(self, layout: Layout | None = None) -> dict[str, Any]:
        layout = layout or Layout()
        read = {"columns": dict(layout.columns), "date_order": layout.date_order, "sheet": layout.sheet}
        settings = self.settings() | {name: value for name, value in read.items() if value}
        return {"radspan_version": radspan.__version__, "format_version": FORMAT_VERSION, "settings": settings}

    def records(self, reports: list[Report]) -> list[Record]:
        """One record for each report. Whatever goes wrong with one report costs only that report."""
        nlp, recorder, words = loaded(self)
        records = iter(recorded([report for report in reports if not report.error], nlp, recorder))
        if len(nlp.vocab.strings) > words + NEW_WORDS:
            loaded.cache_clear()
        return [{"error": report.error} if report.error else next(records) for report in reports]


@dataclass(frozen=True)
class StageTask(Task):
    terms: str | Path | None = None
    pipeline: str | Path | None = None
    corrections: str | Path | None = None
    checksums: tuple[tuple[str, str], ...] = field(init=False)  # so that an edited file makes another task

    def __post_init__(self) -> None:
        if self.terms and self.pipeline:
            raise InputError("give terms or a pipeline, not both: a saved pipeline has its own terms")
        sources = {"terms": self.terms, "pipeline": self.pipeline, "corrections": self.corrections}
        object.__setattr__(self, "checksums", tuple((k, checksum(Path(v))) for k, v in sources.items() if v))

    def settings(self) -> dict[str, str]:
        return dict(self.checksums)

    def files(self) -> list[Path]:
        return [Path(path) for path in (self.terms, self.corrections) if path]

    def load(self) -> tuple["Language", Recorder]:
        from radspan.liver.records import stage_record
        from spacy_components.staging import Clinical

        nlp = saved_pipeline(self.pipeline) if self.pipeline else radspan.load(terms=self.terms)

        def staged(report: Report, doc: "Doc") -> Record:
            return stage_record(doc, Clinical(**report.clinical))

        if not self.corrections:
            return nlp, staged
        from radspan.review.corrections import Corrections

        corrections = Corrections.load(Path(self.corrections))
        limits = getattr(dict(nlp.pipeline).get("radspan_characteristics"), "settings", {})
        return nlp, lambda report, doc: corrections.apply(report, staged(report, doc), **limits)


@dataclass(frozen=True)
class LabelTask(Task):
    def load(self) -> tuple["Language", Recorder]:
        from spacy_components.chest.findings import bulk_labeler

        return bulk_labeler(), lambda report, doc: {"findings": dict(doc._.findings)}


@lru_cache(maxsize=2)
def loaded(task: Task) -> tuple["Language", Recorder, int]:
    """Once in each process."""
    nlp, recorder = task.load()
    return nlp, recorder, len(nlp.vocab.strings)


def saved_pipeline(name: str | Path) -> "Language":
    import spacy

    try:
        return spacy.load(name)
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: spaCy cannot load it: {str(error).strip().splitlines()[0]}") from None


def checksum(path: Path) -> str:
    """The name and a digest of a file or folder, or the name and version of an installed package."""
    if not path.exists():
        from spacy.util import get_package_version

        if version := get_package_version(str(path)):
            return f"{path} {version}"
        raise InputError(f"{path}: no such file, folder or installed pipeline")
    digest = hashlib.sha256()
    try:
        for file in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
            digest.update(file.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return f"{path.name} sha256:{digest.hexdigest()[:16]}"


def recorded(reports: list[Report], nlp: "Language", recorder: Recorder) -> list[Record]:
    try:
        return list(map(recorder, reports, nlp.pipe(within_limit(report.text) for report in reports)))
    except Exception as error:
        if len(reports) == 1:
            return [{"error": cause(error)}]
    return [record for report in reports for record in recorded([report], nlp, recorder)]


def cause(error: Exception) -> str:
    """Only our own messages are sure to hold no report text. Any other error is given by its type and place."""
    if isinstance(error, InputError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"internal error: {type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
