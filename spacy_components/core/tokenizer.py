"""A tokenizer for reports: one regular expression, so it is quick and linear on any text. No step depends on it."""

import re

from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from ..limits import within_limit
from .store import Slot

_TOKEN = re.compile(r"([^\W\d_]+|\d+(?:\.\d+)?|\s+|.)( ?)")

TEXT = Slot("text", lambda doc: doc.text)  # spaCy joins the tokens anew on each `doc.text`


class ReportTokenizer(DummyTokenizer):
    """Words, numbers and single marks: "22mm" is two tokens and "S5/8" is four."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        pieces = _TOKEN.split(within_limit(text))
        doc = Doc(self.vocab, pieces[1::3], list(map(bool, pieces[2::3])))
        TEXT.set(doc, text)
        return doc
