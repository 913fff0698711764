"""The features of Yim et al. that the shipped resolver leaves out: Table 7's similarity, and n-grams."""

from functools import lru_cache

from jellyfish import jaro_winkler_similarity

from ...core.linear import Feature
from .clusters import Cluster
from .mentions import Mention


def similarity_features(mention: Mention, cluster: Cluster) -> list[Feature]:
    """Table 7's vector, each dimension the best over the cluster's mentions, and its norm."""
    vector = [max(column) for column in zip(*(_similarity(mention, other) for other in cluster.mentions), strict=True)]
    norm = sum(value * value for value in vector) ** 0.5
    return [("sim", round(norm * 3)), *(("simvec ", axis, round(value * 4)) for axis, value in enumerate(vector))]


def _similarity(a: Mention, b: Mention) -> tuple[float, ...]:
    new, old, words, others = a.profile, b.profile, set(a.words), set(b.words)
    matching = sum(any(abs(x - y) <= 1 for y in old.diameters) for x in new.diameters)
    anatomy = sum(_jaro_winkler(x, y) for x in new.concepts for y in old.concepts)
    sizes = len(new.diameters), len(old.diameters)
    return (
        len(words & others) / len(words | others),
        _jaro_winkler(a.word, b.word),
        abs(sizes[0] - sizes[1]) / max(*sizes, 1),
        abs(new.count[0] - old.count[0]) / max(new.count[0], old.count[0]),
        matching / max(sizes[0], 1),
        matching / max(sizes[1], 1),
        min(anatomy / max(len(new.concepts), 1), 1),
        min(anatomy / max(len(old.concepts), 1), 1),
        new.reading.malignancy == old.reading.malignancy,
    )


_jaro_winkler = lru_cache(8192)(jaro_winkler_similarity)


def ngram_features(mention: Mention, cluster: Cluster) -> list[Feature]:
    """The paper's baseline: 1- to 3-grams of both sentences, and those that they share."""
    own, other = _ngrams(tuple(mention.words)), _ngrams(tuple(cluster.mentions[-1].words))
    return [*(f"own:{g}" for g in own), *(f"other:{g}" for g in other), *(f"both:{g}" for g in own & other)]


@lru_cache(256)
def _ngrams(words: tuple[str, ...]) -> set[str]:
    return {" ".join(words[start : start + n]) for n in (1, 2, 3) for start in range(len(words) - n + 1)}
