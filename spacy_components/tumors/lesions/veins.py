"""Tumor in a vein, against bland thrombus."""

from collections.abc import Iterator
from typing import NamedTuple

from ...anatomy.normalizer import Place
from ...core import kinds as K
from ...core.kinds import grammar
from ...core.lexicon import Offsets
from ...core.words import preceding
from .statements import Statement

_TRIGGER = grammar("[THROMBUS INVASION CATEGORY LESION PART HEDGED]")
# "invasion" of the segment 5 branch of the portal vein
_OBJECT = grammar("""[OF IN TO ARTICLE WORD SIDE AND COMMA PLACE SEGMENT NUMBER NUMERAL QUANTITY THROMBUS INVASION ORGAN
    TRAIT]{0,9} VEIN""")
_PREMODIFIER = grammar("VEIN [WORD LESION READING]? $ | VEIN [WORD TRAIT]? BE WORD? $")  # portal vein is "invaded"
# "tumor" is seen in the left portal vein
_WITHIN = grammar("[BE VERB WORD]{0,4} [IN THROMBUS TO] [ARTICLE PRONOUN SIDE AND COMMA WORD]{0,9} VEIN")
_OWN_WORDS = grammar("[BE VERB IN TO ARTICLE SIDE WORD STRUCTURE]*")
_BLOCKED = frozenset(["occluded", "filled", "expanded", "distended", "obstructed", "replaced"])
_MAJOR = ("main", "right", "left", "middle", "inferior")


class VeinFinding(NamedTuple):
    """`kind` is "tumor", "signs of tumor" (an enhancing thrombus), "thrombus" or "bland"."""

    kind: str
    status: bool | None
    offsets: Offsets
    section: int
    veins: list[Place]


def vein_findings(statement: Statement) -> Iterator[VeinFinding]:
    shape, values = statement.shape, statement.values
    veins = [place for index, place in statement.places if _is_liver_vein(place) and statement.is_affected(index)]
    if not veins and "other vein" in values:
        return
    is_bland = "bland" in values and any(
        value == "bland" and statement.status(i) is not False for i, value in enumerate(values)
    )
    for match in _TRIGGER.finditer(shape):
        index = match.start()
        if found := _finding(statement, index, bool(veins)):
            found = "bland" if found == "signs of tumor" and is_bland or values[index] == "bland" else found
            status = statement.status(index)
            if shape[index] == K.HEDGED or status and is_bland and preceding(shape, index) == K.OR:
                status = None
            yield VeinFinding(found, status, statement.offsets(index), statement.section, veins)


def _finding(statement: Statement, index: int, has_vein: bool) -> str | None:
    kind, value = statement.shape[index], statement.values[index]
    if statement.words[index].endswith("thrombus") and _is_in_a_duct(statement, index):
        return None
    if value == "LR-TIV" or kind == K.THROMBUS and value == "tumor":
        return "tumor"
    if kind == K.INVASION:
        return "tumor" if _enters_a_vein(statement, index, has_vein) and _is_by_tumor(statement, index) else None
    if kind == K.LESION:
        is_inside = _WITHIN.match(statement.shape, index + 1) or has_vein and _blocks_a_vein(statement, index)
        return "tumor" if value == "tumor" and is_inside else None
    if kind == K.HEDGED:  # "the portal vein cannot be assessed"
        return "tumor" if value == "unassessed" and has_vein and K.LESION not in statement.shape[:index] else None
    if value in ("thrombus", "bland") or kind == K.PART and has_vein and _fills_a_vein(statement, index):
        if has_vein and _enhances(statement, index) or _is_read_as_tumor(statement, index):
            return "signs of tumor"
        return "thrombus" if kind == K.THROMBUS else None
    return None


def _is_in_a_duct(statement: Statement, index: int) -> bool:
    """As in "tumor thrombus is confined to the bile duct"."""
    rest = _OWN_WORDS.match(statement.shape, index + 1)
    assert rest
    is_biliary = "duct" in statement.values[index : rest.end()] or "biliary" in statement.words[index : rest.end()]
    return is_biliary and K.VEIN not in statement.shape and "portal" not in statement.words[index]


def _blocks_a_vein(statement: Statement, index: int) -> bool:
    """As in "the vein is occluded by tumor" and "thrombus, bland versus tumor"."""
    before = statement.words[max(index - 4, 0) : index]
    is_passive = not _BLOCKED.isdisjoint(before) and ("by" in before or "with" in before) and "the" not in before
    return is_passive or "bland" in before and statement.shape[index - 1] == K.OR


def _enters_a_vein(statement: Statement, index: int, has_vein: bool) -> bool:
    shape = statement.shape
    follows_vein = statement.values[index] == "invades" and _PREMODIFIER.search(shape, max(index - 4, 0), index)
    return bool(follows_vein or _OBJECT.match(shape, index + 1)) and (has_vein or K.VEIN in shape)


def _is_by_tumor(statement: Statement, index: int) -> bool:
    """Only tumor "invades", but a thrombus too "extends into"."""
    subject = max(statement.shape.rfind(kind, 0, index) for kind in (K.LESION, K.DIAGNOSIS, K.THROMBUS))
    is_tumor = subject >= 0 and statement.shape[subject] != K.THROMBUS
    enters = statement.words[index].endswith(("into", "through", "enters", "entered", "fills"))
    return statement.values[index] == "invades" or is_tumor and enters


def _fills_a_vein(statement: Statement, index: int) -> bool:
    """As in "soft tissue within the portal vein" and "distended by soft tissue"."""
    shape, words = statement.shape, statement.words
    is_inside = K.THROMBUS in shape or K.INVASION in shape or _WITHIN.match(shape, index + 1) or "by" in words[:index]
    return bool(is_inside) and words[index].endswith(("tissue", "material"))


def _enhances(statement: Statement, thrombus: int) -> bool:
    """Enhancement that is "due to" a thrombus is not its own."""
    first = statement.shape.rfind(K.FAVOR, 0, thrombus) + 1 if K.VAGUE in statement.shape[:thrombus] else 0
    terms = enumerate(zip(statement.shape[first:], statement.values[first:], strict=True), first)
    return any(term == (K.ENHANCEMENT, "enhancing") and statement.status(index) for index, term in terms)


def _is_read_as_tumor(statement: Statement, index: int) -> bool:
    """As in "thrombus, likely malignant"."""
    favor, values = statement.shape.find(K.FAVOR, index), statement.values
    readings = range(favor + 1, len(values)) if favor >= 0 else ()
    return any(values[i] in ("cancer", "tumor") and statement.status(i) for i in readings)


def _is_liver_vein(place: Place) -> bool:
    return place.organ in ("portal vein", "hepatic vein", "inferior vena cava")


def vein_level(findings: list[VeinFinding], words: list[str]) -> str | None:
    """Either "major" or "branch", or None for a vein not named closely enough. Vp and Vv grades name one too."""
    names = {place.name for finding in findings for place in finding.veins}
    if any(name.startswith(_MAJOR) for name in names) or not {"vp 3", "vp 4", "vv 2", "vv 3"}.isdisjoint(words):
        return "major"
    if any(name.startswith("branch") for name in names) or not {"vp 1", "vp 2", "vv 1"}.isdisjoint(words):
        return "branch"
    return None
