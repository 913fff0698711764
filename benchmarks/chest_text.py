"""The chest text steps against spaCy's blank tokenizer, and the caption metrics against pycocoevalcap.

python benchmarks/chest_text.py CORPUS    CPU-time ratios on the corpus's distinct reports, the best of three runs
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import spacy
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.rouge.rouge import Rouge

from radspan.chest.corpora import load_corpus
from radspan.metrics.captioning import caption_scores
from radspan.metrics.chest import prepared
from spacy_components.chest import labeler
from spacy_components.chest.findings import bulk_labeler


def seconds(job: Callable[[Any], object], make: Callable[[], Any] = tuple) -> float:
    """Each run gets a new pipeline, so that no tokenizer has met the texts before."""
    times = []
    for _ in range(3):
        made, start = make(), time.process_time()
        job(made)
        times.append(time.process_time() - start)
    return min(times)


def compare_labelers(name: str, texts: list[str]) -> None:
    tokenizer = seconds(lambda nlp: [len(doc) for doc in nlp.pipe(texts)], lambda: spacy.blank("en"))
    for kind, make in (("labeler()", labeler), ("bulk_labeler()", bulk_labeler.__wrapped__)):
        taken = seconds(lambda nlp: [doc._.findings for doc in nlp.pipe(texts)], make)
        print(f"{name}, {kind}: {taken / tokenizer:.1f} times the tokenizer, {len(texts) / taken:,.0f} a second")


def compare_metrics(texts: list[str], references: list[str]) -> None:
    got, wanted = ({place: [text] for place, text in enumerate(side)} for side in (texts, references))
    theirs = seconds(
        lambda _: (Bleu(4).compute_score(wanted, got, 0), *(s.compute_score(wanted, got) for s in (Rouge(), Cider())))
    )
    print(f"caption scores: {theirs / seconds(lambda _: caption_scores(texts, references)):.1f} times as fast")


if __name__ == "__main__":
    reports = list(dict.fromkeys(load_corpus(sys.argv[1])["train"]["report"]))
    compare_labelers("reports", reports)
    compare_labelers("100 reports as one", [" ".join(reports[n : n + 100]) for n in range(0, len(reports), 100)])
    compare_metrics([*map(prepared, reports[:500])], [*map(prepared, reports[1:501])])
