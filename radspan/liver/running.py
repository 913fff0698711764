"""The pipeline with some of its steps replaced by labels, or kept to one section of a report."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc

from radspan.errors import InputError
from spacy_components.sections import SECTIONS
from spacy_components.tumors.references.resolver import REFERENCES, References
from spacy_components.tumors.templates.finder import TEMPLATES
from spacy_components.tumors.templates.types import Template

if TYPE_CHECKING:
    from radspan.liver.labels import Labels

FINDER, RESOLVER = "radspan_templates", "radspan_references"


def run_until(nlp: Language, text: str, step: str) -> Doc:
    return nlp(text, disable=nlp.pipe_names[nlp.pipe_names.index(step) :])


def run_with(
    nlp: Language,
    text: str,
    templates: Sequence[Template] | None = None,
    references: References | None = None,
    section: str | None = None,
) -> Doc:
    """Run every step but those whose results are given. With a `section`, lesions are read from it alone."""
    doc = run_until(nlp, text, FINDER)
    if templates is None:
        templates = TEMPLATES.get(nlp.get_pipe(FINDER)(doc))
    TEMPLATES.set(doc, sorted(t for t in templates if section is None or is_in_section(doc, t.start, section)))
    if references is not None:
        REFERENCES.set(doc, references)
    done = nlp.pipe_names[: nlp.pipe_names.index(FINDER) + 1] + [RESOLVER] * (references is not None)
    return nlp(doc, disable=done)


def run_on(nlp: Language, labels: "Labels", given: Collection[str] = (), section: str | None = None) -> Doc:
    """`given` names the layers to take from the labels: "templates", "references" or both."""
    templates = labels.templates if "templates" in given else None
    references = labels.references if "references" in given else None
    try:
        return run_with(nlp, labels.text or "", templates, references, section)
    except InputError as error:
        raise InputError(f"report {labels.id}: {error}") from None


def is_in_section(doc: Doc, offset: int, section: str) -> bool:
    return any(each.name == section and each.start <= offset < each.end for each in SECTIONS.get(doc))


def drafted(nlp: Language, labels: "Labels") -> "Labels":
    """The labels, with the pipeline's templates and references where they have none, for a person to correct."""
    doc = run_on(nlp, labels, ["templates"] + ["references"] * (labels.clusters is not None))
    references, templates = REFERENCES.get(doc), TEMPLATES.get(doc)
    if labels.templates is None:
        heads = sorted(mention for cluster in references.clusters for mention in cluster)
        tumors = [template for template in templates if template.kind == "tumor"]
        templates = [template for template in templates if template.kind != "tumor" and template[:2] not in heads]
        for start, end in heads:
            found = next((t.attributes for t in tumors if t.start < end and start < t.end), ())
            templates.append(Template(start, end, found))
    return labels.model_copy(update={"templates": sorted(templates), **references._asdict()})
