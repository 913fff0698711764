"""The first step: match the lexicon once, for all later steps to read."""

from functools import cache
from typing import Any

from spacy.tokens import Doc

from ..errors import InputError
from . import LIVER_FILES
from . import kinds as K
from .batching import Batched
from .lexicon import Entries, Lexicon, Terms, read_terms
from .saving import SavedAsJson
from .store import Slot
from .tokenizer import PIECES, TEXT


@cache
def shipped_lexicon(files: tuple[str, ...] = LIVER_FILES) -> Lexicon:
    return Lexicon(map(read_terms, files))


def match_terms(doc: Doc, lexicon: Lexicon | None = None) -> Terms:
    return (lexicon or shipped_lexicon()).match(TEXT.get(doc), PIECES.take(doc))


TERMS = Slot("terms", match_terms)


class TermMatcher(Batched, SavedAsJson):
    """Matches the shipped term files and a site's own terms, which are saved with the pipeline."""

    def __init__(self, files: list[str]) -> None:
        self.files = tuple(files)
        self.set_state({"added": []})

    def __call__(self, doc: Doc) -> Doc:
        TERMS.set(doc, match_terms(doc, self.lexicon))
        return doc

    def add_terms(self, entries: Entries) -> None:
        """Add phrases, given as in a term file: kind, then value, then a list of phrases."""
        self._check(entries)
        self.set_state({"added": [*self.added, entries]})

    def _check(self, entries: Any) -> None:
        if not isinstance(entries, dict):
            raise InputError("Terms must be given as kind, then value, then a list of phrases.")
        for kind, groups in entries.items():
            code = K.CODES.get(str(kind).upper())
            if code is None or code == K.MEASURE:
                raise InputError(
                    f"'{kind}' is no kind of term. Kinds: {', '.join(sorted(set(K.NAMES.values()) - {'measure'}))}."
                )
            if not isinstance(groups, dict) or not all(map(_is_phrase_list, groups.values())):
                raise InputError(f"Under '{kind}', give each value a list of phrases.")
            known = {value for name in self.files for value in read_terms(name).get(kind.lower(), ())}
            is_open = code in K.ORGAN + K.PLACE + K.FINDING + K.CONCEPT + K.TRAIT + K.WORD
            if known and not is_open and (unknown := set(groups) - known):
                raise InputError(f"'{min(unknown)}' is no value of '{kind}'. Values: {', '.join(sorted(known))}.")

    def get_state(self) -> dict[str, Any]:
        return {"added": self.added}

    def set_state(self, state: dict[str, Any]) -> None:
        self.added: list[Entries] = state["added"]
        shipped = map(read_terms, self.files)
        self.lexicon = Lexicon([*shipped, *self.added]) if self.added else shipped_lexicon(self.files)


def _is_phrase_list(phrases: Any) -> bool:
    return isinstance(phrases, list) and all(isinstance(phrase, str) for phrase in phrases)
