"""Chest radiograph reports: finding labels, RadLex concepts and the knowledge graph."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

FILES = ("grammar", "headers", "assertion", "chest")


def labeler() -> "Language":
    """A pipeline that labels chest reports. spaCy is imported here, as the image side needs only `classes`."""
    import spacy

    from ..factories import FOR_REPORTS

    nlp = spacy.blank("en", config=FOR_REPORTS)
    nlp.add_pipe("radspan_terms", config={"files": list(FILES)})
    for step in ("sections", "sentences", "assertion", "findings"):
        nlp.add_pipe(f"radspan_{step}")
    return nlp
