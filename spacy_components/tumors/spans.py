"""Lesions and their evidence as a span group, for displaCy."""

from bisect import bisect_left, bisect_right

from spacy.attrs import IDX
from spacy.tokens import Doc, Span

from ..core.batching import Batched
from ..core.lexicon import Offsets
from .lesions.characteristics import LESIONS, SUMMARY
from .templates.finder import TEMPLATES
from .templates.types import ENTITY_TYPES


class SpanMarker(Batched):
    """A mention is labelled "TumorReference", with its lesion's number as `id`; its entities get their types."""

    def __init__(self, spans_key: str) -> None:
        self.spans_key = spans_key

    def __call__(self, doc: Doc) -> Doc:
        ids = {mention: str(n) for n, lesion in enumerate(LESIONS.get(doc), 1) for mention in lesion.mentions}
        starts, spans = doc.to_array(IDX).tolist(), []
        for (start, end), label in sorted(_labels(doc).items()):
            first, stop = bisect_right(starts, start) - 1, bisect_left(starts, end)
            spans.append(Span(doc, first, stop, label, span_id=ids.get((start, end), 0)))
        doc.spans[self.spans_key] = spans
        return doc


def _labels(doc: Doc) -> dict[Offsets, str]:
    evidence = SUMMARY.get(doc).evidence
    labels = {
        offsets: field
        for field in evidence
        if field not in ("over_half", "earlier_treatment")
        for offsets in evidence[field]
    }
    for template in TEMPLATES.get(doc):
        if template.kind == "tumor":
            for attribute in template.evidence:
                labels[attribute.start, attribute.end] = ENTITY_TYPES[attribute.relation]
            labels[template.start, template.end] = "TumorReference"
    return labels
