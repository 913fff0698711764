"""The templates step."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from spacy.tokens import Doc

from ...core import linear
from ...core.batching import Batched
from ...core.saving import SavedAsJson, shipped_state
from ...core.store import Slot
from ...errors import LimitError
from ...limits import MOST_MENTIONS
from .attachment import Attacher
from .mentions.candidates import candidates
from .passages import liver_passages
from .types import Template

THRESHOLD = -0.15  # a missed lesion costs more than a needless mention


@cache
def _shipped_classifier() -> linear.Scorer:
    return linear.Scorer(shipped_state("mentions")["weights"])


def find_templates(doc: Doc, classifier: linear.Scorer | None = None) -> list[Template]:
    classifier = _shipped_classifier() if classifier is None else classifier
    passages = list(liver_passages(doc))
    for phrase, _, features in candidates(passages):
        if classifier.score(features) > THRESHOLD:
            phrase.role = "tumor"
    if sum(phrase.role == "tumor" for passage in passages for phrase in passage.parse.phrases) > MOST_MENTIONS:
        raise LimitError(f"The report mentions liver lesions more than {MOST_MENTIONS} times, which is the limit.")
    attacher = Attacher()
    for passage in passages:
        attacher.read(passage)
    return attacher.templates()


TEMPLATES = Slot("templates", find_templates, list[Template])


class TemplateFinder(Batched, SavedAsJson):
    def __init__(self) -> None:
        TEMPLATES.expose()
        self.classifier: linear.Scorer | None = None  # the shipped one, until trained or loaded

    def __call__(self, doc: Doc) -> Doc:
        TEMPLATES.set(doc, find_templates(doc, self.classifier))
        return doc

    def fit(self, examples: Iterable[tuple[Doc, list[tuple[int, int]]]], cost: float = 0.1) -> None:
        """Learn from documents, each with the offsets of all its lesion mentions."""
        preferences = []
        for doc, mentions in examples:
            for phrase, passage, features in candidates(list(liver_passages(doc))):
                start, end = passage.parse.terms.at(phrase.head)
                if is_mention := any(start < stop and first < end for first, stop in mentions):
                    phrase.role = "tumor"
                names = list(map(linear.name_of, features))
                preferences.append((names, []) if is_mention else ([], names))
        self.classifier = linear.Scorer(linear.fit(preferences, cost))

    def get_state(self) -> dict[str, Any]:
        return shipped_state("mentions") if self.classifier is None else {"weights": self.classifier.weights}

    def set_state(self, state: dict[str, Any]) -> None:
        self.classifier = linear.Scorer(state["weights"])
