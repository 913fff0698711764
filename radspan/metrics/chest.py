"""Scores of drafted chest reports: their wording, the findings they state, and the probabilities beside them."""

import string
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import f1_score, roc_auc_score

from radspan.metrics.captioning import caption_scores
from spacy_components.chest.classes import ABNORMAL, CLASSES

ABNORMAL_COLUMNS = [CLASSES.index(name) for name in ABNORMAL]
NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


def score_reports(
    reports: Sequence[str], references: Sequence[str], labels: ArrayLike, probabilities: ArrayLike | None = None
) -> dict[str, Any]:
    """Every score of raw `reports`. `labels` and `probabilities` have a row a study and a column a class."""
    scores = text_scores(reports, references) | finding_scores(reports, labels) | variety(reports)
    return scores if probabilities is None else scores | class_auc(probabilities, labels)


def score_drafts(drafts: Sequence[dict[str, Any]], studies: Any) -> dict[str, Any]:
    """`drafts` are as `radspan generate` writes them, in the order of `studies`, a split of a corpus."""
    columns = studies[:]
    reports = [draft["report"] for draft in drafts]
    return score_reports(reports, columns["report"], columns["labels"], probabilities_of(drafts))


def probabilities_of(drafts: Sequence[dict[str, Any]]) -> list[list[float]]:
    return [[draft["findings"][name] for name in CLASSES] for draft in drafts]


def paper_sentences(text: str) -> list[str]:
    """The paper's preparation: lower case, split at every period, no other punctuation."""
    pieces = (piece for piece in text.lower().split(".") if len(piece.strip()) > 1)
    return [" ".join([*piece.translate(NO_PUNCTUATION).split(), "."]) for piece in pieces]


def prepared(text: str) -> str:
    return " ".join(paper_sentences(text))


def text_scores(reports: Sequence[str], references: Sequence[str]) -> dict[str, Any]:
    """BLEU, ROUGE-L and CIDEr after the paper's text preparation."""
    return caption_scores([prepared(text) for text in reports], [prepared(text) for text in references])


def finding_scores(reports: Sequence[str], labels: ArrayLike) -> dict[str, Any]:
    """F1 over the 18 abnormal classes, as the labeler reads them in `reports`. Uncertain counts as present."""
    from spacy_components.chest.findings import label_texts

    said = np.array(list(label_texts(reports)))[:, ABNORMAL_COLUMNS]
    labels = np.asarray(labels)
    truth, normal = labels[:, ABNORMAL_COLUMNS], labels[:, CLASSES.index("normal")] == 1
    by_class = f1_score(truth, said, average=None, zero_division=0)
    return {
        "finding_f1_macro": float(by_class.mean()),
        "finding_f1_micro": float(f1_score(truth, said, average="micro", zero_division=0)),
        "finding_f1_by_class": dict(zip(ABNORMAL, by_class.tolist(), strict=True)),
        "normal_kept_normal": float(np.mean(~said[normal].any(axis=1))) if normal.any() else None,
    }


def class_auc(probabilities: ArrayLike, labels: ArrayLike) -> dict[str, Any]:
    """The area under each class's ROC curve, and their mean. A class that all studies have, or none, has no AUC."""
    columns = zip(CLASSES, np.asarray(labels).T, np.asarray(probabilities).T, strict=True)
    by_class = {
        name: float(roc_auc_score(truth, chances)) if truth.any() and not truth.all() else None
        for name, truth, chances in columns
    }
    defined = [value for value in by_class.values() if value is not None]
    return {"auc": fmean(defined) if defined else None, "auc_by_class": by_class}


def variety(reports: Sequence[str]) -> dict[str, Any]:
    """A generator that ignores the image can score well on wording, but writes few distinct reports."""
    sentences = map(paper_sentences, reports)
    return {
        "distinct_reports": len(set(reports)),
        "with_repeated_sentence": sum(len(set(each)) < len(each) for each in sentences),
    }
