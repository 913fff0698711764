"""Typos in long lexicon words, by edit distance (Yim et al., section 6)."""

from collections import defaultdict

from jellyfish import damerau_levenshtein_distance

SHORTEST = 6  # numerals and sides are shorter, so a correction never crosses one
REMEMBERED = 50_000


class Speller(dict[str, str]):
    """Maps a word to itself, or to the one lexicon word that is a single edit away."""

    def __init__(self) -> None:
        self._known: set[str] = set()
        self._targets: defaultdict[tuple[str, int], set[str]] = defaultdict(set)

    def learn(self, words: list[str], misspellable: bool) -> None:
        self.clear()
        self._known.update(words)
        for word in words if misspellable else ():
            if len(word) >= SHORTEST:
                self._targets[word[0], len(word)].add(word)

    def __missing__(self, word: str) -> str:
        if len(self) > REMEMBERED:
            self.clear()
        self[word] = spelled = word if len(word) < SHORTEST or word in self._known else self._correct(word)
        return spelled

    def _correct(self, word: str) -> str:
        # In a short word a changed letter is more often another word ("legion", "spleens") than a slip.
        close = [
            target
            for length in range(len(word) - 1, len(word) + 2)
            for target in self._targets.get((word[0], length), ())
            if damerau_levenshtein_distance(word, target) == 1
            and (len(word) > 8 or length != len(word) or sorted(word) == sorted(target))
            and not word.startswith(target)
        ]
        return min(close, key=len) if len(close) == 1 else word
