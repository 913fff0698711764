"""A tokenizer for reports, which shares its one pass over the text with the lexicon. No step depends on it."""

import re
from functools import reduce
from operator import attrgetter, iadd
from typing import Any

from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from ..limits import within_limit
from .memo import Memo
from .store import Slot
from .words import split_pieces

_TOKEN = re.compile(r"([^\W\d_]+|\d+(?:\.\d+)?|\s+|.)( ?)")

TEXT: Slot[str] = Slot("text", attrgetter("text"))  # spaCy joins the tokens anew on each `doc.text`


def _pieces_of(doc: Doc) -> list[str]:
    return split_pieces(within_limit(TEXT.get(doc)))


PIECES = Slot("pieces", _pieces_of)


class ReportTokenizer(DummyTokenizer):
    """Words, numbers and single marks: "22mm" is two tokens and "S5/8" is four."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab, self._tokens = vocab, Memo(self._tokens_in)

    def _tokens_in(self, piece: str) -> tuple[Any, ...]:
        """Each token's id, then whether a space follows it. spaCy makes a Doc faster from ids than from words."""
        tokens: list[Any] = []
        for word, space in _TOKEN.findall(piece):
            tokens += self.vocab.strings.add(word), space == " "
        return tuple(tokens)

    def __call__(self, text: str) -> Doc:
        pieces = split_pieces(within_limit(text))
        # An id that is made in a memory zone does not outlive it.
        tokens_in = Memo(self._tokens_in) if self.vocab.in_memory_zone else self._tokens  # type: ignore[attr-defined]
        tokens: list[Any] = reduce(iadd, map(tokens_in.__getitem__, pieces), [])
        doc = Doc(self.vocab, tokens[::2], tokens[1::2])
        TEXT.set(doc, text)
        PIECES.set(doc, pieces)
        return doc
