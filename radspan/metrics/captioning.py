"""BLEU, ROUGE-L and CIDEr with the values of pycocoevalcap, for one reference a text.

Texts come tokenized, with single spaces between the words.
"""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

ORDERS = range(1, 5)
Ngram = tuple[str, ...]


def caption_scores(texts: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """The paper's six scores and their mean."""
    scores = {f"bleu{order}": value for order, value in zip(ORDERS, bleu(texts, references), strict=True)}
    scores |= {"rouge_l": rouge_l(texts, references), "cider": cider(texts, references)}
    return scores | {"mean": fmean(scores.values())}


def ngrams(words: list[str], order: int) -> Counter[Ngram]:
    return Counter(zip(*(words[start:] for start in range(order)), strict=False))


def bleu(texts: Sequence[str], references: Sequence[str]) -> list[float]:
    """Corpus-level BLEU-1 to BLEU-4 (Papineni et al. 2002)."""
    pairs = [(text.split(), reference.split()) for text, reference in zip(texts, references, strict=True)]
    length_ratio = smoothed(sum(len(text) for text, _ in pairs), sum(len(reference) for _, reference in pairs))
    brevity = math.exp(min(0, 1 - 1 / length_ratio))
    scores, product = [], 1.0
    for order in ORDERS:
        shared = sum((ngrams(text, order) & ngrams(reference, order)).total() for text, reference in pairs)
        product *= smoothed(shared, sum(max(0, len(text) - order + 1) for text, _ in pairs))
        scores.append(brevity * product ** (1 / order))
    return scores


def smoothed(part: int, whole: int) -> float:
    """A ratio with pycocoevalcap's guards against zero."""
    return (part + 1e-15) / (whole + 1e-9)


def rouge_l(texts: Sequence[str], references: Sequence[str], beta: float = 1.2) -> float:
    """The mean F-measure of the longest common subsequence (Lin 2004)."""
    pairs = ((text.split(" "), reference.split(" ")) for text, reference in zip(texts, references, strict=True))
    return fmean(
        (1 + beta**2) * common_length(text, reference) / (len(text) + beta**2 * len(reference))
        for text, reference in pairs
    )


def common_length(first: list[str], second: list[str]) -> int:
    """The length of the longest common subsequence, with a row of the usual table in the bits of one integer."""
    places: Counter[str] = Counter()
    for place, word in enumerate(first):
        places[word] |= 1 << place
    row = full = (1 << len(first)) - 1
    for word in second:
        matches = row & places[word]
        row = ((row + matches) | (row - matches)) & full
    return len(first) - row.bit_count()


def cider(texts: Sequence[str], references: Sequence[str], sigma: float = 6.0) -> float:
    """CIDEr-D (Vedantam et al. 2015), with document frequencies from the references."""
    pairs = [(text.split(), reference.split()) for text, reference in zip(texts, references, strict=True)]
    similarities = []
    for order in ORDERS:
        wanted = [ngrams(reference, order) for _, reference in pairs]
        frequency = Counter(ngram for counts in wanted for ngram in counts)
        for (text, reference), counts in zip(pairs, wanted, strict=True):
            got, want = (tf_idf(side, frequency, len(pairs)) for side in (ngrams(text, order), counts))
            # pycocoevalcap measures length in bigrams.
            gap = max(len(text), 1) - max(len(reference), 1)
            similarities.append(clipped_cosine(got, want) * math.exp(-(gap**2) / (2 * sigma**2)))
    return 10 * fmean(similarities)


def tf_idf(counts: Counter[Ngram], frequency: Counter[Ngram], documents: int) -> dict[Ngram, float]:
    return {ngram: count * math.log(documents / frequency.get(ngram, 1)) for ngram, count in counts.items()}


def clipped_cosine(got: dict[Ngram, float], want: dict[Ngram, float]) -> float:
    overlap = sum(min(got[ngram], weight) * weight for ngram, weight in want.items() if ngram in got)
    return overlap and overlap / (math.hypot(*got.values()) * math.hypot(*want.values()))
