"""The entities of a sentence that can be related to a lesion, each with the term where it starts."""

from collections.abc import Iterator

from ...anatomy.organs import LIVER
from ...core import kinds as K
from ...core.kinds import grammar
from .measurements import measurements
from .passages import Passage
from .phrases import Parse, Phrase
from .types import Attribute

_TELLING = grammar("[DIAGNOSIS READING CATEGORY TREATMENT VIABILITY ENHANCEMENT TRAIT CHANGE EXTENT LESION RANK]")
_COUNT = grammar("(BOUND)? (NUMBER) (?:[OR TO DASH] (NUMBER))? | (QUANTITY)")
_COUNT_AFTER = grammar(
    "OPEN? TIMES (NUMBER) | [^LESION DIAGNOSIS MEASURE]{0,12}? [COMMA OPEN] (?:BOUND (NUMBER) [COMMA CLOSE STOP] | BOUND? (NUMBER) IN? [HASH WORD] [COMMA CLOSE STOP])"
)
_QUANTITY_AFTER = grammar("[^LESION DIAGNOSIS]{0,14}? BE [NOW WORD]? QUANTITY")
_FAVORED_AFTER = grammar("COMMA? BE{0,2} WORD? FAVOR (?:[STOP COMMA CLOSE SEMICOLON NEGATION] | $)")
_LANDMARK = grammar("NEAR [ARTICLE WORD SIDE TRAIT]{0,3} $")
_TAKES_UP = ("replac", "occup", "involv", "infiltrat", "through", "fill", "tak", "affect", "across")
_DONE = frozenset(
    [
        "after",
        "following",
        "post",
        "p",
        "prior",
        "previous",
        "since",
        "underwent",
        "undergone",
        "recent",
        "interval",
        "received",
        "subjected",
    ]
)


def entities(passage: Passage) -> list[tuple[int, Attribute]]:
    parse = passage.parse
    found = list(measurements(passage)) if parse.sizes else []
    for index, places in parse.places.items():
        if (
            places[0].organ == LIVER
            and places[0].name != LIVER
            and (
                places[0].name.startswith(("falciform", "gallbladder", "dome"))
                or parse.terms.words[index - 1] == "between"
                or not _LANDMARK.search(parse.shape, max(index - 4, 0), index)
            )
        ):
            found += [(index, Attribute("locatedIn", p.start, p.end, p.name, str(p.group))) for p in places]
    for match in _TELLING.finditer(parse.shape):
        index = match.start()
        if passage.has("hypothetical", index):  # "MRI to exclude HCC" asks for a work-up
            is_cancer = parse.shape[index] in K.DIAGNOSIS + K.READING and parse.terms.words[
                passage.cue("hypothetical", index) or 0
            ].endswith(("exclude", "rule out"))
            told = ("hasTumEvid", "work-up", "stated") if is_cancer else None
        else:
            told = None if passage.has("historical", index) else _told(passage, index)
        if told:
            found.append((index, Attribute(told[0], parse.terms.starts[index], parse.terms.ends[index], *told[1:])))
    found.sort(key=lambda entity: entity[0])
    return found


def _told(passage: Passage, index: int) -> tuple[str, str, str] | None:
    """The relation, value and detail that one term gives."""
    shape, terms = passage.parse.shape, passage.parse.terms
    kind, value, denied = shape[index], terms.values[index], passage.has("negated", index)
    is_head = kind == K.DIAGNOSIS and any(p.head == index and p.role == "tumor" for p in passage.parse.phrases)
    denied = denied and not is_head  # "no response of the HCC"
    if value == "calcification" and not is_head and shape[index - 1] not in K.BE + K.FAVOR + K.ARTICLE:
        return None
    if kind in K.TRAIT + K.CHANGE + K.RANK:
        return None if denied else ("hasTrait", value, "")
    if kind == K.TREATMENT:
        if (
            denied
            and value == "treated"
            and K.LESION not in shape[index : index + 6]
            and K.SITE not in shape[index : index + 6]
        ):
            return "hasTreatment", "untreated", ""
        is_landmark = (
            _LANDMARK.search(shape, max(index - 4, 0), index)
            and K.LESION not in shape[index : index + 3]
            and K.SITE not in shape[index : index + 3]
        )
        return (
            ("hasTreatment", value, "")
            if not is_landmark and (value != "procedure" or _was_done(passage, index))
            else None
        )
    if kind == K.EXTENT:
        is_taken_up = value == "confluent" or any(
            word.startswith(_TAKES_UP) for word in terms.words[max(index - 4, 0) : index + 7]
        )
        return ("hasExtent", value, "") if is_taken_up and not denied else None
    if kind == K.ENHANCEMENT:
        return "hasViability", "not enhancing" if denied or value == "none" else "enhancing", ""
    if kind == K.VIABILITY or value == "recurrence" or value == "tumor" and denied:
        if value == "nonviable":
            return (
                ("hasViability", "viable", "stated")
                if passage.cue("negated", index) == index - 1
                else ("hasViability", value, "stated")
            )
        gone = denied
        return "hasViability", "nonviable" if gone else "viable", "" if gone else certainty(passage, index)
    if terms.words[index].startswith("satellite"):
        return "hasTrait", "satellite", ""
    if denied or kind == K.LESION and value != "tumor" or kind == K.CATEGORY and _was_earlier(passage, index):
        return None
    return "hasTumEvid", value, certainty(passage, index)


def _was_done(passage: Passage, index: int) -> bool:
    """Whether a procedure lies in the past, and is not merely proposed."""
    shape, words = passage.parse.shape, passage.parse.terms.words
    names_a_site = shape[index + 1 : index + 2] in (K.SITE, K.LESION, K.VAGUE) or K.SITE in shape[:index]
    return (
        names_a_site
        or not _DONE.isdisjoint(words[max(index - 4, 0) : index])
        or words[index + 1 : index + 2] in (["effect"], ["response"])
    )


def _was_earlier(passage: Passage, index: int) -> bool:
    terms = passage.parse.terms
    return (
        passage.has("prior", index)
        or terms.words[index - 1] in ("from", "was")
        and index > 0
        and K.CATEGORY in passage.parse.shape[:index] + passage.parse.shape[index + 1 :]
    )


def certainty(passage: Passage, index: int) -> str:
    """ "stated", "favored", "possible" (one of a differential) or "doubtful" (not excluded)."""
    shape, values = passage.parse.shape, passage.parse.terms.values
    cue = passage.cue("hedged", index)
    if _FAVORED_AFTER.match(shape, index + 1):
        return "favored"
    if cue is not None:
        return (
            "doubtful"
            if values[cue] in ("doubtful", "unassessed") or "work-up" in values and "r / o" in passage.parse.terms.words
            else "possible"
        )
    lead = shape[max(index - 6, 0) : index]
    if K.OR in lead[-4:] or shape[index + 1 : index + 2] == K.OR or shape[index + 1 : index + 3] == K.LESION + K.OR:
        return "possible"
    return "favored" if K.FAVOR in lead else "stated"


def counts(parse: Parse, phrase: Phrase) -> Iterator[Attribute]:
    """A stated count as "3", "3-4" or "3+". A quantity word such as "multiple" has the detail "vague"."""
    terms, head = parse.terms, phrase.head
    for match in _COUNT.finditer(parse.shape, phrase.first, head + 1):
        offsets = terms.offsets(*match.span())
        if match[4]:
            value = terms.values[match.start()]
            yield Attribute("hasCount", *offsets, value, terms.words[match.start()] if value[-1] == "+" else "")
        elif (
            (least := terms.values[match.start(2)]).isdecimal()
            and 0 < int(least) < 100
            and not (terms.glued(match.start(2)) and parse.shape[match.start(2) - 1] == K.WORD)
        ):
            bound = terms.values[match.start()] if match[1] else ""
            most = terms.values[match.start(3)] if match[3] else ""
            value = {"least": f"{least}+", "more": f"{int(least) + 1}+"}.get(
                bound, f"{least}-{most}" if most.isdecimal() and int(most) > int(least) else least
            )
            yield Attribute("hasCount", *offsets, value)
    if (
        (said := _QUANTITY_AFTER.match(parse.shape, head + 1))
        and terms.values[said.end() - 1] == "4+"
        and terms.words[said.end() - 1] != "diffuse"
    ):
        yield Attribute("hasCount", *terms.offsets(said.end() - 1, said.end()), "4+", "innumerable")
    after = _COUNT_AFTER.match(parse.shape, head + 1)
    if (
        after
        and after.lastindex
        and (number := terms.values[after.start(after.lastindex)]).isdecimal()
        and 1 < int(number) < 100
    ):
        if after.lastindex < 3 or terms.words[after.end() - 2] in ("number", "in total"):
            at_least = terms.values[after.start(after.lastindex) - 1] in ("least", "more")
            yield Attribute("hasCount", *terms.offsets(*after.span(after.lastindex)), number + "+" * at_least)
