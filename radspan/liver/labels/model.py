"""One labelled report. A layer of labels that is None was not labelled, and is neither learned from nor scored."""

import re
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, NonNegativeInt, field_serializer, model_validator

from radspan.liver.schema import FORMAT_VERSION, Class, Lesion, Size, Span, Version
from spacy_components.tumors.lesions.characteristics import add_counts
from spacy_components.tumors.malignancy import CLASSES
from spacy_components.tumors.references.resolver import References
from spacy_components.tumors.templates.types import ENTITY_TYPES, Template

KINDS = ("tumor", "negation", "anatomy", "evidence", "measurement", "elsewhere")
COUNT = r"[1-9]\d*(?:\+|-\d+)?"


class Labels(BaseModel):
    """Other fields, such as a correction's reviewer, are carried along. A line of `radspan stage` has no text."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, hide_input_in_errors=True)

    format_version: Version = 1  # what a line that states none is in
    id: str
    text: str | None = None
    templates: list[Template] | None = None
    clusters: list[list[Span]] | None = None
    particularizations: list[Span] = []
    lesions: list[Lesion] | None = None
    counts: dict[Class, tuple[NonNegativeInt, NonNegativeInt | None]] | None = None
    largest_malignant_mm: Size | None = None
    over_half: bool | None = None
    vascular_invasion: bool | None = None
    extrahepatic_spread: bool | None = None
    unsure: str | bool | None = None

    @property
    def mentions(self) -> list[tuple[int, int]]:
        return [mention for cluster in self.clusters or () for mention in cluster]

    @property
    def references(self) -> References:
        return References(self.clusters or [], self.particularizations)

    def given_fields(self) -> dict[str, Any]:
        return {"format_version": FORMAT_VERSION} | self.model_dump(mode="json", exclude_unset=True)

    @field_serializer("templates")
    def _name_fields(self, templates: list[Template] | None) -> list[dict[str, Any]] | None:
        if templates is None:
            return None
        return [t._asdict() | {"attributes": [a._asdict() for a in t.attributes]} for t in templates]

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        if len(set(self.mentions)) < len(self.mentions):
            raise ValueError("a mention is listed twice")
        if any(index >= len(self.clusters or ()) for pair in self.particularizations for index in pair):
            raise ValueError("a particularization names a cluster that is not there; clusters count from 0")
        attributes = [attribute for template in self.templates or () for attribute in template.attributes]
        spans = self.mentions + [t[:2] for t in self.templates or ()] + [(a.start, a.end) for a in attributes]
        for start, end in spans:
            has_word = self.text is None or (end <= len(self.text) and self.text[start:end].strip())
            if not (0 <= start < end and has_word):
                raise ValueError(f"offsets {start} to {end} hold no word of the text")
        return self

    @model_validator(mode="after")
    def _check_templates(self) -> Self:
        for template in self.templates or ():
            if template.kind not in KINDS:
                raise ValueError(f"a template's kind is one of {', '.join(KINDS)}")
            if template.kind == "measurement" and not (template.attributes and template.attributes[0].mm):
                raise ValueError("a template of the kind measurement starts with one")
            for attribute in template.attributes:
                if attribute.relation not in ENTITY_TYPES:
                    raise ValueError(f"a template's relations are {', '.join(ENTITY_TYPES)}")
                if attribute.relation.endswith("Measurement") and not attribute.mm:
                    raise ValueError("a template's measurement has no mm")
                if attribute.relation == "hasCount" and not re.fullmatch(COUNT, attribute.value):
                    raise ValueError("a template's count is written as 3, 3-4 or 3+")
        return self

    @model_validator(mode="after")
    def _add_up_lesions(self) -> Self:
        if self.lesions is not None:
            counts = {name: add_counts(row.count for row in self.lesions if row.class_ == name) for name in CLASSES}
            sizes = [row.size_mm for row in self.lesions if row.class_ == "malignant" and row.size_mm]
            if any(counts[name] != count for name, count in (self.counts or {}).items()):
                raise ValueError("counts is not the sum of the lesions; correct it or leave it out")
            self.counts = counts
            if "largest_malignant_mm" not in self.model_fields_set:
                self.largest_malignant_mm = max(sizes, default=None)
        elif self.counts is not None:
            self.counts = dict.fromkeys(CLASSES, (0, 0)) | self.counts
        return self
