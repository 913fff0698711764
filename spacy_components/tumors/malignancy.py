"""The class of a lesion, from the evidence that a report gives for it."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from .templates.types import Attribute

CLASSES = ("malignant", "benign", "indeterminate", "treated", "unknown")
CATEGORY_CLASSES = {
    "LR-1": "benign",
    "LR-2": "benign",
    "LR-3": "indeterminate",
    "LR-4": "malignant",
    "LR-5": "malignant",
    "LR-M": "malignant",
    "LR-TIV": "malignant",
    "LR-NC": "unknown",
    "LR-TR viable": "malignant",
    "LR-TR nonviable": "treated",
    "LR-TR equivocal": "indeterminate",
    "LR-TR nonprogressing": "indeterminate",
    "LR-TR nonevaluable": "unknown",
}
_CANCERS = ("hcc", "metastasis", "other cancer", "cancer")
_BENIGN = ("cyst", "hemangioma", "calcification", "benign")

# How firmly a reading is given. A firmer one stands against a weaker one from a later section or a larger set.
NONE, HINT, WEAK, FIRM, CATEGORY = range(5)


class Reading(NamedTuple):
    malignancy: str = "unknown"
    strength: int = NONE
    diagnosis: str | None = None
    category: str | None = None
    optn_class: str | None = None


UNREAD = Reading()


class _Said(NamedTuple):
    """A piece of evidence without its place, so that its reading can be remembered."""

    value: str
    detail: str


_said = attrgetter(*_Said._fields)


def read_evidence(evidence: Iterable[Attribute]) -> Reading:
    """The favored reading among those given for one mention."""
    return _read(*map(_said, evidence))


@lru_cache(4096)
def _read(*said: tuple[str, str]) -> Reading:
    evidence = list(map(_Said._make, said))
    values = [item.value for item in evidence]
    categories = [value for value in values if value in CATEGORY_CLASSES]
    optn = next((value[5:] for value in values if value.startswith("OPTN")), None)
    reading = _read_words(evidence)
    if categories:
        category = next((value for value in categories if value.startswith("LR-TR")), categories[0])
        agrees = reading.malignancy == CATEGORY_CLASSES[category]
        diagnosis = "hcc" if category == "LR-5" else reading.diagnosis if agrees else None
        return Reading(CATEGORY_CLASSES[category], CATEGORY, diagnosis, category, optn)
    if optn and optn != "5T":
        return Reading("malignant", CATEGORY, "hcc", None, optn)
    return reading._replace(optn_class=optn)


def _read_words(evidence: list[_Said]) -> Reading:
    named = [item for item in evidence if item.value in _CANCERS or item.value in _BENIGN]
    values = {item.value for item in evidence}
    firm = [item for item in named if item.detail == "favored"] or [item for item in named if item.detail == "stated"]
    open_cancer = any(item.value in _CANCERS and item.detail == "doubtful" for item in named)
    if firm and not (open_cancer and firm[0].value in _BENIGN and firm[0].detail == "stated"):
        side = _CANCERS if firm[0].value in _CANCERS else _BENIGN
        if side is _BENIGN and firm[0].detail == "stated" and any(item.value in _CANCERS for item in firm):
            side = _CANCERS  # "a malignant mass with calcification"
        if not (firm[0].value == "benign" and firm[0].detail == "stated" and "indeterminate" in values):
            return _reading([item for item in firm + named if item.value in side], FIRM)
    sides = {item.value in _CANCERS for item in named} | ({True} if "tumor" in values and named else set())
    if "indeterminate" in values or len(sides) > 1 or open_cancer:
        return Reading("indeterminate", FIRM if "indeterminate" in values or len(sides) > 1 else WEAK)
    if named:
        return _reading(named, WEAK)
    if "suspicious" in values or any(item.value == "tumor" and item.detail == "favored" for item in evidence):
        return Reading("malignant", WEAK)
    return Reading("indeterminate", HINT) if "work-up" in values else UNREAD


def _reading(named: list[_Said], strength: int) -> Reading:
    """HCC with metastases inside the liver is still HCC, so the most specific name comes first."""
    values = [item.value for item in named if item.detail == named[0].detail]
    specific = next((value for value in values if value not in ("cancer", "benign")), None)
    if specific == "metastasis" and any(item.value == "hcc" and item.detail != "possible" for item in named):
        specific = "hcc"
    return Reading("malignant" if values[0] in _CANCERS else "benign", strength, specific)


def overrule(earlier: Reading, later: Reading) -> Reading:
    """A later reading wins, unless it is much weaker; what it leaves unsaid is kept."""
    if later.strength == NONE or later.strength < min(earlier.strength, FIRM):
        return earlier if not later.optn_class else earlier._replace(optn_class=later.optn_class)
    if later.malignancy != earlier.malignancy:
        keeps_category = earlier.strength == CATEGORY > later.strength and earlier.malignancy != "unknown"
        return earlier if keeps_category else later
    return Reading(
        later.malignancy,
        max(earlier.strength, later.strength),
        later.diagnosis or earlier.diagnosis,
        later.category or earlier.category,
        later.optn_class or earlier.optn_class,
    )


def is_treated(traits: frozenset[str]) -> bool:
    return ("treated" in traits or "procedure" in traits) and ("untreated" not in traits or "nonviable" in traits)


@lru_cache(8192)
def final_reading(reading: Reading, traits: frozenset[str], has_measured_part: bool) -> Reading:
    """A treated lesion is classed by what is left of it, whatever it was called before."""
    if is_treated(traits) and not (reading.category or "").startswith("LR-TR") and reading.malignancy != "benign":
        return _after_treatment(reading, traits, has_measured_part)
    if reading.strength <= HINT and "viable" in traits:
        return Reading("malignant", HINT)
    looks_benign = "calcified" in traits or "cystic" in traits and traits.isdisjoint(("solid", "complex"))
    return Reading("benign", HINT) if not reading.strength and looks_benign and "enhancing" not in traits else reading


def _after_treatment(reading: Reading, traits: frozenset[str], has_measured_part: bool) -> Reading:
    if "viable" in traits and ("nonviable" not in traits or has_measured_part or "enhancing" in traits):
        return reading._replace(malignancy="malignant", strength=CATEGORY)
    if "maybe viable" in traits or reading.malignancy == "indeterminate" and reading.strength > HINT:
        return reading._replace(malignancy="indeterminate")
    enhances = "enhancing" in traits and "nonviable" not in traits
    is_still_cancer = reading.malignancy == "malignant" and (reading.strength == CATEGORY or enhances)
    if is_still_cancer or enhances and has_measured_part:
        return reading._replace(malignancy="malignant")
    return Reading("treated", CATEGORY, reading.diagnosis, None, reading.optn_class)
