"""Scoring a pipeline, or a second set of labels, against labelled reports: whole, and section by section."""

from collections.abc import Collection, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from radspan.errors import InputError
from radspan.liver.labels import Labels
from radspan.liver.records import Record, stage_record
from radspan.liver.running import FINDER, is_in_section, run_on, run_until
from radspan.liver.training import fingerprint
from radspan.metrics.liver import headline, score_liver
from spacy_components.sections import SECTIONS

SCORED_SECTIONS = ("findings", "impression")
# What one section's lesions decide. Invasion and spread are always read from the whole report.
_OF_LESIONS = ("lesions", "counts", "largest_malignant_mm", "over_half")

Pair = tuple[Record, Record]


def evaluate(nlp: Language, reports: Sequence[Labels], given: Collection[str] = (), by_section: bool = False) -> Record:
    """Only reports that have the `given` layers are scored."""
    for layer, field in (("templates", "templates"), ("references", "clusters")):
        if layer in given and not (reports := [labels for labels in reports if getattr(labels, field) is not None]):
            raise InputError(f"no report has labelled {layer}")
    trained_on = set(nlp.meta.get("training_reports", ()))
    scores = _scores([predict(nlp, labels, given) for labels in reports])
    if trained_on:
        scores["trained_on"] = sum(fingerprint(labels) in trained_on for labels in reports)
    if by_section:
        found = {name: [predict_section(nlp, r, given, name) for r in reports] for name in SCORED_SECTIONS}
        scores["sections"] = {name: score_liver(list(filter(None, pairs))) for name, pairs in found.items()}
    return scores


def predict(nlp: Language, labels: Labels, given: Collection[str] = ()) -> Pair:
    return labels.model_dump(), stage_record(run_on(nlp, labels, given))


def predict_section(nlp: Language, labels: Labels, given: Collection[str], section: str) -> Pair | None:
    """References among the section's own mentions; the rest against the whole report's labels, as in Table 12."""
    doc = run_on(nlp, labels, given, section)
    if all(each.name != section for each in SECTIONS.get(doc)):
        return None
    gold, got = labels.model_dump(), stage_record(doc)
    wanted = {name: gold[name] for name in (*_OF_LESIONS, "unsure")} | _references_in(doc, gold, section)
    given_here = {name: got[name] for name in _OF_LESIONS} | _references_in(doc, got, section)
    return wanted | {"vascular_invasion": None, "extrahepatic_spread": None}, given_here


def agreement(nlp: Language, reports: Sequence[Labels], others: Sequence[Labels], by_section: bool = False) -> Record:
    """`others` must hold every report. They are labels too, or lines of `radspan stage`, which have no text."""
    partners = {(other.id, other.text): other for other in others}
    pairs = []
    for labels in reports:
        other = partners.get((labels.id, labels.text)) or partners.get((labels.id, None))
        if other is None or getattr(other, "error", None):
            raise InputError(f"has no result for report {labels.id} with the same text")
        pairs.append((labels.model_dump(), other.model_dump()))
    scores = _scores(pairs)
    if by_section:
        docs = [run_until(nlp, labels.text or "", FINDER) for labels in reports]
        scores["sections"] = {
            name: score_liver(
                [
                    (_references_in(doc, gold, name), _references_in(doc, got, name))
                    for doc, (gold, got) in zip(docs, pairs, strict=True)
                    if any(each.name == name for each in SECTIONS.get(doc))
                ]
            )
            for name in SCORED_SECTIONS
        }
    return scores


def _scores(pairs: Sequence[Pair]) -> Record:
    scores = score_liver(pairs)
    if not (figures := headline(scores)):
        raise InputError("there is nothing to score: both sides need clusters, lesions or counts")
    return {"headline": figures} | scores


def _references_in(doc: Doc, record: Record, section: str) -> dict[str, Any]:
    """Clusters that are left empty keep their place, so the particularizations still hold."""
    if record["clusters"] is None:
        return {}
    clusters = [[span for span in cluster if is_in_section(doc, span[0], section)] for cluster in record["clusters"]]
    return {"clusters": clusters, "particularizations": record["particularizations"]}
