"""What labels and the review page's corrections share: a checked lesion, the format's version, and safe errors."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    model_validator,
)

from radspan.errors import InputError, check_format
from spacy_components.tumors.malignancy import CATEGORY_CLASSES, CLASSES

FORMAT_VERSION = 1
CATEGORIES = tuple(CATEGORY_CLASSES)
SEGMENTS = ("1", "2", "3", "4", "4a", "4b", "5", "6", "7", "8")

Version = Annotated[PositiveInt, AfterValidator(lambda version: check_format(version, FORMAT_VERSION))]
Class = Literal[CLASSES]  # type: ignore[valid-type]
Category = Literal[CATEGORIES]  # type: ignore[valid-type]
Segment = Literal[SEGMENTS]  # type: ignore[valid-type]
Size = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Span = tuple[NonNegativeInt, NonNegativeInt]
Model = TypeVar("Model", bound=BaseModel)


class Lesion(BaseModel):
    """The fields that decide a stage are checked, and the others are carried along."""

    model_config = ConfigDict(extra="allow", serialize_by_alias=True)

    class_: Class = Field(alias="class")
    count: tuple[PositiveInt, PositiveInt | None]
    size_mm: Size | None
    segments: list[Segment]
    dimensions_mm: list[Size] = []
    size_bounds_mm: tuple[NonNegativeFloat, NonNegativeFloat | None] = (0.0, None)
    category: Category | None = None
    treated: bool = False

    @model_validator(mode="after")
    def consistent(self) -> Self:
        if self.count[1] is not None and self.count[1] < self.count[0]:
            raise ValueError("the least count is above its greatest")
        if self.dimensions_mm and self.size_mm != max(self.dimensions_mm):
            self.dimensions_mm = [self.size_mm] if self.size_mm else []
        return self


def parse(model: type[Model], fields: str | dict[str, Any], place: str) -> Model:
    """Pydantic's own message quotes the input, which is report text."""
    try:
        return model.model_validate_json(fields) if isinstance(fields, str) else model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        cause = fault["msg"].removeprefix("Value error, ")
        raise InputError(": ".join(filter(None, [place, ".".join(map(str, fault["loc"])), cause]))) from None
