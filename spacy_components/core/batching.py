"""How `nlp.pipe` runs a component."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from spacy.tokens import Doc
from spacy.util import raise_error

LARGEST_BATCH = 64  # enough to keep a step's code in the processor's cache
_OBJECTS_IN_A_BATCH = 40_000


@contextmanager
def _patient_collector() -> Iterator[None]:
    """Left to itself, the garbage collector scans a growing batch again and again: a tenth of the pipeline's time."""
    usual, *older = gc.get_threshold()
    if not 0 < usual < _OBJECTS_IN_A_BATCH:  # it is off, or a later step is waiting for this one
        yield
        return
    gc.set_threshold(_OBJECTS_IN_A_BATCH, *older)
    try:
        yield
    finally:
        gc.set_threshold(usual, *older)


class Batched:
    """Runs a component on a few Docs in a row, which is quicker than taking each Doc through every step in turn."""

    error_handler: Callable[..., Any] = staticmethod(raise_error)

    def __call__(self, doc: Doc) -> Doc:
        raise NotImplementedError

    def set_error_handler(self, error_handler: Callable[..., Any]) -> None:
        self.error_handler = error_handler

    def pipe(self, docs: Iterable[Doc], batch_size: int = LARGEST_BATCH) -> Iterator[Doc]:
        docs = iter(docs)
        while True:
            with _patient_collector():
                batch = list(islice(docs, min(batch_size, LARGEST_BATCH)))
                done = self._run(batch)
            if not batch:
                return
            yield from done

    def _run(self, batch: list[Doc]) -> list[Doc]:
        done = []
        for doc in batch:
            try:
                done.append(self(doc))
            except Exception as error:
                self.error_handler(type(self).__name__, self, [doc], error)
        return done
