"""The Child-Pugh class, as stated or from its five items."""

from .inputs import Clinical, LabValue
from .possible import either, lab_cases, outcomes

CLASSES = ("A", "B", "C")
_ASCITES_POINTS = {"none": 1, "mild": 2, "moderate": 3}
_ENCEPHALOPATHY_POINTS = {0: 1, 1: 2, 2: 2, 3: 3, 4: 3}


def child_pugh_classes(clinical: Clinical) -> tuple[str, ...]:
    """The classes still possible. Some of the items can be enough to settle one."""
    if clinical.child_pugh is not None:
        return either(clinical.child_pugh, CLASSES)
    by_mass, by_ratio = clinical.bilirubin_mg_dl, clinical.inr
    items = (
        _points(clinical.bilirubin_umol_l, 34, 51) if by_mass is None else _points(by_mass, 2, 3),
        tuple(4 - points for points in _points(clinical.albumin_g_dl, 2.8, 3.5)),
        _points(clinical.prothrombin_seconds_over, 4, 6) if by_ratio is None else _points(by_ratio, 1.7, 2.3),
        tuple(_ASCITES_POINTS[amount] for amount in either(clinical.ascites, tuple(_ASCITES_POINTS))),
        tuple(_ENCEPHALOPATHY_POINTS[grade] for grade in either(clinical.encephalopathy, (0, 1, 2, 3, 4))),
    )
    return tuple(sorted(outcomes(_class_of, items)[0]))


def _points(value: LabValue, low: float, high: float) -> tuple[int, ...]:
    return tuple({1 + (case >= low) + (case > high) for case in lab_cases(value, (low, high))})


def _class_of(*points: int) -> str:
    return CLASSES[(sum(points) > 6) + (sum(points) > 9)]
