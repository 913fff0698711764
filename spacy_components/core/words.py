"""Words and their offsets, read from the text itself so that every step works after any tokenizer."""

import re
from itertools import accumulate

# One character for one, so that offsets hold.
_PLAIN = str.maketrans("‐‑‒–−×✕✖’İ：，；（）．～\u200b\ufeff\xad", "-----xxx'i:,;().~   ")
_WORD = re.compile(
    r"""(?![ ])(
        [a-z]+[^\W\d_]* | [^\W\d_]+  # letters; the plain ones are quicker to test
      | \d+(?: \.\d+ | (?<=4)[ab]\b
             | ,\d\d?(?=\s*(?:[cm]m|centim|millim|[x*]\s*\d|(?:-|to|and|by|,\ )\s*\d+,\d)) )?  # a decimal comma
      | (?<![\w.)])\.\d+ | [-=]+> | \.+
      | (?<![^\s,.:)])- | (?<=[\dm])-(?=\s*\d) | (?<=\w)-(?=[ ][a-z?])  # other hyphens only join words
      | [^\w\s'"“”-]
    )""",
    re.VERBOSE,
)


def split_words(text: str) -> tuple[list[str], list[int], list[int]]:
    """The lower-case words, numbers and marks of a text, with where each starts and ends."""
    pieces = _WORD.split((text if text.isascii() else text.translate(_PLAIN)).lower())
    offsets = list(accumulate(map(len, pieces)))
    return pieces[1::2], offsets[:-1:2], offsets[1::2]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
