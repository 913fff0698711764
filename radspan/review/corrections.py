"""The file that the review page saves: labels, a line a report, that also replace what the pipeline read."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel

from radspan.errors import InputError
from radspan.liver.records import restage
from radspan.liver.schema import Lesion, Span, Version, parse
from radspan.readers import Report
from spacy_components.staging import Clinical

_OTHER_TEXT = {
    "reason": "correction not applied",
    "message": "A correction has this id, but was made for another text.",
    "spans": [],
    "words": [],
}


class Review(BaseModel):
    """The labels' other fields follow from these."""

    format_version: Version
    id: str
    text: str
    reviewer: str
    date: str
    lesions: list[Lesion]
    vascular_invasion: bool | None
    vein: Literal["major", "branch"] | None
    portal_thrombosis: bool | None
    regional_nodes: bool | None
    distant_metastasis: bool | None
    organ_invasion: bool | None
    clusters: list[list[Span]]
    particularizations: list[Span]


class Corrections:
    """Reviews by report. A later line replaces an earlier one, so files can be joined end to end."""

    def __init__(self, reviews: list[Review]) -> None:
        self.reviews = {(review.id, review.text): review for review in reviews}
        self.ids = {review.id for review in reviews}

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            lines = path.read_text("utf-8-sig").split("\n")
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"{path}: {getattr(error, 'strerror', 'is not UTF-8 text')}") from None
        reviews = [parse(Review, line, f"{path}, line {n}") for n, line in enumerate(lines, 1) if line.strip()]
        if not reviews:
            raise InputError(f"{path}: holds no corrections from the review page")
        return cls(reviews)

    def apply(self, report: Report, record: dict[str, Any], **limits: Any) -> dict[str, Any]:
        """The record as the reviewer left it, staged anew. A review holds only for the very text that was read."""
        review = self.reviews.get((report.id, report.text))
        if review is None:
            return record | {"review": [*record["review"], _OTHER_TEXT]} if report.id in self.ids else record
        fields = review.model_dump(mode="json", exclude={"format_version", "id", "text", "reviewer", "date"})
        outdated = {"over_half", *(name for name in fields if fields[name] != record.get(name))}
        corrected = {
            "evidence": {name: spans for name, spans in record["evidence"].items() if name not in outdated},
            "review": [],
            "corrected": {"reviewer": review.reviewer, "date": review.date},
        }
        return restage(record | fields | corrected, Clinical(**report.clinical), **limits)
