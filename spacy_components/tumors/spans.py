"""Lesions and their evidence as a span group, for displaCy."""

from bisect import bisect_left, bisect_right

from spacy.attrs import IDX
from spacy.tokens import Doc, Span

from .lesions.characteristics import LESIONS, SUMMARY
from .templates.finder import TEMPLATES
from .templates.types import ENTITY_TYPES


class SpanMarker:
    """A mention is labelled "TumorReference", with its lesion's number as `id`; its entities get their types."""

    def __init__(self, spans_key: str) -> None:
        self.spans_key = spans_key

    def __call__(self, doc: Doc) -> Doc:
        numbers = {
            mention: str(number) for number, lesion in enumerate(LESIONS.get(doc), 1) for mention in lesion.mentions
        }
        labels = {
            offsets: field
            for field, found in SUMMARY.get(doc).evidence.items()
            if field != "over_half"
            for offsets in found
        }
        for template in TEMPLATES.get(doc):
            if template.kind == "tumor":
                labels |= {a[1:3]: ENTITY_TYPES[a.relation] for a in template.attributes if a.is_evidence}
                labels[template[:2]] = "TumorReference"
        starts = doc.to_array(IDX).tolist() if labels else []
        doc.spans[self.spans_key] = [
            Span(
                doc,
                bisect_right(starts, start) - 1,
                bisect_left(starts, end),
                label,
                span_id=numbers.get((start, end), ""),
            )
            for (start, end), label in sorted(labels.items())
        ]
        return doc
