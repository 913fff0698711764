"""Matching on lemmas. Ontology terms are noun phrases, so the lemma that matters is the singular."""

import re
from functools import lru_cache

from ..core.lexicon import Lexicon
from ..core.spelling import Speller
from ..core.words import split_words

# The first ending that fits decides.
ENDINGS = [
    (r"(ss|us|is|pancreas|diabetes)$", r"\1"),
    (r"(?<=..)ies$", "y"),
    (r"(thora)ces$", r"\1x"),
    (r"(ap|cort)ices$", r"\1ex"),
    (r"(metasta|ecta|ly|the|[^aeiou][^aeiou]o|[nl]o)ses$", r"\1sis"),
    (r"(ss|sh|[^a]ch|x|[^ao]us)es$", r"\1"),
    (r"(?<=..)ae$", "a"),
    (r"omata$", "oma"),
    (r"^(bronch|embol|thromb|sulc|foc|alveol|calcul|humer)i$", r"\1us"),
    (r"^(hil|sept|atri|diverticul)a$", r"\1um"),
    (r"(?<=...)s$", ""),
]


@lru_cache(maxsize=2**15)
def lemma(word: str) -> str:
    if word.endswith(("s", "a", "e", "i")):
        for ending, singular in ENDINGS:
            if re.search(ending, word):
                return re.sub(ending, singular, word)
    return word


def lemmatized(phrase: str) -> str:
    return " ".join(map(lemma, split_words(phrase)))


class Lemmatizer(Speller):
    def __missing__(self, word: str) -> str:
        return lemma(word)


class LemmaLexicon(Lexicon):
    """Takes each word of a text to its lemma instead of correcting it. Its phrases must be `lemmatized`."""

    def __init__(self, phrases: dict[str, list[str]]) -> None:
        super().__init__([{"concept": phrases}])
        self._speller = Lemmatizer()
