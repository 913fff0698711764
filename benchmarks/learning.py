"""Reading labels, scoring and training, each as a multiple of the time that staging the same reports takes."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import sklearn.svm  # noqa: F401  # so that its import is not timed

import radspan
from radspan.liver.evaluation import evaluate
from radspan.liver.labels import read_labels, write_labels
from radspan.liver.running import drafted
from radspan.liver.training import train

CORPUS = Path(__file__).parents[1] / "assets/liver/corpus"


def seconds(job, *arguments):
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def main():
    corpus = read_labels([CORPUS], radspan.load())
    for reports in (corpus[::10], corpus):
        nlp = radspan.load()
        templated = [drafted(nlp, labels) for labels in reports]
        staging = seconds(list, nlp.pipe(labels.text for labels in reports))
        times = {"evaluate": seconds(evaluate, nlp, reports)}
        with TemporaryDirectory() as folder:
            for name in ("labels.jsonl", "labels.spacy", "brat"):
                times[f"write {name}"] = seconds(write_labels, templated, Path(folder, name), nlp)
                times[f"read {name}"] = seconds(read_labels, [Path(folder, name)], nlp)
        times["train"] = seconds(train, nlp, reports)
        print(f"{len(reports)} reports:", ", ".join(f"{name} {each / staging:.1f}" for name, each in times.items()))


if __name__ == "__main__":
    main()
