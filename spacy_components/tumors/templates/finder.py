"""The templates step."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc

from ...core import linear
from ...core.saving import SavedAsJson, shipped_state
from ...core.store import Slot
from ...errors import LimitError
from .attachment import Attacher
from .mentions import candidates
from .passages import liver_passages
from .types import Template

MOST_MENTIONS = 200
LONGEST_SENTENCE = 1000


def find_templates(doc: Doc, weights: linear.Weights | None = None) -> list[Template]:
    weights = weights or shipped_state("mentions")["weights"]
    passages, mentions = list(liver_passages(doc)), 0
    for phrase, _, features in candidates(passages):
        if linear.score(weights, features) > 0:
            phrase.role, mentions = "tumor", mentions + 1
            if mentions > MOST_MENTIONS:
                raise LimitError(f"The report mentions liver lesions more than {MOST_MENTIONS} times, which is the limit.")
    attacher = Attacher()
    for passage in passages:
        attacher.read(passage)
    return attacher.templates()


TEMPLATES = Slot("templates", find_templates, list[Template])


class TemplateFinder(SavedAsJson):
    def __init__(self) -> None:
        TEMPLATES.expose()
        self.weights: linear.Weights | None = None  # the shipped ones, until trained or loaded

    def __call__(self, doc: Doc) -> Doc:
        TEMPLATES.set(doc, find_templates(doc, self.weights))
        return doc

    def fit(self, examples: Iterable[tuple[Doc, list[tuple[int, int]]]], cost: float = 0.03) -> None:
        """Learn from documents, each with the offsets of all its lesion mentions."""
        preferences = []
        for doc, mentions in examples:
            for phrase, passage, features in candidates(list(liver_passages(doc))):
                start, end = passage.parse.terms.offsets(phrase.head, phrase.head + 1)
                if is_mention := any(start < stop and first < end for first, stop in mentions):
                    phrase.role = "tumor"
                preferences.append((features, []) if is_mention else ([], features))
        self.weights = linear.fit(preferences, cost)

    def get_state(self) -> dict[str, Any]:
        return {"weights": self.weights} if self.weights else shipped_state("mentions")

    def set_state(self, state: dict[str, Any]) -> None:
        self.weights = state["weights"]
