"""Sections: the parts of a report that state findings, and those that only surround them."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from .core import kinds as K
from .core.kinds import any_of, grammar
from .core.lexicon import Terms
from .core.lines import LINES, MARKER
from .core.matcher import TERMS
from .core.store import Slot

STATING = ("findings", "impression", "addendum")  # in the order in which a later one overrules an earlier one
FINDINGS, IMPRESSION, ADDENDUM = range(len(STATING))
_PREAMBLE = ("history", "technique", "comparison")

_STUDIES = ("ct", "mr", "mri", "us", "imaging", "radiological")

_QUALIFIERS = any_of("RANK TRAIT READING ORGAN AND")
_LONGEST_PREAMBLE = 150  # terms

_HEADER = grammar("HEADER")
# "Findings" and impression (final):
_LABEL_END = grammar(
    "(COMMA HEADER COMMA?)? [HEADER WORD AND SLASH OF ARTICLE PREPOSITION]{0,3} (OPEN [^CLOSE]{1,10} CLOSE)? COLON"
)
_LEAD = grammar("[BULLET DASH HASH COLON]* [WORD BULLET ORGAN DASH HASH]{0,2}")  # "*** Liver" findings
_BARE_END = grammar("[HEADER WORD AND SLASH PREPOSITION]{0,2} [STOP CLOSE]? [BULLET DASH HASH COLON]*")
# ". The liver", ". There is"
_OBSERVATION = grammar("(?<=STOP) (ARTICLE? ORGAN | [^STOP]{0,40} (THERE | BE VERB | VERB NUMBER))")
_LESION = grammar("[LESION DIAGNOSIS]")
# "LR-1 benign, LR-2 probably benign, ..."
_GLOSSARY = grammar("(CATEGORY [^CATEGORY UNIT SEGMENT LOBE ARTICLE]{1,14}){3,} CATEGORY [^STOP]{0,12}")


class Section(NamedTuple):
    """`name` is title, history, technique, comparison, findings, impression, addendum, recommendation or legend."""

    name: str
    start: int
    end: int


def find_sections(doc: Doc) -> list[Section]:
    terms, lines = TERMS.get(doc), LINES.get(doc)
    if not terms.kinds:
        return []
    breaks = [*lines, total := len(terms.kinds)]
    names = _settle_doubtful(_headers(terms, breaks))
    opens_findings = min((first for first in names if _opens_findings(terms, lines, first)), default=-1)
    if 0 not in names:
        names = {0: "title" if _has_title(terms.kinds, breaks[1], names, opens_findings) else "findings"} | names
    if terms.kinds.count(K.CATEGORY) > 3:
        _add_glossaries(terms, names)
    around = "findings"
    for first, stop in pairwise([*sorted(names), total]):
        name = names[first]
        if name in STATING:
            around = name
        elif (end := _end_of_aside(terms, lines, breaks, name, first, stop, first < opens_findings)) < stop:
            names[end] = around
    return [Section(names[first], *terms.offsets(first, stop)) for first, stop in pairwise([*sorted(names), total])]


def _has_title(kinds: str, line_end: int, names: dict[int, str], opens_findings: int) -> bool:
    """Whether the text before the first header is a bare line, or a short preamble to the findings."""
    if names and K.UNIT not in kinds[:line_end] and K.STOP not in kinds[:line_end]:
        return True
    states_earlier = any(name in STATING for first, name in names.items() if first < opens_findings)
    return 0 < opens_findings < _LONGEST_PREAMBLE and K.UNIT not in kinds[: min(names)] and not states_earlier


def _opens_findings(terms: Terms, lines: dict[int, bool], first: int) -> bool:
    """The headers "Findings" and "MR findings" do; "Other findings" comes after some."""
    if terms.words[first] in _STUDIES and "findings" in terms.values[first : first + 3]:
        return True
    is_qualified = first > 0 and first not in lines and terms.kinds[first - 1] in _QUALIFIERS
    return terms.values[first] == "findings" and not is_qualified


def _headers(terms: Terms, breaks: list[int]) -> dict[int, str]:
    """A header word counts before a colon, or on a line of its own."""
    kinds, found, done = terms.kinds, {}, 0
    for match in _HEADER.finditer(kinds):
        index = match.start()
        if index < done:
            continue
        line = bisect_right(breaks, index)
        first, stop = breaks[line - 1], breaks[line]
        leads = _LEAD.fullmatch(kinds, first, index) is not None
        if label := _LABEL_END.match(kinds, index + 1, stop):
            if leads or label.end() == index + 2 or kinds[index - 1] == K.STOP:
                found[first if leads else index], done = terms.values[index], label.end()
        elif leads and _BARE_END.fullmatch(kinds, index + 1, stop) and (index == first or kinds[stop - 1] != K.STOP):
            found[first], done = terms.values[index], stop
        elif index == first and (kinds[index + 1 : index + 2] in K.DASH + K.CLOSE or terms.values[index] == "addendum"):
            found[first] = terms.values[index]
    return found


def _settle_doubtful(names: dict[int, str]) -> dict[int, str]:
    """Words like "Comment" and "Diagnosis" head an impression in one report, and a mere field in another."""
    given = list(names.values())
    settled: dict[int, str] = {}
    for place, (first, name) in enumerate(names.items()):
        if name == "history or impression":
            late = "findings" in given[:place] or "impression" not in given and place == len(given) - 1 and first > 40
            name = "field or impression" if late else "history"
        if name == "field or impression":
            if "impression" in given or name in given[place + 1 :] or given.count(name) > 2:
                continue
            name = "impression"
        follows_its_like = name == "findings" and list(settled.values())[-1:] == [name]
        if follows_its_like or name == "findings" and _is_in_addendum(name, given[:place]):
            continue
        is_amended = name == "impression" and name in given[:place] and "addendum" in given[given.index(name) : place]
        settled[first] = "addendum" if is_amended else name
    return settled


def _is_in_addendum(name: str, earlier: list[str]) -> bool:
    """Whether a header is one that the report had already, before its addendum."""
    return "addendum" in earlier and name in earlier[: earlier.index("addendum")]


def _add_glossaries(terms: Terms, names: dict[int, str]) -> None:
    """A run of different categories with no size or place among them is a legend, with or without a header."""
    for run in _GLOSSARY.finditer(terms.kinds):
        listed = [terms.values[i] for i in range(*run.span()) if terms.kinds[i] == K.CATEGORY]
        if len(set(listed)) > 3 and run[0].count(K.LESION) < 2 and not any(run.start() < i < run.end() for i in names):
            names.setdefault(run.start(), "legend")


def _end_of_aside(
    terms: Terms, lines: dict[int, bool], breaks: list[int], name: str, first: int, stop: int, findings_follow: bool
) -> int:
    """Where a section that states no findings ends, when no header says so."""
    kinds = terms.kinds
    later = breaks[bisect_right(breaks, first) : bisect_left(breaks, stop)]
    if findings_follow and name in (*_PREAMBLE, "title") and stop - first < _LONGEST_PREAMBLE:
        return next((start for start in later if kinds.startswith(K.ORGAN + K.COLON, start)), stop)
    content = kinds.find(K.COLON, first, first + 6) + 1 or first + 1
    is_list = content in lines and MARKER.match(kinds, content)
    end = stop
    for start in later:
        listed = is_list and MARKER.match(kinds, start) or name == "legend" and K.CATEGORY in kinds[start : start + 3]
        if start > content and not listed and (lines[start] or name != "recommendation"):
            end = start
            break
    if name == "title":
        return min(breaks[1], stop)
    if name == "technique":  # it names organs and sizes too, but no lesion
        end = min(end, _sentence_with_lesion(kinds, content, end))
    observation = _OBSERVATION.search(kinds, content, end) if name in _PREAMBLE else None
    return observation.start() if observation else end


def _sentence_with_lesion(kinds: str, first: int, stop: int) -> int:
    lesion = _LESION.search(kinds, first, stop)
    return max(kinds.rfind(K.STOP, first, lesion.start()) + 1, first) if lesion else stop


SECTIONS = Slot("sections", find_sections, list[Section])
