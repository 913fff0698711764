"""Typos in long lexicon words, by edit distance (Yim et al., section 6)."""

from collections import defaultdict

from jellyfish import damerau_levenshtein_distance

from .memo import Memo

SHORTEST = 6  # numerals and sides are shorter, so a correction never crosses one
_SHORT_NOUNS = ("vein", "veins", "liver", "tumor")  # too short for any slip but two letters swapped


def _keys(word: str) -> tuple[str, str]:
    """A single edit after the first letter of a long word leaves its beginning or its ending as it was."""
    return word[:3], f"{word[0]}-{word[-2:]}"


class Speller(Memo[str, str]):
    """Maps a word to itself, or to the one lexicon word that is a single edit away."""

    def __init__(self) -> None:
        super().__init__(self._correct)
        self._swaps: dict[str, str] = {}
        self._known: set[str] = set()
        self._targets: defaultdict[str, set[str]] = defaultdict(set)

    def learn(self, words: list[str], misspellable: bool) -> None:
        self.clear()
        self._known.update(words)
        for word in words if misspellable else ():
            if len(word) >= SHORTEST:
                for key in _keys(word):
                    self._targets[key].add(word)
            elif word in _SHORT_NOUNS:
                self._swaps |= {word[:i] + word[i + 1] + word[i] + word[i + 2 :]: word for i in range(1, len(word) - 1)}

    def _correct(self, word: str) -> str:
        if word in self._known:
            return word
        if len(word) < SHORTEST:
            return self._swaps.get(word, word)
        # In a short word a changed letter is more often another word ("legion", "spleens") than a slip.
        close = [
            target
            for target in {target for key in _keys(word) for target in self._targets.get(key, ())}
            if abs(len(word) - len(target)) < 2
            and damerau_levenshtein_distance(word, target) == 1
            and (len(word) > 7 or len(target) != len(word) or sorted(word) == sorted(target))
            and not word.startswith(target)
        ]
        return close[0] if len(close) == 1 else word
