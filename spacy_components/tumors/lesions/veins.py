"""Tumor in a vein, against bland thrombus."""

from collections.abc import Iterator
from typing import NamedTuple

from ...anatomy.normalizer import Place
from ...core import kinds as K
from ...core.kinds import grammar
from .statements import Statement

_TRIGGER = grammar("[THROMBUS INVASION CATEGORY LESION PART]")
_OBJECT = grammar(
    "[OF IN TO ARTICLE WORD SIDE AND COMMA PLACE SEGMENT NUMBER NUMERAL QUANTITY THROMBUS INVASION ORGAN TRAIT]{0,9} VEIN"
)
_PREMODIFIER = grammar("VEIN [WORD LESION READING]? $ | VEIN [WORD TRAIT]? BE WORD? $")
_WITHIN = grammar("[BE VERB WORD]{0,4} [IN THROMBUS TO] [ARTICLE PRONOUN SIDE AND COMMA WORD]{0,9} VEIN")
_MAJOR = ("main", "right", "left", "middle", "inferior")


class VeinFinding(NamedTuple):
    """`kind` is "tumor", "signs of tumor" (an enhancing thrombus), "thrombus" or "bland"."""

    kind: str
    status: bool | None
    offsets: tuple[int, int]
    veins: list[Place]


def vein_findings(statement: Statement) -> Iterator[VeinFinding]:
    shape, values = statement.shape, statement.values
    veins = [place for index, place in statement.places if _is_liver_vein(place) and statement.is_affected(index)]
    is_other_vein = not veins and "other vein" in values
    is_bland = any(value == "bland" and statement.status(i) is not False for i, value in enumerate(values))
    for match in _TRIGGER.finditer(shape):
        index = match.start()
        kind, value = shape[index], values[index]
        if is_other_vein or (found := _kind(statement, index, kind, value, bool(veins))) is None:
            continue
        if found == "signs of tumor" and is_bland or value == "bland":
            found = "bland"
        yield VeinFinding(found, statement.status(index), statement.offsets(index), veins)


def _kind(statement: Statement, index: int, kind: str, value: str, has_vein: bool) -> str | None:
    shape, values = statement.shape, statement.values
    if value == "LR-TIV" or kind == K.THROMBUS and value == "tumor":
        return "tumor"
    if kind == K.INVASION:
        target = _OBJECT.match(shape, index + 1)
        if (
            not (target or value == "invades" and _PREMODIFIER.search(shape, max(index - 4, 0), index))
            or not has_vein
            and K.VEIN not in shape
        ):
            return None
        subject = max(shape.rfind(code, 0, index) for code in K.LESION + K.DIAGNOSIS + K.THROMBUS)
        by_tumor = (
            value == "invades"
            or subject >= 0
            and shape[subject] != K.THROMBUS
            and statement.words[index].endswith(("into", "enters", "entered", "fills"))
        )
        return "tumor" if by_tumor else None
    if kind == K.LESION:
        return "tumor" if value == "tumor" and _WITHIN.match(shape, index + 1) else None
    if (
        value in ("thrombus", "bland")
        or kind == K.PART
        and has_vein
        and statement.words[index].endswith(("tissue", "material"))
        and (
            K.THROMBUS in shape
            or K.INVASION in shape
            or _WITHIN.match(shape, index + 1)
            or "by" in statement.words[:index]
        )
    ):
        enhances = any(
            code == K.ENHANCEMENT and values[i] == "enhancing" and statement.status(i) for i, code in enumerate(shape)
        )
        is_read = any(
            values[i] in ("cancer", "tumor") and K.FAVOR in shape[index:i] and statement.status(i)
            for i in range(index, len(shape))
        )
        if enhances and has_vein or is_read:
            return "signs of tumor"
        return "thrombus" if kind == K.THROMBUS else None
    return None


def _is_liver_vein(place: Place) -> bool:
    return place.organ in ("portal vein", "hepatic vein", "inferior vena cava")


def vein_level(findings: list[VeinFinding], words: list[str]) -> str | None:
    """ "major", "branch", or None for a vein that is not named closely enough. Vp and Vv grades name one too."""
    names = {place.name for finding in findings for place in finding.veins}
    if any(name.startswith(_MAJOR) for name in names) or not {"vp 3", "vp 4", "vv 2", "vv 3"}.isdisjoint(words):
        return "major"
    return (
        "branch"
        if any(name.startswith("branch") for name in names) or not {"vp 1", "vp 2", "vv 1"}.isdisjoint(words)
        else None
    )
