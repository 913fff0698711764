"""Words and their offsets, read from the text itself so that every step works after any tokenizer.

One pass cuts a text into *pieces*: a word, number or mark, with the gap that follows it. Pieces recur, so all else
about one is looked up.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from .memo import Memo

# One character for one, so that offsets hold.
_PLAIN = str.maketrans("‐‑‒–−×✕✖’İ：，；（）．～\u200b\ufeff\xad", "-----xxx'i:,;().~   ")
_IS_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]").search
_BLANK = r"""[\s'"“”_]"""
# Any other hyphen only joins two words.
_DASH = r"(?<![-=])[-=]++> | (?<![^\s,.:)])- | (?<=[\dmM])-(?=\s*\d) | (?<=\w)-(?=[ ][a-zA-Z?])"
_GAP = rf"{_BLANK}*+ (?:(?=-) (?!{_DASH}) - {_BLANK}*+)*+"
_NUMBER = r"""(?i: \d+ (?: \.\d+ | (?<=4)[ab]\b
    | ,\d\d?(?=\s*(?:[cm]m|centim|millim|[x*]\s*\d|(?:-|to|and|by|,\ )\s*\d+,\d)) )? )  # a decimal comma
    | (?<![\w.)])\.\d+"""
_LEADING_GAP = re.compile(_GAP, re.VERBOSE)
_PIECE = re.compile(
    rf"""[a-zA-Z]++ [ ]?+ (?=[a-zA-Z0-9.,:]) | [,:;.] [ \n]++ (?=[a-zA-Z0-9])  # these two only save time
    | (?: [a-zA-Z]++[^\W\d_]*+ | [^\W\d_]++ | {_NUMBER} | \.++ | {_DASH} | . ) {_GAP}""",
    re.VERBOSE,
)
_WORD = re.compile(rf"[-=]+> | . (?:(?!{_BLANK})[^-])*", re.VERBOSE)


def split_pieces(text: str) -> list[str]:
    """Pieces that add up to the text. The first is the gap before any word, which is often empty."""
    plain = text.translate(_PLAIN) if not text.isascii() and _IS_NOT_PLAIN(text) else text
    lead = _LEADING_GAP.match(plain)
    assert lead
    pieces = [lead[0], *_PIECE.findall(plain, lead.end())]
    if plain is text:
        return pieces
    return [text[start:end] for start, end in pairwise(accumulate(map(len, pieces), initial=0))]


def _word_in(piece: str) -> str:
    word = _WORD.match(piece if piece.isascii() else piece.translate(_PLAIN))
    assert word
    return word[0].lower()


_WORDS = Memo(_word_in)


def words_in(pieces: list[str]) -> list[str]:
    """The lower-case word of each piece but the first."""
    return list(map(_WORDS.__getitem__, pieces[1:]))


def split_words(text: str) -> list[str]:
    return words_in(split_pieces(text))


def preceding(items: Sequence[str], index: int) -> str:
    """The word, kind or value before an index. `items[index - 1]` would wrap round from the first to the last."""
    return items[index - 1] if index > 0 else ""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
