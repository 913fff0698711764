"""The paper's breakdowns of the scores: by disease, by report length, and over the bootstrap."""

from collections import defaultdict
from statistics import fmean, stdev
from typing import Any

import numpy as np
from datasets import Dataset
from scipy import stats

from radspan.chest.experiments.bench import Drafts
from radspan.metrics.captioning import bleu
from radspan.metrics.chest import paper_sentences, prepared
from spacy_components.chest.classes import CLASSES

COMMON_SHARE = 0.1


def prepared_pairs(drafts: Drafts, studies: Dataset) -> list[tuple[str, str]]:
    return [(prepared(draft["report"]), prepared(text)) for draft, text in zip(drafts, studies["report"], strict=True)]


def by_class(systems: dict[str, Drafts], studies: Dataset) -> dict[str, dict[str, Any]]:
    """Table 4: each system's BLEU-1 to 4 on the studies of each class."""
    pairs = {system: prepared_pairs(drafts, studies) for system, drafts in systems.items()}
    table = {}
    for name, column in zip(CLASSES, np.array(studies[:]["labels"]).T, strict=True):
        if rows := column.nonzero()[0].tolist():
            scores = {system: bleu(*zip(*(both[row] for row in rows), strict=True)) for system, both in pairs.items()}
            table[name] = {"reports": len(rows), "bleu": scores}
    return table


def correlation(table: dict[str, dict[str, Any]], auc: dict[str, float | None], studies: int) -> dict[str, Any]:
    """Pearson's r between the classes' AUC and the first system's BLEU-1 to 4."""
    scored = [name for name in table if auc[name] is not None]
    common = [
        name for name in scored if name not in ("normal", "other") and table[name]["reports"] > COMMON_SHARE * studies
    ]
    result = {}
    for group, names in (("All classes", scored), ("Diseases in over 10% of reports", common)):
        columns = np.array([[auc[name], *next(iter(table[name]["bleu"].values()))] for name in names])
        if len(names) > 2 and columns.std(0).all():
            result[group] = {"classes": len(names), "r": np.corrcoef(columns.T)[0, 1:].tolist()}
    return result


def bleu1_of_each(drafts: Drafts, studies: Dataset) -> list[float]:
    return [bleu([text], [reference])[0] for text, reference in prepared_pairs(drafts, studies)]


def sentences_by_bleu(drafts: Drafts, studies: Dataset) -> list[dict[str, float]]:
    """Figure 3: the mean number of sentences in the true reports, for each tenth of BLEU-1."""
    lengths = defaultdict(list)
    for score, report in zip(bleu1_of_each(drafts, studies), studies["report"], strict=True):
        lengths[min(int(10 * score), 9)].append(len(paper_sentences(report)))
    return [
        {"bleu1_from": tenth / 10, "reports": len(n), "sentences": fmean(n)} for tenth, n in sorted(lengths.items())
    ]


def examples(drafts: Drafts, studies: Dataset) -> list[dict[str, Any]]:
    """Figure 4: the worst draft of an abnormal study, and the best of a normal and of an abnormal one."""
    rows = [
        {"id": draft["id"], "bleu1": score, "draft": draft["report"], "classes": np.array(CLASSES)[there].tolist()}
        for draft, score, there in zip(
            drafts, bleu1_of_each(drafts, studies), np.array(studies[:]["labels"], bool), strict=True
        )
    ]
    rows.sort(key=lambda row: row["bleu1"])
    normal = [row for row in rows if row["classes"] == ["normal"]]
    abnormal = [row for row in rows if not {"normal", "other"} & set(row["classes"])]
    return abnormal[:1] + normal[-1:] + abnormal[1:][-1:]


def intervals(runs: list[dict[str, Any]]) -> dict[str, dict[str, float]]:
    """Each score's mean, its standard deviation between runs, and the half-width of the mean's 95% interval."""
    if len(runs) < 2:
        return {}
    factor = float(stats.t.ppf(0.975, len(runs) - 1)) / len(runs) ** 0.5
    columns = {name: [run[name] for run in runs] for name in runs[0] if runs[0][name] is not None}
    return {name: {"mean": fmean(x), "sd": stdev(x), "ci95": factor * stdev(x)} for name, x in columns.items()}
