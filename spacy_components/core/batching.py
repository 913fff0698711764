"""How `nlp.pipe` runs a component."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.tokens import Doc
from spacy.util import minibatch, raise_error

LARGEST_BATCH = 32  # enough to keep a step's code in the processor's cache; more only feeds the garbage collector


class Batched:
    """Runs a component on a few Docs in a row, which is quicker than taking each Doc through every step in turn."""

    error_handler: Callable[..., Any] = staticmethod(raise_error)

    def __call__(self, doc: Doc) -> Doc:
        raise NotImplementedError

    def set_error_handler(self, error_handler: Callable[..., Any]) -> None:
        self.error_handler = error_handler

    def pipe(self, docs: Iterable[Doc], batch_size: int = LARGEST_BATCH) -> Iterator[Doc]:
        for batch in minibatch(docs, min(batch_size, LARGEST_BATCH)):
            done = []
            for doc in batch:
                try:
                    done.append(self(doc))
                except Exception as error:
                    self.error_handler(type(self).__name__, self, [doc], error)
            yield from done
