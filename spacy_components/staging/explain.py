"""For each system, the facts behind its stage in a short sentence."""

from collections.abc import Sequence

from .assign import ADVANCED, INPUTS, known_spread, stage, staged_tumors
from .inputs import UNKNOWN, Clinical, LabValue, Spread, Tumor
from .systems import SYSTEMS

_NOT_STAGED = {
    "no tumor": "No malignant liver lesion is reported.",
    "no viable tumor": "No treated site is reported to hold viable tumor.",
    "not HCC": "The tumor is not reported as HCC.",
}
_FINDINGS = {
    "vascular_invasion": "tumor in a vein",
    "portal_thrombosis": "portal thrombosis",
    "regional_nodes": "regional node metastasis",
    "distant_metastasis": "distant metastasis",
    "organ_invasion": "invasion of another organ",
    "over_half": "tumor in over half of the liver",
}
_VEINS = {"major": "a major vein", "branch": "a branch vein", None: "an unnamed vein"}
_TRANSPLANT = {True: "transplant candidate", False: "not a transplant candidate", None: "transplant option unknown"}


def reasons(tumors: Sequence[Tumor], spread: Spread, clinical: Clinical = UNKNOWN) -> dict[str, str]:
    """One sentence for each system, naming the inputs that it read."""
    basis, stages = stage(tumors, spread, clinical)
    if basis in _NOT_STAGED:
        return dict.fromkeys(SYSTEMS, _NOT_STAGED[basis])
    certain, doubtful = staged_tumors(tumors, spread)
    noun = "viable tumor" if basis == "after treatment" else "tumor"
    lesions = _tumors(certain, noun) if certain[0] in tumors else "no discrete mass"
    classes = stages["child_pugh"]
    phrases = _spread(known_spread(spread, clinical), clinical) | {
        "lesions": lesions + (f"; {_tumors(doubtful, 'doubtful lesion')} counted both ways" if doubtful else ""),
        "class5": _tumors([tumor for tumor in certain if tumor.kind == "hcc"], "definite HCC"),
        "child_pugh": "Child-Pugh " + ("unknown" if len(classes) == 3 else " or ".join(classes)),
        "ecog": f"ECOG {_amount(clinical.ecog)}",
        "afp": f"AFP {_amount(clinical.afp, ' ng/mL')}",
        "peak_afp": f"peak AFP {_amount(clinical.peak_afp, ' ng/mL')}" if basis != "untreated" else "",
        "transplant_candidate": _TRANSPLANT[clinical.transplant_candidate] if "C" in classes else "",
    }
    sentences = {key: "; ".join(filter(None, map(phrases.get, INPUTS[key]))) for key in SYSTEMS}
    return {key: f"{sentence[0].upper()}{sentence[1:]}." for key, sentence in sentences.items()}


def _spread(spread: Spread, clinical: Clinical) -> dict[str, str]:
    words = dict(_FINDINGS)
    if spread.vascular_invasion is not False:
        words["vascular_invasion"] = f"tumor in {_VEINS[spread.vein]}"
    if clinical.distant_metastasis is not None:
        words["distant_metastasis"] += " on another study"
    values = spread._asdict()
    phrases = {name: {True: "", False: "no ", None: "possible "}[values[name]] + words[name] for name in words}
    present = "; ".join(phrases[name] for name in ADVANCED if values[name] is not False)
    return phrases | {"advanced": present or "no tumor in a vein or outside the liver"}


def _tumors(tumors: list[Tumor], noun: str) -> str:
    if not tumors:
        return f"no {noun}"
    counts, sizes = zip(*(tumor[:2] for tumor in tumors), strict=True)
    (fewest, most), (low, high) = zip(*counts, strict=True), zip(*sizes, strict=True)
    number = _amount((sum(fewest), None if None in most else sum(most)))
    size = _amount((max(low), None if None in high else max(high)), " mm")
    if number == "1":
        return f"1 {noun} of {'unknown size' if size == 'unknown' else size}"
    return f"{number} {noun}s, " + ("size unknown" if size == "unknown" else f"the largest {size}")


def _amount(value: LabValue, unit: str = "") -> str:
    low, high = value if isinstance(value, tuple) else (value, value)
    if high is None:
        return f"at least {round(low, 1):g}{unit}" if low else "unknown"
    if low == high:
        return f"{high:g}{unit}"
    return f"{low:g} to {high:g}{unit}" if low else f"up to {round(high, 1):g}{unit}"
