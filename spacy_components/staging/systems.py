"""The staging systems, each a rule over known inputs. A rule's parameter names say which inputs it is given.

`lesions` is the burden of all staged tumors and `class5` that of the tumors which OPTN counts. `advanced` is true with
tumor in a vein or outside the liver. A new size limit must also enter `burden.SIZE_LIMITS`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from .burden import Burden
from .child_pugh import CLASSES

AFP_LIMITS = (400, 500, 1000)
OPTN_SMALLEST_MM = 10


def ajcc8_t(lesions: Burden, vascular_invasion: bool, vein: str, organ_invasion: bool) -> str:
    if organ_invasion or (vascular_invasion and vein == "major"):
        return "T4"
    if lesions.number > 1:
        return "T3" if lesions.largest_mm > 50 else "T2"
    if lesions.largest_mm <= 20:
        return "T1a"
    return "T2" if vascular_invasion else "T1b"


def ajcc7_t(lesions: Burden, vascular_invasion: bool, vein: str, organ_invasion: bool) -> str:
    if organ_invasion:
        return "T4"
    if vascular_invasion and vein == "major":
        return "T3b"
    if lesions.number > 1:
        return "T3a" if lesions.largest_mm > 50 else "T2"
    return "T2" if vascular_invasion else "T1"


_GROUPS_8 = {"T1a": "IA", "T1b": "IB", "T2": "II", "T3": "IIIA", "T4": "IIIB"}
_GROUPS_7 = {"T1": "I", "T2": "II", "T3a": "IIIA", "T3b": "IIIB", "T4": "IIIC"}


def _ajcc_group(t_category: Callable[[Burden, bool, str, bool], str], groups: dict[str, str]) -> Callable[..., str]:
    def group(
        lesions: Burden,
        vascular_invasion: bool,
        vein: str,
        organ_invasion: bool,
        regional_nodes: bool,
        distant_metastasis: bool,
    ) -> str:
        if distant_metastasis:
            return "IVB"
        return "IVA" if regional_nodes else groups[t_category(lesions, vascular_invasion, vein, organ_invasion)]

    return group


def bclc_by_imaging(lesions: Burden, advanced: bool) -> str:
    if advanced:
        return "C"
    if lesions.number == 1:
        return "0" if lesions.largest_mm <= 20 else "A"
    return "A" if lesions.number <= 3 and lesions.largest_mm <= 30 else "B"


def bclc(lesions: Burden, advanced: bool, child_pugh: str, ecog: int, transplant_candidate: bool) -> str:
    if ecog >= 3 or (child_pugh == "C" and not transplant_candidate):
        return "D"
    by_tumor = bclc_by_imaging(lesions, advanced or ecog >= 1)
    return "A" if by_tumor == "0" and child_pugh != "A" else by_tumor


def clip(lesions: Burden, over_half: bool, portal_thrombosis: bool, child_pugh: str, afp: float) -> int:
    morphology = 2 if over_half else int(lesions.number > 1)
    return CLASSES.index(child_pugh) + morphology + (afp >= 400) + portal_thrombosis


def milan(lesions: Burden, advanced: bool) -> str:
    fits = lesions.number <= 3 and lesions.largest_mm <= (50 if lesions.number == 1 else 30)
    return "within" if fits and not advanced else "beyond"


def ucsf(lesions: Burden, advanced: bool) -> str:
    fits = lesions.number <= 3 and lesions.largest_mm <= (65 if lesions.number == 1 else 45)
    return "within" if fits and lesions.sum_within_80_mm and not advanced else milan(lesions, advanced)


def optn(class5: Burden, advanced: bool) -> str | None:
    if milan(class5, advanced) == "beyond":
        return "beyond T2"
    if class5.number == 0:
        return None
    return "T1" if class5.number == 1 and class5.largest_mm < 20 else "T2"


def optn_downstaging(class5: Burden, advanced: bool) -> str | None:
    if (t_category := optn(class5, advanced)) != "beyond T2":
        return t_category and "not needed"
    number, largest, sum_within_80_mm = class5
    fits = number == 1 or (number <= 3 and largest <= 50) or (number <= 5 and largest < 30)
    return "eligible" if fits and sum_within_80_mm and not advanced else "not eligible"


def optn_afp(afp: float, peak_afp: float) -> str:
    return "beyond" if afp > 1000 or (peak_afp > 1000 and afp >= 500) else "within"


class System(NamedTuple):
    title: str
    values: tuple[Any, ...]  # from the earliest to the most advanced
    rule: Callable[..., Any]


_CRITERIA = ("within", "beyond")

SYSTEMS = {
    "ajcc8_t": System("AJCC 8 T", tuple(_GROUPS_8), ajcc8_t),
    "ajcc7_t": System("AJCC 7 T", tuple(_GROUPS_7), ajcc7_t),
    "ajcc_n": System("AJCC N", ("N0", "N1"), lambda regional_nodes: "N1" if regional_nodes else "N0"),
    "ajcc_m": System("AJCC M", ("M0", "M1"), lambda distant_metastasis: "M1" if distant_metastasis else "M0"),
    "ajcc8": System("AJCC 8", (*_GROUPS_8.values(), "IVA", "IVB"), _ajcc_group(ajcc8_t, _GROUPS_8)),
    "ajcc7": System("AJCC 7", (*_GROUPS_7.values(), "IVA", "IVB"), _ajcc_group(ajcc7_t, _GROUPS_7)),
    "bclc": System("BCLC", ("0", "A", "B", "C", "D"), bclc),
    "bclc_by_imaging": System("BCLC by imaging", ("0", "A", "B", "C"), bclc_by_imaging),
    "clip": System("CLIP", tuple(range(7)), clip),
    "child_pugh": System("Child-Pugh", CLASSES, lambda child_pugh: child_pugh),
    "milan": System("Milan", _CRITERIA, milan),
    "ucsf": System("UCSF", _CRITERIA, ucsf),
    "optn": System("OPTN", ("T1", "T2", "beyond T2"), optn),
    "optn_downstaging": System("OPTN downstaging", ("not needed", "eligible", "not eligible"), optn_downstaging),
    "optn_afp": System("OPTN AFP limit", _CRITERIA, optn_afp),
}
