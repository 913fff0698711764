"""How many lesions a noun phrase says that there are."""

import re
from collections.abc import Iterator

from ...core import kinds as K
from ...core.kinds import grammar
from .phrases import Parse, Phrase
from .types import Attribute

_COUNT = grammar("(BOUND)? (NUMBER) (?:[OR TO DASH] (NUMBER))? | (QUANTITY)")  # "at least 3", "3 or 4", "several"
# "(x3)", ", at least 3,", ", 3 in number,"
_COUNT_AFTER = grammar("""OPEN? TIMES (NUMBER) | [^LESION DIAGNOSIS MEASURE]{0,12}? [COMMA OPEN]
    (?:BOUND (NUMBER) [COMMA CLOSE STOP] | BOUND? (NUMBER) IN? [HASH WORD TRAIT] [COMMA CLOSE STOP])""")
_QUANTITY_AFTER = grammar("[^LESION DIAGNOSIS]{0,14}? BE [NOW WORD]? (QUANTITY)")  # "are now innumerable"


def counts(parse: Parse, phrase: Phrase) -> Iterator[Attribute]:
    """A stated count as "3", "3-4" or "3+". An open quantity such as "multiple" has that word for its detail."""
    terms, shape, head = parse.terms, parse.shape, phrase.head
    for match in _COUNT.finditer(shape, phrase.first, head + 1):
        if match[4]:
            value, word = parse.values[match.start()], parse.words[match.start()]
            yield Attribute("hasCount", *terms.at(match.start()), value, word if value.endswith("+") else "")
        elif count := _numbers(parse, match):
            yield Attribute("hasCount", *terms.offsets(*match.span()), count)
    if said := _QUANTITY_AFTER.match(shape, head + 1):
        index = said.start(1)
        if parse.values[index] == "4+" and parse.words[index] != "diffuse":
            yield Attribute("hasCount", *terms.at(index), "4+", "innumerable")
    if (after := _COUNT_AFTER.match(shape, head + 1)) and after.lastindex:
        index = after.start(after.lastindex)
        is_count = not after[3] or parse.words[after.end() - 2] in ("number", "in total", "in all")
        if is_count and _as_count(parse.values[index]) > 1:
            is_open = parse.values[index - 1] in ("least", "more")
            yield Attribute("hasCount", *terms.at(index), parse.values[index] + "+" * is_open)


def _numbers(parse: Parse, match: re.Match[str]) -> str | None:
    index = match.start(2)
    least = parse.values[index]
    if not _as_count(least) or parse.terms.glued(index) and parse.shape[index - 1] == K.WORD:  # as in "T2"
        return None
    if "duration" in parse.values[match.end() : match.end() + 1]:
        return None
    bound = parse.values[match.start()] if match[1] else ""
    if bound in ("least", "more"):
        return f"{least}+" if bound == "least" else f"{int(least) + 1}+"
    most = parse.values[match.start(3)] if match[3] else ""
    return f"{least}-{most}" if most.isdecimal() and int(most) > int(least) else least


def _as_count(number: str) -> int:
    """Zero for a number that can be no count of lesions."""
    return int(number) if number.isdecimal() and int(number) < 100 else 0
