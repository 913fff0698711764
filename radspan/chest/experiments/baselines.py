"""Two systems that learn nothing, against which every text score is read."""

from collections import Counter

from datasets import Dataset

from radspan.chest.corpora import clean_sentences
from radspan.chest.experiments.bench import Drafts
from radspan.chest.experiments.maps import NarrowMaps
from radspan.metrics.captioning import caption_scores
from radspan.metrics.chest import prepared
from spacy_components.chest.classes import CLASSES

CANDIDATES = 20
JUDGED_ON = 80


def fixed_report(training: Dataset, studies: Dataset) -> Drafts:
    """One report for all, which ignores the image: common sentences, added while they raise the training score."""
    reports = training[:]["report"]
    references = [prepared(report) for report in reports[:JUDGED_ON]]
    common = Counter(sentence for report in reports for sentence in clean_sentences(report)).most_common(CANDIDATES)
    report, best = "", 0.0
    while True:
        longer = [f"{report} {sentence}".strip() for sentence, _ in common if sentence not in report]
        scores = [caption_scores([prepared(text)] * len(references), references)["mean"] for text in longer]
        if max(scores, default=0) <= best:
            break
        best, report = max(zip(scores, longer, strict=True))
    return [{"id": study, "report": report, "findings": dict.fromkeys(CLASSES, 0.5)} for study in studies["id"]]


def nearest_report(training: Dataset, studies: Dataset, maps: NarrowMaps) -> Drafts:
    """The report and labels of the training study whose images are most alike."""
    nearest = (maps.summaries(studies) @ maps.summaries(training).T).argmax(1).tolist()
    return [
        {"id": study, "report": other["report"], "findings": dict(zip(CLASSES, other["labels"], strict=True))}
        for study, other in zip(studies["id"], training.select(nearest), strict=True)
    ]
