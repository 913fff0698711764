"""Liver cancer staging from radiology reports, and chest X-ray report drafting."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from spacy.language import Language

__version__ = "0.1.0"


def load(name: Literal["liver", "chest"] = "liver", *, terms: str | Path | None = None) -> "Language":
    """The liver staging pipeline or the chest finding labeler, with a site's own `terms` file if given."""
    from .pipelines import build  # here, so that `radspan --help` does not import spaCy

    return build(name, terms)
