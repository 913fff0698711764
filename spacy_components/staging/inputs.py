"""What staging is told. None always means unknown."""

from typing import NamedTuple

Bounds = tuple[float, float | None]
"""The least and the greatest value, both included. The greatest is None when open."""

LabValue = float | Bounds | None


class Tumor(NamedTuple):
    """One lesion, or a group that the report does not tell apart.

    `size_mm` bounds the largest member; the others may be any size up to it. `kind` is "hcc", "probable" (LR-4),
    "malignant" (LR-M, or no type named), "possible" (LR-NC, equivocal, unclassified), "other_cancer", "nonviable" or
    "excluded" (LR-3, indeterminate, benign).
    """

    count: tuple[int, int | None]  # type: ignore[assignment]  # shadows tuple.count
    size_mm: Bounds
    kind: str
    treated: bool = False


class Spread(NamedTuple):
    """What the examination shows beyond the lesions' number and size. `vein` is "major", "branch" or None (unnamed)."""

    vascular_invasion: bool | None = False
    vein: str | None = None
    portal_thrombosis: bool | None = False
    regional_nodes: bool | None = False
    distant_metastasis: bool | None = False
    organ_invasion: bool | None = False
    over_half: bool | None = False
    earlier_treatment: bool = False  # for HCC, whether or not a treated lesion is left to see


class Clinical(NamedTuple):
    """What imaging cannot tell. AFP is in ng/mL, and a stated `child_pugh` class wins over its five items."""

    child_pugh: str | None = None
    ecog: int | None = None
    afp: LabValue = None
    transplant_candidate: bool | None = None
    distant_metastasis: bool | None = None
    bilirubin_mg_dl: LabValue = None
    bilirubin_umol_l: LabValue = None
    albumin_g_dl: LabValue = None
    inr: LabValue = None
    prothrombin_seconds_over: LabValue = None
    ascites: str | None = None  # "none", "mild" or "moderate"
    encephalopathy: int | None = None  # grade 0 to 4
    peak_afp: LabValue = None


UNKNOWN = Clinical()
