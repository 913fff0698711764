"""One text pipeline, timed in a process of its own. `text.py` runs this file in each contender's environment.

Reads a job as JSON on standard input, and prints CPU seconds for each input, and peak megabytes.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib.metadata import entry_points, version
from typing import Any

sys.modules["torch"] = None  # type: ignore[assignment]  # as if not installed: spaCy imports it where it can

import spacy  # noqa: E402

Contender = tuple[Any, Callable[[Any], object]]  # a pipeline, and how to read its results from a Doc


def tokenizer(terms: list[str]) -> Contender:
    return spacy.blank("en"), len


def staging(terms: list[str]) -> Contender:
    import radspan

    return radspan.load(), lambda doc: (doc._.lesions, doc._.tumor_summary, doc._.stages, doc._.review)


def labeler(terms: list[str]) -> Contender:
    from spacy_components.chest.findings import bulk_labeler

    return bulk_labeler(), lambda doc: doc._.findings


def chest(terms: list[str]) -> Contender:
    import radspan

    return radspan.load("chest"), lambda doc: doc._.findings


def edsnlp(terms: list[str]) -> Contender:
    import edsnlp

    nlp = edsnlp.blank("eds")
    for name in ("sentences", "normalizer", "sections"):
        nlp.add_pipe(f"eds.{name}")
    nlp.add_pipe("eds.matcher", config={"terms": {"finding": terms}, "attr": "NORM"})
    for name in ("quantities", "negation", "hypothesis", "history"):
        nlp.add_pipe(f"eds.{name}")
    return nlp, lambda doc: (
        [(entity._.negation, entity._.hypothesis, entity._.history) for entity in doc.ents],
        [quantity._.value for quantity in doc.spans["quantities"]],
    )


def medspacy(terms: list[str]) -> Contender:
    import medspacy
    from loguru import logger
    from medspacy.ner import TargetRule

    logger.remove()  # its sentence splitter logs every token
    nlp = medspacy.load()
    nlp.add_pipe("medspacy_sectionizer")
    nlp.get_pipe("medspacy_target_matcher").add([TargetRule(term, "FINDING") for term in terms])
    return nlp, lambda doc: [(e._.is_negated, e._.is_uncertain, e._.section_category) for e in doc.ents]


def plugin(terms: list[str]) -> Contender:
    """Loading is all there is to it: what spaCy does for radspan whenever it makes any pipeline."""
    assert "spacy_components" not in sys.modules
    return [point.load() for point in FACTORIES if point.name.startswith("radspan")], len


def peak_megabytes() -> float:
    """Not `ru_maxrss`, which starts at the parent's size. Linux only."""
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


if __name__ == "__main__":
    FACTORIES = entry_points(group="spacy_factories")
    job, start = json.load(sys.stdin), time.process_time()
    nlp, read = globals()[job["name"]](job["terms"])
    measured = {"load": time.process_time() - start}
    for name, texts in job["inputs"].items():
        start = time.process_time()
        for doc in nlp.pipe(texts):
            read(doc)
        measured[name] = time.process_time() - start
    print(json.dumps(measured | {"megabytes": peak_megabytes(), "version": version(job["package"])}))
