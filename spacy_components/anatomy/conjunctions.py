"""Conjunction expansion (Yim et al., section 6.2), by token grammar.

Segments branch to the right ("segments 2, 4A/B and 5"); veins and lobes to the left ("main and left portal veins").
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from ..core import kinds as K
from ..core.kinds import grammar
from ..core.lexicon import Terms
from ..core.matcher import TERMS
from ..core.store import Slot
from ..core.words import preceding

# "segment 5", "IV and V segments" or "main and left portal veins". The look-ahead only saves time.
_PHRASE = grammar("""(?=[SEGMENT NUMERAL RANK SIDE]) (?: (SEGMENT COLON? HASH? OPEN?) (?=[NUMBER NUMERAL])
    | ((?:NUMERAL [COMMA AND SLASH DASH]?){1,8} | RANK) (?:ORGAN? SEGMENT (?![NUMBER NUMERAL]) | (?<=TO NUMERAL))
    | ((?:SIDE{1,4} [COMMA AND OR SLASH]{1,2} ARTICLE?){0,6} SIDE{1,4})
      (?:ORGAN? [LOBE SEGMENT] (?![NUMBER NUMERAL]) | VEIN | ORGAN))""")
# After the 2 of "segment 5, 2 cm" or "segment 5, 2 in segment 6".
_NOT_A_SEGMENT = grammar("[UNIT TIMES POINT] | [TO AND] NUMBER UNIT | IN SEGMENT | COLON NUMBER [^UNIT TIMES]")
_JOINT = grammar("[COMMA AND OR SLASH DASH TO PREPOSITION]{0,2} ARTICLE? SEGMENT?")
# "Lesion, Segment, Size, Enhancement" over "1, 5, 22 mm"
_TABLE_HEAD = grammar("""SEGMENT (?<=[WORD COMMA SLASH STOP HASH] SEGMENT)
    (?=[COMMA SLASH]? [WORD BOUND NOW]{1,2} [COMMA SLASH ENHANCEMENT PRIOR])""")
_TABLE_ROW = grammar("HASH? NUMBER [COMMA SLASH]? ([NUMBER NUMERAL]) [COMMA SLASH]? NUMBER UNIT")
_RANGES = (K.DASH, K.TO, K.PREPOSITION)
_ONE_PLACE = ("junction of", "border of", "boundary of", "transition of", "between")
_SEGMENTS = {*"12345678", "4a", "4b"}
_ORDINALS = dict(
    zip(("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"), "12345678", strict=True)
)
_SECTION_SIDES = ("anterior", "posterior", "lateral", "medial")


class Conjunction(NamedTuple):
    """`groups` holds the phrases spelled out. Those in one group were written as one place, as "segment 5/8" is."""

    start: int
    end: int
    groups: tuple[tuple[str, ...], ...]

    @property
    def phrases(self) -> list[str]:
        return [phrase for group in self.groups for phrase in group]


def expand_conjunctions(doc: Doc) -> list[Conjunction]:
    terms = TERMS.get(doc)
    found, done = [], 0
    for match in _PHRASE.finditer(terms.kinds):
        first, stop = match.span()
        if first < done:
            continue
        if match.lastindex == 3:
            groups = [[phrase] for phrase in _sided(terms, match)]
        else:
            groups, stop = _segments(terms, match)
        if groups:
            found.append(Conjunction(*terms.offsets(first, done := stop), tuple(map(tuple, groups))))
    return sorted({*found, *_table_cells(doc)}) if _TABLE_HEAD.search(terms.kinds) else found


def _segments(terms: Terms, match: re.Match[str]) -> tuple[list[list[str]], int]:
    """The segments of a phrase, and the term after it."""
    first, stop = match.span()
    groups: list[list[str]] = []
    if match.lastindex == 1:
        if terms.words[first] != "s" or _is_s_label(terms, first):
            groups, stop = _numbered(terms, stop)
    elif terms.kinds[stop - 1] != K.NUMERAL or terms.values[first] in ("4a", "4b"):  # only these stand bare
        ordinal = _ORDINALS.get(terms.words[first])
        groups = [[ordinal]] if ordinal else _numbered(terms, first)[0]
    if preceding(terms.words, first).endswith(_ONE_PLACE):
        groups = [[number for group in groups for number in group]]
    return [[f"segment {number}" for number in group] for group in groups if group], stop


def _table_cells(doc: Doc) -> Iterator[Conjunction]:
    """Under a header row with a segment column, a row's second number is its segment."""
    terms = TERMS.get(doc)
    for head in _TABLE_HEAD.finditer(terms.kinds):
        for row in _TABLE_ROW.finditer(terms.kinds, head.end(), head.end() + 400):
            start, cell = terms.starts[row.start()], row.start(1)
            if terms.values[cell] in _SEGMENTS and terms.text[max(start - 20, 0) : start].rstrip(" |").endswith("\n"):
                yield Conjunction(*terms.offsets(cell, cell + 1), ((f"segment {terms.values[cell]}",),))


def _is_s_label(terms: Terms, index: int) -> bool:
    """The "s" of "S5" is a segment; that of "patient's 3 cm mass" or "30 s" is not."""
    return (
        terms.starts[index + 1] - terms.ends[index] <= 1
        and preceding(terms.text, terms.starts[index]) not in ("'", "’", "/")
        or preceding(terms.kinds, index - 1) in (K.NUMBER, K.NUMERAL)
    )


def _numbered(terms: Terms, index: int) -> tuple[list[list[str]], int]:
    """The segment numbers from a term on, and the term after the last."""
    text, words, kinds, values, starts, ends = terms
    groups: list[list[str]] = []
    stop, joint, spelled = index, K.COMMA, kinds[index] == K.NUMBER and words[index].isalpha()
    last = min(len(kinds), index + 40)
    while index < last:
        number = "4b" if words[index] == "b" and groups and groups[-1][-1] == "4a" else values[index]
        if number not in _SEGMENTS or groups and not _continues(terms, index, joint, spelled):
            break
        if number == "4" and words[index + 1 : index + 2] == ["a"] and _is_suffix(terms, index + 1):
            number, index = "4a", index + 1
        if joint in _RANGES:
            groups[-1] += map(str, range(int(groups[-1][-1][0]) + 1, int(number[0])))
        if joint in _RANGES or joint == K.SLASH:
            groups[-1].append(number)
        else:
            groups.append([number])
        stop = index + 1
        link = _JOINT.match(kinds, stop)
        assert link
        index, joint = link.end(), link[0][:1]
        if joint in ("", K.SEGMENT):  # a hyphen between letters is no term: "V-VIII"
            if index == len(kinds) or text[ends[stop - 1] : starts[stop]] not in "-–":
                break
            joint = K.DASH
        elif joint == K.PREPOSITION and words[stop] != "through":
            break
        elif K.SEGMENT in link[0] and joint != K.SLASH and not terms.glued(stop + 1):
            break  # "and segment 6" is a phrase of its own
    return groups, stop


def _continues(terms: Terms, index: int, joint: str, spelled: bool) -> bool:
    """Whether a number after a segment is one more segment, and not a size, a count or an image number."""
    if terms.kinds[index] != K.NUMBER:
        return True
    if terms.kinds[index + 1 : index + 2] in (K.DIAGNOSIS, K.LESION) and preceding(terms.kinds, index - 3) == K.IN:
        return False  # "in segment 6 and 2 cysts"
    if terms.words[index].isalpha() != spelled or _NOT_A_SEGMENT.match(terms.kinds, index + 1):
        return False
    is_image = terms.kinds[index + 1 : index + 3] == K.SLASH + K.NUMBER and terms.values[index + 2] not in _SEGMENTS
    return not is_image and (joint != K.DASH or terms.glued(index))


def _is_suffix(terms: Terms, index: int) -> bool:
    """Whether the "a" in "segment IV a" ends the segment's name, and is no article."""
    following = terms.kinds[index + 1 : index + 2]
    return (
        terms.text[terms.starts[index] - 1] == "-"
        or following not in K.WORD + K.NUMBER + K.TRAIT + K.LESION + K.CHANGE
        or not following
    )


def _sided(terms: Terms, match: re.Match[str]) -> Iterator[str]:
    kinds, values = terms.kinds, terms.values
    head = match.end() - 1
    name, sides = values[head], []
    if kinds[head] == K.ORGAN:  # "right hepatic mass", "left liver"
        if name != "liver":
            return
        name = "lobe"
    for index in range(match.start(), match.end(3) + 1):
        if kinds[index] == K.SIDE:
            sides.append(values[index])
        elif sides:
            if phrase := _vein(sides, name) if kinds[head] == K.VEIN else _lobe(sides, name):
                yield phrase
            sides = []


def _vein(sides: list[str], vein: str) -> str | None:
    is_branch = any(side in (*_SECTION_SIDES, "branch") for side in sides)
    if vein not in ("portal vein", "hepatic vein"):
        return "branch of portal vein" if vein == "vein" and is_branch else None
    if is_branch:
        return f"branch of {vein}"
    return " ".join([*[side for side in sides if side != "along"][-1:], vein])


def _lobe(sides: list[str], head: str) -> str | None:
    """ "Left lateral segment" is an older name for the section. "Posterior right lobe" only says where in the lobe."""
    if sides[-1] in _SECTION_SIDES and (head != "lobe" or len(sides) > 1):
        return f"{sides[-1]} section"
    return f"{sides[-1]} lobe" if sides[-1] in ("right", "left") else None


CONJUNCTIONS = Slot("conjunctions", expand_conjunctions, list[Conjunction])
