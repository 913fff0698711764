"""A linear SVM over named features: trained by scikit-learn, kept as plain data, scored by look-up."""

from collections import Counter
from collections.abc import Iterable
from itertools import repeat

Weights = dict[str, float]


def score(weights: Weights, features: Iterable[str]) -> float:
    return sum(map(weights.get, features, repeat(0.0)))


def fit(examples: list[list[str]], labels: list[bool], cost: float, rarest: int = 2) -> Weights:
    """There is no intercept, so give every example a constant feature. `cost` is the SVM's C."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.svm import LinearSVC

    seen = Counter(feature for features in examples for feature in set(features))
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([Counter(f for f in features if seen[f] >= rarest) for features in examples])
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")  # as liblinear needs
    svm = LinearSVC(C=cost, fit_intercept=False, dual=True, max_iter=5000, random_state=0).fit(matrix, labels)
    weights = zip(vectorizer.feature_names_, svm.coef_[0].round(3).tolist(), strict=True)
    return {name: weight for name, weight in weights if weight}
