"""The RadLex concept matcher: greedy longest match on lemmas (Wang et al., AMIA 2022, section 2.2)."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from ..core import kinds as K
from ..core.matcher import match_terms
from ..core.ontology import read_table
from ..core.saving import SavedAsJson
from ..errors import InputError
from .lemmas import LemmaLexicon, lemmatized

CATEGORIES = ("anatomical entity", "clinical finding", "imaging observation")
OWN_TABLE = Path(__file__).with_name("concepts.tsv")


class ConceptMatcher(SavedAsJson):
    """Sets `doc.spans["concepts"]`. A span's `kb_id_` is its RadLex id, `id_` its name and `label_` its category."""

    def __init__(self) -> None:
        self.load_table(OWN_TABLE)

    def __call__(self, doc: Doc) -> Doc:
        terms = match_terms(doc, self.lexicon)
        spans = []
        for kind, concept, start, end in zip(terms.kinds, terms.values, terms.starts, terms.ends, strict=True):
            if kind == K.CONCEPT:
                name, category, _ = self.concepts[concept]
                spans.append(doc.char_span(start, end, category, concept, alignment_mode="expand", span_id=name))
        doc.spans["concepts"] = [span for span in spans if span]
        return doc

    def load_table(self, path: str | Path) -> None:
        """Use the paper's three categories of this RadLex table from now on. They are saved with the pipeline."""
        terms = [term for term in read_table(path) if term.category in CATEGORIES and term.id and term.label]
        if not terms:
            raise InputError(f"{path}: no term has one of the categories {', '.join(CATEGORIES)}")
        self.set_state({"concepts": {term.id: (term.label, term.category, term.synonyms) for term in terms}})

    def get_state(self) -> dict[str, Any]:
        return {"concepts": self.concepts}

    def set_state(self, state: dict[str, Any]) -> None:
        self.concepts: dict[str, tuple[str, str, list[str]]] = state["concepts"]
        phrases = defaultdict(list)
        for phrase, concept in self._meanings().items():
            if len(phrase) > 2 and phrase not in STOP_WORDS:  # acronyms such as CM and CAN
                phrases[concept].append(phrase)
        self.lexicon = LemmaLexicon(phrases)

    def _meanings(self) -> dict[str, str]:
        """A name outranks a synonym, a singular name its plural, and a synonym of several concepts means none."""
        sharing = defaultdict(set)
        for concept, (_, _, synonyms) in self.concepts.items():
            for synonym in synonyms:
                sharing[lemmatized(synonym)].add(concept)
        longest_first = sorted(self.concepts.items(), key=lambda entry: -len(entry[1][0]))
        names = {lemmatized(name): concept for concept, (name, _, _) in longest_first}
        return {phrase: concepts.pop() for phrase, concepts in sharing.items() if len(concepts) == 1} | names
