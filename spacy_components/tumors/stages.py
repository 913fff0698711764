"""From a report's lesions to its stages."""

from functools import partial

from spacy.tokens import Doc

from .. import staging
from ..core.store import Slot, Step
from ..staging import Clinical, Staging, Tumor
from .lesions.characteristics import LESIONS, SUMMARY
from .lesions.types import Lesion, TumorSummary


def staging_inputs(lesions: list[Lesion], summary: TumorSummary) -> tuple[list[Tumor], staging.Spread]:
    tumors = [Tumor(lesion.count, lesion.size_bounds_mm, _kind(lesion), lesion.treated) for lesion in lesions]
    # A 10 cm mass is less than half of a liver, so size or segments alone leave the extent open.
    over_half = None if summary.over_half_reason in ("size", "segments") else summary.over_half
    return tumors, staging.Spread(
        vascular_invasion=summary.vascular_invasion,
        vein=summary.vein,
        portal_thrombosis=summary.portal_thrombosis,
        regional_nodes=summary.regional_nodes,
        distant_metastasis=summary.distant_metastasis,
        organ_invasion=summary.organ_invasion,
        over_half=over_half,
        earlier_treatment=summary.earlier_treatment,
    )


def _kind(lesion: Lesion) -> str:
    if lesion.category == "LR-4":
        return "probable" if lesion.malignancy == "malignant" else "excluded"
    if lesion.malignancy == "malignant":
        if lesion.category == "LR-M":
            return "malignant"
        is_recurrence = lesion.treated and not lesion.diagnosis
        if lesion.diagnosis == "hcc" or lesion.category in ("LR-5", "LR-TR viable") or is_recurrence:
            return "hcc"
        return "other_cancer" if lesion.diagnosis in ("metastasis", "other cancer") else "malignant"
    if lesion.malignancy == "unknown" or lesion.malignancy == "indeterminate" and lesion.treated:
        return "possible"
    return "nonviable" if lesion.malignancy == "treated" else "excluded"


def find_stages(doc: Doc) -> Staging:
    return staging.stage(*staging_inputs(LESIONS.get(doc), SUMMARY.get(doc)), CLINICAL.get(doc))


def _nothing_known(doc: Doc) -> Clinical:
    return Clinical()


def _part_of_staging(field: str, doc: Doc) -> object:
    return getattr(STAGING.get(doc), field)


CLINICAL = Slot("clinical", _nothing_known, Clinical)
STAGING = Slot("staging", find_stages, Staging)


class Stager(Step):
    def __init__(self) -> None:
        super().__init__(STAGING)
        CLINICAL.expose()
        Doc.set_extension("stages", getter=partial(_part_of_staging, "stages"), force=True)
        Doc.set_extension("stage_basis", getter=partial(_part_of_staging, "basis"), force=True)
