"""The finding labeler: which of the 20 classes a chest report affirms, hedges or denies."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from .. import factories  # noqa: F401
from ..assertion import CUES
from ..core import kinds as K
from ..core.kinds import grammar
from ..core.lexicon import Terms
from ..core.matcher import TERMS, match_terms, shipped_lexicon
from ..core.store import Slot
from ..limits import LONGEST_REPORT
from ..sections import STATING
from ..sentences import BOUNDS, SENTENCES
from . import FILES
from .classes import ABNORMAL, label_vector

STATUSES = ("negative", "uncertain", "positive")  # over a report, a later one outweighs an earlier one

# What a trait or change says of a structure: the class, and whether it is there.
PAIRS = {
    ("heart", "large"): ("cardiomegaly", True),
    ("heart", "grown"): ("cardiomegaly", True),
    ("heart", "normal"): ("cardiomegaly", False),
    ("lung volume", "small"): ("hypoinflation", True),
    ("lung volume", "large"): ("hypoinflation", True),
    ("lung volume", "grown"): ("hypoinflation", True),
    ("lung volume", "normal"): ("hypoinflation", False),
    ("vessel", "large"): ("other", True),
}
_MENTION = grammar("[FINDING TRAIT CHANGE]")
_HEAD_AFTER = grammar("(OF | IN)? ARTICLE? [WORD TRAIT CHANGE]{0,3} [STRUCTURE FINDING]")
_SUBJECT = grammar("""(STRUCTURE ([WORD AND COMMA ARTICLE]{0,4} STRUCTURE){0,4})
    [^WITH FINDING STRUCTURE PART THERE TRAIT]{0,9} (TRAIT [^COMMA WITH FINDING STRUCTURE]{0,3})? $""")
_ALTERNATIVES = grammar("FINDING (COMMA? [OR SLASH] [WORD TRAIT ARTICLE HEDGE CHANGE]{0,3} FINDING+)+")


class Mention(NamedTuple):
    """The words behind a label, as character offsets."""

    finding: str
    status: str
    start: int
    end: int


def find_mentions(doc: Doc, matched: bool = False) -> list[Mention]:
    """Unless the chest terms are `matched` already, work on a copy, to leave another lexicon's results alone."""
    if not matched:
        doc = doc.copy()
        doc.user_data = {}
        TERMS.set(doc, match_terms(doc, shipped_lexicon(FILES)))
    terms, bounds, sentences, cues = TERMS.get(doc), BOUNDS.get(doc), SENTENCES.get(doc), CUES.get(doc)
    in_doubt = {index for listed in _ALTERNATIVES.finditer(terms.kinds) for index in range(*listed.span())}
    mentions = []
    for match in _MENTION.finditer(terms.kinds):
        index = match.start()
        sentence = bisect_right(bounds, index) - 1
        if sentences[sentence].section not in STATING:
            continue
        statuses = cues[index]
        if "historical" in statuses or "hypothetical" in statuses:
            continue
        finding, there, head = read_term(terms, index, bounds[sentence], bounds[sentence + 1])
        negated, hedged = "negated" in statuses, "hedged" in statuses or index in in_doubt
        if not finding or negated and not there:  # "not normal" does not say what is wrong
            continue
        if finding == "acute":
            finding, negated = "normal" if negated else "other", False
        status = "negative" if negated or not there else "uncertain" if hedged else "positive"
        mentions.append(Mention(finding, status, *terms.offsets(min(index, head), max(index, head) + 1)))
    return mentions


def read_term(terms: Terms, index: int, first: int, stop: int) -> tuple[str, bool, int]:
    """The class that a term speaks of, if any, whether it says that it is there, and the term that it describes."""
    value = terms.values[index]
    if value in ("calcified", "calcinosis"):
        return calcification(terms, index, first, stop), True, index
    if terms.kinds[index] == K.FINDING:
        return value, True, index
    for head in described(terms.kinds, index, first, stop):
        if pair := PAIRS.get((terms.values[head], value)):
            return *pair, head
    return "normal" if value == "normal" else "", True, index


def described(kinds: str, trait: int, first: int, stop: int) -> range:
    """The terms that a trait describes: the noun after it, or else the subjects before it."""
    if noun := _HEAD_AFTER.match(kinds, trait + 1, stop):
        return range(noun.end() - 1, noun.end())
    subjects = _SUBJECT.search(kinds, max(first, trait - 30), trait)
    return range(*subjects.span(1)) if subjects else range(0)


def calcification(terms: Terms, index: int, first: int, stop: int) -> str:
    """MeSH files calcified granulomas and atherosclerosis under headings of their own."""
    following = terms.kinds.find(K.FINDING, index + 1, min(stop, index + 8))
    is_granuloma = following > 0 and terms.words[following] in ("granuloma", "granulomas", "granulomata")
    if is_granuloma and not terms.kinds[index + 1 : following].strip(K.WORD + K.TRAIT + K.STRUCTURE + K.AND):
        return "other"
    return "other" if "atherosclerosis" in terms.values[max(first, index - 3) : index] else "calcinosis"


MENTIONS = Slot("finding_mentions", find_mentions, list[Mention])


def summarize(doc: Doc) -> dict[str, str]:
    """As in IU X-ray, "other" stands only where no abnormal class does, and "normal" where neither does."""
    mentions = MENTIONS.get(doc)
    said = {finding: status for rank in STATUSES for finding, status, _, _ in mentions if status == rank}
    findings = {name: said[name] for name in ABNORMAL if name in said}
    if all(status == "negative" for status in findings.values()):
        if said.get("other", "negative") != "negative":
            findings["other"] = said["other"]
        elif said.get("normal") == "positive":
            findings = {"normal": "positive"} | findings
    return findings


FINDINGS = Slot("findings", summarize, dict[str, str])


class FindingLabeler:
    """Sets `doc._.findings`, and the words behind it in `doc._.finding_mentions`."""

    def __init__(self, matched: bool) -> None:
        self.matched = matched
        MENTIONS.expose("finding_mentions")
        FINDINGS.expose("findings")

    def __call__(self, doc: Doc) -> Doc:
        MENTIONS.set(doc, find_mentions(doc, self.matched))
        FINDINGS.set(doc, summarize(doc))
        return doc


class TermsOnly:
    """Takes the tokenizer's place: a Doc that is only asked for findings needs terms, but no tokens."""

    files = FILES

    def __init__(self, vocab: Vocab) -> None:
        self.vocab, self.lexicon = vocab, shipped_lexicon(FILES)

    def __call__(self, text: str) -> Doc:
        TERMS.set(doc := Doc(self.vocab), self.lexicon.match(text))
        return doc


@cache
def bulk_labeler() -> Language:
    """Gives the same `doc._.findings` as `labeler()` in about half the time, on Docs that are otherwise empty."""
    nlp = Language(max_length=LONGEST_REPORT, create_tokenizer=lambda nlp: TermsOnly(nlp.vocab))
    nlp.add_pipe("radspan_findings")
    return nlp


def label_texts(texts: Iterable[str]) -> Iterator[list[int]]:
    """A 0 or 1 for each class of each text. Uncertain is present; denials alone are normal; silence is "other"."""
    for doc in bulk_labeler().pipe(texts):
        present = {name for name, status in doc._.findings.items() if status != "negative"}
        yield label_vector(present or {"normal" if doc._.findings else "other"})
