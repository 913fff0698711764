"""A linear SVM over named features: trained by scikit-learn, kept as plain data, scored by look-up."""

from collections import Counter
from collections.abc import Iterable

from .memo import Memo

Feature = str | tuple[object, ...]  # a tuple is quicker to make than the name that it stands for
Weights = dict[str, float]


def name_of(feature: Feature) -> str:
    return feature if isinstance(feature, str) else " ".join(map(str, feature))


class Scorer(Memo[Feature, float]):
    """Weights by name, remembered for each feature once it has been seen."""

    def __init__(self, weights: Weights) -> None:
        super().__init__(self._weight)
        self.weights = weights

    def _weight(self, feature: Feature) -> float:
        return self.weights.get(name_of(feature), 0.0)

    def score(self, features: Iterable[Feature]) -> float:
        return sum(map(self.__getitem__, features))


def fit(preferences: list[tuple[list[str], list[str]]], cost: float, rarest: int = 3) -> Weights:
    """Learn to score the first features of each pair above the second. No features score zero. `cost` is C."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.svm import LinearSVC

    seen = Counter(feature for better, worse in preferences for feature in {*better} ^ {*worse})
    rows, labels = [], [index % 2 for index in range(len(preferences))]
    for (better, worse), label in zip(preferences, labels, strict=True):  # every other pair is flipped, for two classes
        row = Counter(better if label else worse)
        row.subtract(worse if label else better)
        rows.append({feature: value for feature, value in row.items() if value and seen[feature] >= rarest})
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")  # as liblinear needs
    svm = LinearSVC(C=cost, fit_intercept=False, dual=True, max_iter=5000, random_state=0).fit(matrix, labels)
    weights = zip(vectorizer.feature_names_, svm.coef_[0].round(3).tolist(), strict=True)
    return {name: weight for name, weight in weights if weight}
