"""The spaCy factories. spaCy imports this module with every pipeline, so each factory imports its step only when used."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc, Span

Component = Callable[[Doc], Doc]


@Language.factory("radspan_terms", default_config={"files": ["grammar", "headers", "assertion", "anatomy", "tumors"]})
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

    return FindingLabeler(matched=any("chest" in getattr(step, "files", ()) for _, step in nlp.pipeline))


@Language.factory("radspan_concepts", assigns=["doc.spans"])
def make_concepts(nlp: Language, name: str) -> Component:
    from .chest.concepts import ConceptMatcher

    return ConceptMatcher()
