"""The two text pipelines, put together from their components."""

import sys
from pathlib import Path

import spacy
import yaml
from spacy.language import Language

from spacy_components.core.lexicon import read_yaml
from spacy_components.factories import FOR_REPORTS

from . import __version__
from .errors import InputError

LIVER_STEPS = (
    "terms",
    "sections",
    "sentences",
    "assertion",
    "organs",
    "conjunctions",
    "anatomy",
    "templates",
    "references",
    "lesions",
    "spread",
    "characteristics",
    "stages",
    "review",
    "spans",
)


def build(name: str, terms: str | Path | None) -> Language:
    if name == "chest":
        from spacy_components.chest import labeler

        nlp = labeler()
    elif name == "liver":
        nlp = spacy.blank("en", config=FOR_REPORTS)
        for step in LIVER_STEPS:
            nlp.add_pipe(f"radspan_{step}")
    else:
        raise InputError(f"There is no pipeline '{name}'. Choose 'liver' or 'chest'.")
    nlp.max_length = sys.maxsize  # our own limit comes first, with its own message
    nlp.meta |= {"name": f"radspan_{name}", "version": __version__}
    if terms is not None:
        add_terms(nlp, Path(terms))
    return nlp


def add_terms(nlp: Language, path: Path) -> None:
    try:
        nlp.get_pipe("radspan_terms").add_terms(read_yaml(path))  # type: ignore[attr-defined]
    except (OSError, yaml.YAMLError, InputError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from None
