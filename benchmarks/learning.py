"""Reading labels, scoring and training, each as a multiple of the CPU time that staging the same reports takes.

python benchmarks/learning.py
"""

from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import CORPUS, peak_mb, seconds

import radspan
from radspan.extras import import_spacy_lightly
from radspan.writers.markdown import table


def figures(every: int) -> dict[str, object]:
    from radspan.liver.evaluation import evaluate
    from radspan.liver.labels import read_labels, write_labels
    from radspan.liver.running import drafted
    from radspan.liver.training import train

    nlp = radspan.load()
    reports = read_labels([CORPUS], nlp)[::every]
    templated = [drafted(nlp, labels) for labels in reports]
    staging = seconds(lambda: sum(1 for _ in nlp.pipe(labels.text for labels in reports)))
    times = {"Scoring": seconds(partial(evaluate, nlp, reports))}
    with TemporaryDirectory() as folder:
        for title, name in {"JSON lines": "labels.jsonl", "a DocBin": "labels.spacy", "brat": "brat"}.items():
            times[f"Writing {title}"] = seconds(partial(write_labels, templated, Path(folder, name), nlp))
            times[f"Reading {title}"] = seconds(partial(read_labels, [Path(folder, name)], nlp))
    times["Training"] = seconds(partial(train, nlp, reports))
    ratios = {name: f"{each / staging:.2f}" for name, each in times.items()}
    return {"CPU time against staging": f"{len(reports):,} reports", **ratios, "Peak, MB": peak_mb()}


if __name__ == "__main__":
    import_spacy_lightly()  # as the commands do
    import_module("sklearn.svm")  # so that it is not timed
    few, every = figures(10), figures(1)
    header, *rows = ([name, few[name], every[name]] for name in few)
    print(table(header, rows))
