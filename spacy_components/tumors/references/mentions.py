"""Tumor templates in their place in the report, as the resolver sees them."""

from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter

from spacy.tokens import Doc

from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import Terms, is_plural
from ...core.matcher import TERMS
from ...core.words import preceding
from ...sections import STATING
from ...sentences import BOUNDS, SENTENCES, Sentence
from ..profiles import Profile, profile_of
from ..templates.finder import TEMPLATES
from ..templates.types import Template

_DETERMINERS = K.ARTICLE + K.PRONOUN
# Read leftwards from the head, as far as a determiner: "the two largest enhancing" lesions.
_TO_PHRASE_START = grammar("""(?:(?<![ARTICLE PRONOUN])
    (?:[^OPEN DASH TO FROM TIMES IN OF BE VERB STOP COLON WITH THERE SEMICOLON NEAR FAVOR PREPOSITION]
    | (?<=NUMBER) TIMES (?=[NUMBER UNIT]))){0,24}""")


@dataclass(slots=True)
class Mention:
    """A tumor template in its place in the report. `section` counts findings, impression and addendum from 0."""

    template: Template
    profile: Profile
    word: str
    kind: str
    determiner: str
    rank: str
    governor: str
    section: int
    sentence: int
    opens: str
    words: list[str]  # of its sentence
    is_heading: bool


def find_mentions(doc: Doc) -> list[Mention]:
    """The tumor templates in the order in which they are resolved: findings first, wherever they stand."""
    terms, bounds, sentences = TERMS.get(doc), BOUNDS.get(doc), SENTENCES.get(doc)
    mentions = []
    for template in TEMPLATES.get(doc):
        if template.kind == "tumor":
            head = bisect_right(terms.starts, template.end - 1) - 1
            number = bisect_right(bounds, head) - 1
            mentions.append(_mention(template, terms, head, number, sentences[number], *bounds[number : number + 2]))
    mentions.sort(key=attrgetter("section"))
    if any(mention.profile.names for mention in mentions):
        _number_by_order(mentions)
    return mentions


def _number_by_order(mentions: list[Mention]) -> None:
    """Where the findings number no lesion, a later "observation 2" is the second that they measure."""
    described = [mention for mention in mentions if not mention.section]
    if not any(mention.profile.names for mention in described):
        measured = [mention for mention in described if mention.profile.sizes and not mention.profile.is_set]
        for number, mention in enumerate(measured, 1):
            if any(later.profile.names == {str(number)} and not later.profile.sizes for later in mentions):
                mention.profile = mention.profile.replace(names=frozenset([str(number)]))


def _mention(
    template: Template, terms: Terms, head: int, number: int, sentence: Sentence, first: int, stop: int
) -> Mention:
    kinds = terms.kinds
    modifiers = _TO_PHRASE_START.match(kinds[first : head + 1][::-1], 1)
    assert modifiers
    start = head - len(modifiers[0])
    rank = kinds.find(K.RANK, start, head + 1)
    return Mention(
        template=template,
        profile=profile_of(template, _is_several(terms, head)),
        word="number" if kinds[head] == K.NUMBER else terms.words[head],
        kind=K.NAMES[kinds[head]],
        determiner=terms.values[start] if kinds[start] in _DETERMINERS else "bare",
        rank=terms.values[rank] if rank >= 0 else "",
        governor=K.NAMES[kinds[start - 1]] if start > first else "",
        section=STATING.index(sentence.section) if sentence.section in STATING else 0,
        sentence=number,
        opens=sentence.opens,
        words=terms.words[first:stop],
        is_heading=kinds[stop - 1] == K.COLON or K.COLON in kinds[head : head + 4],
    )


def _is_several(terms: Terms, head: int) -> bool:
    """A plural noun, "the rest", or "the largest" before a plural verb. "Post-TACE changes" are one site."""
    word = terms.words[head]
    has_plural_verb = terms.kinds[head] == K.RANK and terms.words[head + 1 : head + 2] in (["are"], ["measure"])
    is_one = word == "obs" or word == "changes" and preceding(terms.kinds, head) == K.TREATMENT
    return is_plural(word) and not is_one or word in ("rest", "remainder") or has_plural_verb
