"""Training the two learned steps: which phrases are lesion mentions, and how mentions refer to each other."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language

import radspan
from radspan.errors import InputError
from radspan.liver.labels import Labels
from radspan.liver.running import FINDER, RESOLVER, run_on, run_until
from spacy_components.core.saving import shipped_state

FEWEST_LINKS = 20
FEWEST_REPORTS = 5  # that must have a word before it is saved
WEIGHT_FILES = {FINDER: "mentions.json", RESOLVER: "references.json"}


def train(nlp: Language, reports: Sequence[Labels]) -> None:
    """Replace the weights of both steps."""
    train_finder(nlp, reports)
    train_resolver(nlp, reports)
    _forget_rare_words(nlp, reports)
    nlp.meta["training_reports"] = sorted(set(map(fingerprint, reports)))


def train_finder(nlp: Language, reports: Sequence[Labels]) -> None:
    if unlabelled := next((labels for labels in reports if labels.clusters is None), None):
        raise InputError(f"report {unlabelled.id} has no clusters, which training needs")
    links = sum(len(r.mentions) - len(r.references.clusters) + len(r.particularizations) for r in reports)
    if links < FEWEST_LINKS:
        raise InputError(f"the labels have {links} links between mentions, and training needs {FEWEST_LINKS}")
    finder: Any = nlp.get_pipe(FINDER)
    finder.fit((run_until(nlp, labels.text or "", FINDER), labels.mentions) for labels in reports)


def train_resolver(nlp: Language, reports: Sequence[Labels], features: Sequence[str] | None = None) -> None:
    """On a report's labelled templates if it has them, and otherwise on the pipeline's."""
    resolver: Any = nlp.get_pipe(RESOLVER)
    resolver.features = list(features or resolver.get_state()["features"])
    resolver.fit((run_on(nlp, labels, ("templates", "references")), labels.references) for labels in reports)


def _forget_rare_words(nlp: Language, reports: Sequence[Labels]) -> None:
    """Features are named after words, and a word that few reports have may be a patient's name or number."""
    seen = Counter(word for text in {labels.text or "" for labels in reports} for word in _words(text))
    public = _words(" ".join(str(shipped_state(Path(file).stem)) for file in WEIGHT_FILES.values()))
    rare = {word for word, count in seen.items() if count < FEWEST_REPORTS} - public

    def without_rare(weights: dict[str, Any]) -> dict[str, Any]:
        kept = {name: value for name, value in weights.items() if rare.isdisjoint(_words(name))}
        return {name: without_rare(value) if isinstance(value, dict) else value for name, value in kept.items()}

    for name in WEIGHT_FILES:
        step: Any = nlp.get_pipe(name)
        step.set_state(without_rare(step.get_state()))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+", text.lower()))


def fingerprint(labels: Labels) -> str:
    """Lets evaluation tell a report that was trained on."""
    return hashlib.sha256(" ".join((labels.text or "").split()).encode()).hexdigest()[:10]


def save_pipeline(nlp: Language, folder: Path) -> None:
    """With what `spacy package` needs to make a wheel of it."""
    nlp.meta |= {
        "description": "Liver lesions and stages from radiology reports. For research only.",
        "requirements": [f"radspan>={radspan.__version__}"],
    }
    nlp.to_disk(folder)


def save_weights(nlp: Language, folder: Path) -> None:
    for name, file in WEIGHT_FILES.items():
        nlp.get_pipe(name).to_disk(folder / file)  # type: ignore[attr-defined]
