"""A tokenizer for reports: one regular expression, so it is quick and linear on any text. No step depends on it."""

import re
from typing import Any

from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from ..limits import within_limit
from .store import Slot

_TOKEN = re.compile(r"([a-zA-Z]+[^\W\d_]*|[^\W\d_]+|\d+(?:\.\d+)?|\s+|.)( ?)")

TEXT = Slot("text", lambda doc: doc.text)  # spaCy joins the tokens anew on each `doc.text`


class _Orths(dict[str, int | str]):
    """Each word's id in a vocabulary. spaCy makes a Doc five times faster from ids than from words."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __missing__(self, word: str) -> int | str:
        if self.vocab.in_memory_zone:  # type: ignore[attr-defined]
            return word  # its id would not outlive the zone
        orth = self[word] = self.vocab[word].orth
        return orth


class ReportTokenizer(DummyTokenizer):
    """Words, numbers and single marks: "22mm" is two tokens and "S5/8" is four."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab, self._orths = vocab, _Orths(vocab)

    def __call__(self, text: str) -> Doc:
        pieces = _TOKEN.split(within_limit(text))
        orths: list[Any] = list(map(self._orths.__getitem__, pieces[1::3]))
        doc = Doc(self.vocab, orths, list(map(bool, pieces[2::3])))
        TEXT.set(doc, text)
        return doc
