"""Clinical cells as the inputs of staging. A value that cannot be read for certain is an error that names it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from radspan.readers.cells import filled, quoted
from radspan.readers.columns import squashed

Bounds = tuple[float, float | None]

UNKNOWN = {"unknown", "unk", "notdone", "nd", "pending", "missing", "notavailable", "notassessed"}
YES_NO = dict.fromkeys(("yes", "y", "true", "t", "1"), True) | dict.fromkeys(("no", "n", "false", "f", "0"), False)
ABSENT = ("none", "no", "absent", "false", "0")
GRADES = {"1": 1, "i": 1, "2": 2, "ii": 2, "3": 3, "iii": 3, "4": 4, "iv": 4}
CLASS_OF_SCORE = {str(score): "ABC"[(score > 6) + (score > 9)] for score in range(5, 16)}
CHILD_PUGH = {name.lower(): name for name in "ABC"} | CLASS_OF_SCORE
CHILD_PUGH |= {name.lower() + score: name for score, name in CLASS_OF_SCORE.items()}
LABEL = re.compile(r"child[- ]?pugh|ctp|class|score|points|ecog|ps|grade")

# role -> (the spellings and what they mean, what to write instead of a bad value)
WORDS: dict[str, tuple[Mapping[str, Any], str]] = {
    "child_pugh": (CHILD_PUGH, "A, B, C or a score from 5 to 15"),
    "child_pugh_score": (CHILD_PUGH, "a score from 5 to 15"),
    "ecog": ({str(n): n for n in range(5)}, "0 to 4"),
    "ascites": (
        dict.fromkeys(ABSENT, "none")
        | dict.fromkeys(("mild", "slight", "small", "trace", "controlled"), "mild")
        | dict.fromkeys(("moderate", "severe", "moderatetosevere", "large", "tense", "refractory"), "moderate"),
        "none, mild, moderate or severe",
    ),
    "encephalopathy": (
        dict.fromkeys(ABSENT, 0) | GRADES | {"1-2": 2, "i-ii": 2, "3-4": 4, "iii-iv": 4},
        "none or a grade from 1 to 4",
    ),
    "transplant_candidate": (YES_NO, "yes or no"),
    "distant_metastasis": (YES_NO | {"m1": True, "m0": False}, "yes or no"),
}
AFP_UNITS = ("", "ngml", "ugl", "mcgl")
# role -> unit -> (the field of `Clinical`, the divisor to its unit, the range of living patients)
LABS: dict[str, dict[str, tuple[str, int, tuple[float, float]]]] = {
    "afp": dict.fromkeys(AFP_UNITS, ("afp", 1, (0, 1e8))),
    "peak_afp": dict.fromkeys(AFP_UNITS, ("peak_afp", 1, (0, 1e8))),
    "bilirubin": {"mgdl": ("bilirubin_mg_dl", 1, (0, 90)), "umoll": ("bilirubin_umol_l", 1, (0, 1500))},
    "albumin": {"gdl": ("albumin_g_dl", 1, (0.5, 7)), "gl": ("albumin_g_dl", 10, (5, 70))},
    "inr": {"": ("inr", 1, (0.5, 25))},
}
MEASURE = re.compile(r"([<>]=?|[≤≥])? ?(\d[\d,. ']*|\.\d+)(e[+-]?\d\d?)? ?(\D*)")
GROUPED = re.compile(r"[1-9]\d{0,2}((,\d{3})+(\.\d+)?|([ ']\d{3})+([.,]\d+)?|(\.\d{3})+,\d+|(\.\d{3}){2,})")
STEP = 0.001  # finer than any laboratory reports, so that "<400" stays below 400


def read_clinical(cells: Mapping[str, tuple[Any, str]], continental: bool = False) -> dict[str, Any]:
    """From role -> (cell, unit in the header) to keyword arguments for `Clinical`."""
    texts = {role: unicodedata.normalize("NFKC", filled(cell) or "").lower() for role, (cell, _) in cells.items()}
    texts = {role: text for role, text in texts.items() if text.strip("?.-–— ") and squashed(text) not in UNKNOWN}
    if "encephalopathy" in texts and re.search("point|score|pts", cells["encephalopathy"][1] + texts["encephalopathy"]):
        raise ValueError("encephalopathy: give its grade, not its Child-Pugh points")
    values = {role: read_word(role, text) for role, text in texts.items() if role in WORDS}
    if (scored := values.pop("child_pugh_score", None)) and values.setdefault("child_pugh", scored) != scored:
        raise ValueError("child_pugh: the class and the score disagree")
    measures = {
        role: read_measure(role, text, continental and isinstance(cells[role][0], str))
        for role, text in texts.items()
        if role in LABS
    }
    units = {role: unit or cells[role][1] for role, (_, _, unit) in measures.items()}
    if units.get("albumin") == "":  # the two scales do not overlap
        units["albumin"] = "gdl" if measures["albumin"][1] < 10 else "gl"
    if units.get("bilirubin") == "":
        units["bilirubin"] = bilirubin_unit(measures["bilirubin"][1])
    for role, (sign, number, _) in measures.items():
        if units[role] not in LABS[role]:
            raise ValueError(f"{role}: cannot use the unit {quoted(units[role])}; see the manual for those known")
        name, divisor, (least, most) = LABS[role][units[role]]
        if not least <= number <= most:
            raise ValueError(f"{role}: {quoted(texts[role])} is not between {least:g} and {most:g}")
        values[name] = bounded(sign, number / divisor)
    return values


def read_word(role: str, text: str) -> Any:
    spellings, hint = WORDS[role]
    word = re.sub(r"^[-:]+|[\s()]|[.,]0+$|\.$", "", LABEL.sub("", text).strip())
    word = re.sub(r"(?<=^[abc])[-/]", "", word)
    if word not in spellings or text.startswith("-"):
        raise ValueError(f"{role}: {quoted(text)} is not {hint}")
    return spellings[word]


def read_measure(role: str, text: str, continental: bool) -> tuple[str, float, str]:
    """The comparison sign, the number and the unit."""
    match = MEASURE.fullmatch(text[:40])
    digits = match[2].strip() if match else ""
    if "afp" in role and continental and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise ValueError(f"{role}: the point in {quoted(text)} may mark decimals or thousands")
    if "afp" in role and (grouped := GROUPED.fullmatch(digits)):
        digits = digits.replace(grouped[1][0], "")
    if not match or not re.fullmatch(r"\d*[.,]?\d+", digits):
        raise ValueError(f"{role}: {quoted(text)} is not a number")
    sign = ">=" if match[4] == "+" else match[1] or ""
    number = float(digits.replace(",", ".") + (match[3] or ""))
    return sign, float(f"{number:.7g}"), squashed(match[4])  # a 32-bit 2.8 comes as 2.79999995, across a cut-off


def bilirubin_unit(number: float) -> str:
    """Below 2 and above 51 both units score alike."""
    if not 2 <= number <= 51:
        return "mgdl" if number < 2 else "umoll"
    raise ValueError(f"bilirubin: {number:g} may be mg/dL or µmol/L; put the unit in the header")


def bounded(sign: str, number: float) -> float | Bounds:
    if not sign:
        return number
    step = STEP if sign in "<>" else 0
    return (0.0, max(number - step, 0)) if sign[0] in "<≤" else (number + step, None)
