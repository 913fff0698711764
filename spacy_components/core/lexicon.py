"""Term files, and the longest-match pass that finds their phrases in a text."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate, chain, compress, count, pairwise, product
from operator import add
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from . import kinds as K
from .memo import Memo
from .spelling import Speller
from .words import split_pieces, split_words, words_in

Offsets = tuple[int, int]  # of characters in the text
Entries = Mapping[str, Mapping[str, list[str]]]  # kind -> value -> phrases

FOLDER = Path(__file__).parents[1] / "terms"
_NOUNS = K.LESION + K.VAGUE + K.SITE + K.DIAGNOSIS + K.ORGAN + K.STRUCTURE + K.PART + K.VEIN + K.LOBE
_MISSPELLABLE = K.LESION + K.DIAGNOSIS + K.ORGAN + K.SEGMENT + K.VEIN + K.PLACE + K.THROMBUS + K.UNIT
_PLAIN = re.compile("[a-z ]+")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")


class Terms(NamedTuple):
    """A text as a row of terms. A phrase of the lexicon is one term; so is every other word and mark."""

    text: str
    words: list[str]
    kinds: str
    values: list[str]
    starts: list[int]
    ends: list[int]

    def between(self, start: int, end: int) -> tuple[int, int]:
        """The range of terms that start between two character offsets."""
        return bisect_left(self.starts, start), bisect_left(self.starts, end)

    def offsets(self, first: int, stop: int) -> Offsets:
        return self.starts[first], self.ends[stop - 1]

    def at(self, index: int) -> Offsets:
        return self.starts[index], self.ends[index]

    def glued(self, index: int) -> bool:
        """Whether a term follows the one before it with no space."""
        return index > 0 and self.ends[index - 1] == self.starts[index]


def spell_out(phrase: str) -> Iterator[str]:
    """Every form of a phrase with choices: "tumo(u|)r" is "tumour" and "tumor"."""
    pieces = _CHOICE.split(phrase)
    options = [piece.split("|") if place % 2 else [piece] for place, piece in enumerate(pieces)]
    for form in map("".join, product(*options)):
        if "|" in form and len(pieces) > 1:  # choices within choices
            yield from spell_out(form)
        else:
            yield form


def plural(noun: str) -> str:
    if noun.endswith("sis"):
        return noun[:-2] + "es"
    if noun.endswith(("ss", "sh", "ch", "x")):
        return noun + "es"
    return noun[:-1] + "ies" if noun[-1] == "y" and noun[-2] not in "aeo" else noun + "s"


def is_plural(noun: str) -> bool:
    return noun.endswith(("s", "foci", "omata")) and not noun.endswith(("ss", "us", "is"))


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        """YAML would keep only the last of a repeated key, and lose the phrases under the first."""
        uses = Counter(str(key.value) for key, _ in node.value)
        if repeated := [key for key, _ in node.value if uses[str(key.value)] > 1]:
            raise yaml.YAMLError(
                f"'{repeated[-1].value}' is given twice (line {repeated[-1].start_mark.line + 1}); join the two."
            )
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    """Every scalar stays text, so that "no" and "5" are phrases like any other."""
    return yaml.load(path.read_bytes(), _Loader)


@cache
def read_terms(name: str) -> Any:
    """A term file of this package, by its name."""
    return read_yaml(FOLDER / f"{name}.yaml")


class Lexicon:
    """Phrases, each with a kind and a value. A later entry replaces an earlier one for the same phrase."""

    def __init__(self, files: Iterable[Entries] = ()) -> None:
        self._kinds: dict[str, str] = {}
        self._codes = Memo(self._kind_of)
        self._values: dict[str, str] = {}
        self._trie: dict[Any, Any] = {}  # keyed by the first two words, then word by word; None holds the phrase
        self._speller = Speller()
        for entries in files:
            self.add(entries)

    def add(self, entries: Entries) -> None:
        self._codes.clear()
        for kind, groups in entries.items():
            code, words = K.CODES[kind.upper()], set()
            for value, phrases in groups.items():
                for parts in self._forms(phrases, code):
                    self._add_phrase(parts, code, value)
                    words.update(parts)
            self._speller.learn(list(words), code in _MISSPELLABLE)

    def _forms(self, phrases: list[str], code: str) -> Iterator[list[str]]:
        """The words of each spelling of some phrases, and of a noun's plural."""
        for form in chain.from_iterable(map(spell_out, phrases)):
            if words := form.split() if _PLAIN.fullmatch(form) else split_words(form):
                yield words
                if code in _NOUNS and words[-1].isalpha() and len(words[-1]) > 2 and not is_plural(words[-1]):
                    many = [*words[:-1], plural(words[-1])]
                    if self._kinds.get(" ".join(many), code) == code:  # "findings" stays a header
                        yield many

    def _add_phrase(self, words: list[str], code: str, value: str) -> None:
        phrase = " ".join(words)
        self._kinds[phrase], self._values[phrase] = code, value
        if len(words) > 1:
            node = self._trie.setdefault((words[0], words[1]), {})
            for word in words[2:]:
                node = node.setdefault(word, {})
            node[None] = phrase

    def _kind_of(self, word: str) -> str:
        return self._kinds.get(word) or (K.NUMBER if word[-1].isdecimal() else K.WORD)

    def match(self, text: str, pieces: list[str] | None = None) -> Terms:
        """`pieces` are those of the text, if it is split already."""
        pieces = pieces or split_pieces(text)
        words, starts = words_in(pieces), list(accumulate(map(len, pieces[:-1])))
        ends = list(map(add, starts, map(len, words)))
        words = list(map(self._speller.__getitem__, words))
        for first, stop, phrase in reversed(self._longest_phrases(words)):
            words[first:stop] = (phrase,)
            del starts[first + 1 : stop], ends[first : stop - 1]
        kinds = "".join(map(self._codes.__getitem__, words))
        return Terms(text, words, kinds, list(map(self._values.get, words, words)), starts, ends)

    def _longest_phrases(self, words: list[str]) -> list[tuple[int, int, str]]:
        found, done, total = [], 0, len(words)
        for first in compress(count(), map(self._trie.__contains__, pairwise(words))):
            if first < done:
                continue
            node, stop, phrase = self._trie[words[first], words[first + 1]], first + 2, None
            while node:
                if None in node:
                    phrase, done = node[None], stop
                node = node.get(words[stop]) if stop < total else None
                stop += 1
            if phrase:
                found.append((first, done, phrase))
        return found
