"""How well drafts agree with the reports of similar studies, by the text scores, for thousands of drafts at once."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize

from radspan.metrics.captioning import rouge_l
from radspan.metrics.chest import prepared

# What one more matching n-gram adds to the sum of BLEU-1 to 4, near typical scores (after Tromble et al. 2008)
BLEU_SLOPES = (0.036, 0.029, 0.023, 0.014)
MOST_REPEATS = 10
ROUGE_NEIGHBOURS = 24
CIDER_SIGMA = 6


class Agreement:
    """The sum of BLEU-1 to 4, ROUGE-L and CIDEr that a draft can expect against some of the references."""

    def __init__(self, references: list[str], word_cost: float):
        self.references, self.word_cost = [prepared(text) for text in references], word_cost
        self.lengths = np.array([len(text.split()) for text in self.references])
        self.counts = [ngram_counts(self.references, order) for order in range(1, 5)]
        self.idf = [np.log(len(references) / np.maximum((counts > 0).sum(0), 1)) for counts in self.counts]

    def __call__(self, drafts: list[str], neighbours: np.ndarray) -> np.ndarray:
        """`neighbours` has a row of reference numbers for each draft, the nearest first."""
        texts = [prepared(text) for text in drafts]
        lengths = np.array([len(text.split()) for text in texts])
        like_length = np.exp(-((lengths[:, None] - self.lengths[neighbours]) ** 2) / (2 * CIDER_SIGMA**2))
        gains = -self.word_cost * lengths
        for order, (slope, wanted, idf) in enumerate(zip(BLEU_SLOPES, self.counts, self.idf, strict=True), 1):
            got = ngram_counts(texts, order)
            norms = np.sqrt((got * idf).power(2).sum(1)).clip(1e-9)
            cosines = (
                clipped_overlap(got, wanted, csr_array(normalize(wanted * idf)) * idf, neighbours) / norms[:, None]
            )
            gains = gains + slope * clipped_overlap(got, wanted, wanted.sign(), neighbours).mean(1)
            gains = gains + 10 / 4 * (cosines * like_length).mean(1)
        nearest = ([self.references[number] for number in row[:ROUGE_NEIGHBOURS]] for row in neighbours)
        return gains + [rouge_l([text] * len(near), near) for text, near in zip(texts, nearest, strict=True)]


def ngram_counts(texts: list[str], order: int) -> csr_array:
    hasher = HashingVectorizer(token_pattern=r"\S+", ngram_range=(order, order), norm=None, alternate_sign=False)
    return csr_array(hasher.transform(texts))


def clipped_overlap(got: csr_array, wanted: csr_array, weights: csr_array, neighbours: np.ndarray) -> np.ndarray:
    """The sum over n-grams of weight times the lesser count, for each draft and each of its neighbours."""
    total = np.zeros(neighbours.shape)
    for count in range(1, min(int(got.max()), MOST_REPEATS) + 1):
        shared = (got >= count).astype(float) @ (weights * (wanted >= count)).T
        total += np.take_along_axis(shared.toarray(), neighbours, 1)
    return total
