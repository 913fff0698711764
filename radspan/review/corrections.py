"""The file that the review page saves: labels, a line a report, that also replace what the pipeline read."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, ValidationError, model_validator

from radspan.errors import InputError
from radspan.liver.records import restage
from radspan.readers import Report
from spacy_components.staging import Clinical
from spacy_components.tumors.malignancy import CATEGORY_CLASSES, CLASSES

FORMAT_VERSION = 1
CATEGORIES = tuple(CATEGORY_CLASSES)
SEGMENTS = ("1", "2", "3", "4", "4a", "4b", "5", "6", "7", "8")

Class = Literal[CLASSES]  # type: ignore[valid-type]
Category = Literal[CATEGORIES]  # type: ignore[valid-type]
Segment = Literal[SEGMENTS]  # type: ignore[valid-type]
Size = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Span = tuple[NonNegativeInt, NonNegativeInt]

_OTHER_TEXT = {
    "reason": "correction not applied",
    "message": "A correction has this id, but was made for another text.",
    "spans": [],
    "words": [],
}


class Lesion(BaseModel):
    """The fields that decide a stage are checked, and the others are carried along."""

    model_config = ConfigDict(extra="allow", serialize_by_alias=True)

    class_: Class = Field(alias="class")
    count: tuple[PositiveInt, PositiveInt | None]
    size_mm: Size | None
    segments: list[Segment]
    dimensions_mm: list[Size] = []
    category: Category | None = None
    treated: bool = False

    @model_validator(mode="after")
    def consistent(self) -> Self:
        if self.count[1] is not None and self.count[1] < self.count[0]:
            raise ValueError("the least count is above its greatest")
        if self.dimensions_mm and self.size_mm != max(self.dimensions_mm):
            self.dimensions_mm = [self.size_mm] if self.size_mm else []
        return self


class Review(BaseModel):
    """The labels' other fields follow from these."""

    format_version: Literal[1]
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
        reviews = [_review(line, f"{path}, line {number}") for number, line in enumerate(lines, 1) if line.strip()]
        if not reviews:
            raise InputError(f"{path}: holds no corrections")
        return cls(reviews)

    def apply(self, report: Report, record: dict[str, Any]) -> dict[str, Any]:
        """The record as the reviewer left it, staged anew. A review holds only for the very text that was read."""
        review = self.reviews.get((report.id, report.text))
        if review is None:
            return record | {"review": [*record["review"], _OTHER_TEXT]} if report.id in self.ids else record
        fields = review.model_dump(mode="json", exclude={"format_version", "id", "text", "reviewer", "date"})
        evidence = {name: spans for name, spans in record["evidence"].items() if fields.get(name) == record.get(name)}
        corrected = {
            "evidence": evidence,
            "review": [],
            "corrected": {"reviewer": review.reviewer, "date": review.date},
        }
        return restage(record | fields | corrected, Clinical(**report.clinical))


def _review(line: str, place: str) -> Review:
    try:
        return Review.model_validate_json(line)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]  # the input is report text
        field = ".".join(map(str, first["loc"]))
        raise InputError(
            f"{place}: not a correction from the review page: {field and field + ': '}{first['msg']}"
        ) from None
