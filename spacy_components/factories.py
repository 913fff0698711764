"""The spaCy factories. spaCy imports this module with every pipeline, so each imports its step only when used."""

from collections.abc import Callable
from typing import Literal

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import registry

from .core import LIVER_FILES

# For `spacy.blank`
FOR_REPORTS = {
    "nlp": {
        "tokenizer": {"@tokenizers": "radspan.Tokenizer.v1"},
        "after_creation": {"@callbacks": "radspan.Discreet.v1"},
    }
}

Component = Callable[[Doc], Doc]


@registry.tokenizers("radspan.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Callable[[str], Doc]]:
    from .core.tokenizer import ReportTokenizer

    return lambda nlp: ReportTokenizer(nlp.vocab)


@registry.callbacks("radspan.Discreet.v1")
def make_discreet() -> Callable[[Language], Language]:
    from .core.discretion import save_discreetly

    return save_discreetly


@Language.factory("radspan_terms", default_config={"files": list(LIVER_FILES)})
def make_terms(nlp: Language, name: str, files: list[str]) -> Component:
    from .core.matcher import TermMatcher

    return TermMatcher(files)


@Language.factory("radspan_sections")
def make_sections(nlp: Language, name: str) -> Component:
    from .core.store import Step
    from .sections import SECTIONS

    return Step(SECTIONS)


@Language.factory("radspan_sentences", assigns=["token.is_sent_start", "doc.sents"])
def make_sentences(nlp: Language, name: str) -> Component:
    from .sentences import Sentencizer

    return Sentencizer()


@Language.factory("radspan_assertion")
def make_assertion(nlp: Language, name: str) -> Component:
    from .assertion import SCOPES, assertion_of
    from .core.store import Step

    Span.set_extension("radspan_assertion", getter=assertion_of, force=True)
    return Step(SCOPES)


@Language.factory("radspan_findings", assigns=["doc._.findings", "doc._.finding_mentions"])
def make_findings(nlp: Language, name: str) -> Component:
    from .chest.findings import FindingLabeler

    earlier = (nlp.tokenizer, *(step for _, step in nlp.pipeline))
    return FindingLabeler(matched=any("chest" in getattr(step, "files", ()) for step in earlier))


@Language.factory("radspan_concepts", assigns=["doc.spans"])
def make_concepts(nlp: Language, name: str) -> Component:
    from .chest.concepts import ConceptMatcher

    return ConceptMatcher()


@Language.factory("radspan_organs")
def make_organs(nlp: Language, name: str) -> Component:
    from .anatomy.organs import ORGANS
    from .core.store import Step

    return Step(ORGANS)


@Language.factory("radspan_conjunctions")
def make_conjunctions(nlp: Language, name: str) -> Component:
    from .anatomy.conjunctions import CONJUNCTIONS
    from .core.store import Step

    return Step(CONJUNCTIONS)


@Language.factory("radspan_anatomy")
def make_anatomy(nlp: Language, name: str) -> Component:
    from .anatomy.normalizer import PLACES
    from .core.store import Step

    return Step(PLACES)


@Language.factory("radspan_templates")
def make_templates(nlp: Language, name: str) -> Component:
    from .tumors.templates.finder import TemplateFinder

    return TemplateFinder()


@Language.factory("radspan_references", default_config={"decoder": "consistent"})
def make_references(nlp: Language, name: str, decoder: str) -> Component:
    from .tumors.references.resolver import REFERENCES, Resolver

    REFERENCES.expose()
    return Resolver(decoder)


@Language.factory("radspan_lesions", default_config={"lr4": "malignant"})
def make_lesions(nlp: Language, name: str, lr4: Literal["malignant", "indeterminate"]) -> Component:
    from .core.store import Step
    from .tumors.lesions.characteristics import LESIONS

    return Step(LESIONS, "lesions", lr4=lr4)


@Language.factory("radspan_spread")
def make_spread(nlp: Language, name: str) -> Component:
    from .core.store import Step
    from .tumors.lesions.spread import SPREAD

    return Step(SPREAD)


@Language.factory("radspan_characteristics", default_config={"half_mm": 100.0, "half_segments": 4})
def make_characteristics(nlp: Language, name: str, half_mm: float, half_segments: int) -> Component:
    from .core.store import Step
    from .tumors.lesions.characteristics import SUMMARY

    return Step(SUMMARY, "tumor_summary", half_mm=half_mm, half_segments=half_segments)


@Language.factory("radspan_stages")
def make_stages(nlp: Language, name: str) -> Component:
    from .tumors.stages import Stager

    return Stager()


@Language.factory("radspan_review")
def make_review(nlp: Language, name: str) -> Component:
    from .core.store import Step
    from .tumors.review import REVIEW

    return Step(REVIEW, "review")


@Language.factory("radspan_spans", default_config={"spans_key": "sc"}, assigns=["doc.spans"])
def make_spans(nlp: Language, name: str, spans_key: str) -> Component:
    from .tumors.spans import SpanMarker

    return SpanMarker(spans_key)
