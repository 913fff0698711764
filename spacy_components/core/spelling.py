"""Typos in long lexicon words, by edit distance (Yim et al., section 6)."""

from collections import defaultdict

from jellyfish import damerau_levenshtein_distance

from .memo import Memo

SHORTEST = 6  # numerals and sides are shorter, so a correction never crosses one


def _keys(word: str) -> tuple[str, str]:
    """A single edit after the first letter of a long word leaves its beginning or its ending as it was."""
    return word[:3], f"{word[0]}-{word[-2:]}"


class Speller(Memo[str, str]):
    """Maps a word to itself, or to the one lexicon word that is a single edit away."""

    def __init__(self) -> None:
        super().__init__(self._correct)
        self._known: set[str] = set()
        self._targets: defaultdict[str, set[str]] = defaultdict(set)

    def learn(self, words: list[str], misspellable: bool) -> None:
        self.clear()
        self._known.update(words)
        for word in words if misspellable else ():
            if len(word) >= SHORTEST:
                for key in _keys(word):
                    self._targets[key].add(word)

    def _correct(self, word: str) -> str:
        if len(word) < SHORTEST or word in self._known:
            return word
        # In a short word a changed letter is more often another word ("legion", "spleens") than a slip.
        close = [
            target
            for target in {target for key in _keys(word) for target in self._targets.get(key, ())}
            if abs(len(word) - len(target)) < 2
            and damerau_levenshtein_distance(word, target) == 1
            and (len(word) > 8 or len(target) != len(word) or sorted(word) == sorted(target))
            and not word.startswith(target)
        ]
        return close[0] if len(close) == 1 else word
