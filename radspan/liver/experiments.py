"""Tables 9 to 12 of Yim et al., by cross-validation."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from spacy.language import Language
from tqdm import tqdm

from radspan.errors import InputError
from radspan.liver.evaluation import SCORED_SECTIONS, Pair, predict, predict_section
from radspan.liver.labels import Labels
from radspan.liver.running import FINDER, RESOLVER, run_until
from radspan.liver.training import fingerprint, train_finder, train_resolver
from radspan.metrics.liver import score_liver
from spacy_components.sections import SECTIONS

NGRAMS, ALL, OURS = "n-grams", "all features", "our features"
PAPER_FEATURES = {NGRAMS: ["ngrams"], ALL: ["tables", "similarity", "ngrams"]}
RESOLVERS = ((NGRAMS, "greedy"), (ALL, "greedy"), (ALL, "consistent"), (OURS, "consistent"))
BOTH = "both"  # whole reports, among those that have findings and an impression


class Condition(NamedTuple):
    """`references` is "none", "gold", or the decoder that finds them."""

    templates: str
    references: str
    features: str = OURS
    section: str | None = None

    @property
    def given(self) -> list[str]:
        return [layer for layer in ("templates", "references") if getattr(self, layer) == "gold"]


def conditions() -> Iterator[Condition]:
    yield Condition("gold", "gold")
    for templates in ("gold", "system"):
        yield Condition(templates, "none")
        yield from (Condition(templates, decoder, features) for features, decoder in RESOLVERS)
    for templates, references in (("gold", "gold"), ("gold", "consistent"), ("system", "consistent")):
        yield from (Condition(templates, references, OURS, section) for section in (*SCORED_SECTIONS, BOTH))


def cross_validate(nlp: Language, reports: Sequence[Labels], folds: int, seed: int) -> dict[str, Any]:
    """Each report is scored once, by weights that were trained without it. This changes the weights of `nlp`."""
    resolver: Any = nlp.get_pipe(RESOLVER)
    feature_sets = PAPER_FEATURES | {OURS: resolver.get_state()["features"]}
    pairs: dict[Condition, list[Pair]] = defaultdict(list)
    for training, test in tqdm(split(reports, folds, seed), total=folds, unit="fold", disable=None):
        train_finder(nlp, training)
        sectioned = [labels for labels in test if _has_both_sections(nlp, labels)]
        for name, decoder in RESOLVERS:
            resolver.decoder = decoder  # each decoder is trained in its own way
            train_resolver(nlp, training, feature_sets[name])
            for condition in conditions():
                if condition.features == name and condition.references in (decoder, "none", "gold"):
                    resolver.decoder = "none" if condition.references == "gold" else condition.references
                    pairs[condition] += _predict(nlp, sectioned if condition.section else test, condition)
    runs = [{"condition": each._asdict()} | score_liver(pairs[each]) for each in conditions() if pairs[each]]
    return {"reports": len(reports), "folds": folds, "seed": seed, "features": feature_sets, "runs": runs}


def split(reports: Sequence[Labels], folds: int, seed: int) -> Iterator[tuple[list[Labels], list[Labels]]]:
    """Copies of one text stay in one fold."""
    texts = sorted(set(map(fingerprint, reports)))
    if len(texts) < folds:
        raise InputError(f"{folds} folds need at least as many reports, and there are {len(texts)}")
    random.Random(seed).shuffle(texts)
    for fold in range(folds):
        held = set(texts[fold::folds])
        yield [r for r in reports if fingerprint(r) not in held], [r for r in reports if fingerprint(r) in held]


def _predict(nlp: Language, reports: Sequence[Labels], condition: Condition) -> list[Pair]:
    usable = [labels for labels in reports if condition.templates == "system" or labels.templates is not None]
    if condition.section in SCORED_SECTIONS:
        return list(filter(None, (predict_section(nlp, r, condition.given, str(condition.section)) for r in usable)))
    return [predict(nlp, labels, condition.given) for labels in usable]


def _has_both_sections(nlp: Language, labels: Labels) -> bool:
    return {each.name for each in SECTIONS.get(run_until(nlp, labels.text or "", FINDER))} >= set(SCORED_SECTIONS)
