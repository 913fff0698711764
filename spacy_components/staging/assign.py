"""From one examination's facts to every system's possible stages."""

from collections.abc import Sequence
from functools import lru_cache
from inspect import signature
from itertools import product
from typing import Any, NamedTuple

from .burden import Burden, burdens
from .child_pugh import child_pugh_classes
from .inputs import UNKNOWN, Clinical, Spread, Tumor
from .possible import Cases, either, lab_cases, outcomes
from .systems import AFP_LIMITS, OPTN_SMALLEST_MM, SYSTEMS

KINDS = frozenset({"hcc", "probable", "malignant", "possible", "other_cancer", "nonviable", "excluded"})
ADVANCED = ("vascular_invasion", "regional_nodes", "distant_metastasis", "organ_invasion")
INPUTS = {key: tuple(signature(system.rule).parameters) for key, system in SYSTEMS.items()}
_TUMOR_SEEN_ONLY_IN_A_VEIN = Tumor((1, 1), (0, None), "malignant")


class Staging(NamedTuple):
    """`stages` maps each system to the values still possible, and "missing" to the inputs that keep them open."""

    basis: str
    stages: dict[str, list[Any]]


def stage(tumors: Sequence[Tumor], spread: Spread, clinical: Clinical = UNKNOWN) -> Staging:
    """Stage one examination, assuming nothing that is unknown."""
    certain, doubtful = staged_tumors(tumors, spread)
    treated = any(tumor.treated or tumor.kind == "nonviable" for tumor in tumors)
    if not certain:
        other_cancer = any(tumor.kind == "other_cancer" for tumor in tumors)
        basis = "not HCC" if other_cancer else "no viable tumor" if treated else "no tumor"
        return Staging(basis, {key: [] for key in (*SYSTEMS, "missing")})
    treated = treated or spread.earlier_treatment
    class5 = burdens([tumor for tumor in certain if tumor.kind == "hcc"], [], OPTN_SMALLEST_MM)
    stages = _stages(burdens(certain, doubtful), class5, known_spread(spread, clinical), _cases(clinical, treated))
    return Staging("after treatment" if treated else "untreated", {key: [*values] for key, values in stages})


def staged_tumors(tumors: Sequence[Tumor], spread: Spread) -> tuple[list[Tumor], list[Tumor]]:
    """The rows that count for certain, and those that count both ways."""
    kinds = {tumor.kind for tumor in tumors}
    if not kinds <= KINDS:
        raise ValueError(f"unknown kind of tumor: {sorted(kinds - KINDS)}")
    # Beside an HCC, "metastases" may be its own, inside the liver.
    if "hcc" in kinds:
        sure, unsure = {"hcc", "malignant"}, {"probable", "possible", "other_cancer"}
    elif "other_cancer" in kinds and "probable" not in kinds:
        return [], []
    else:
        sure, unsure = {"probable", "malignant"}, {"possible", "other_cancer"}
    certain = [tumor for tumor in tumors if tumor.kind in sure]
    if not certain and spread.vascular_invasion:
        certain = [_TUMOR_SEEN_ONLY_IN_A_VEIN]
    return certain, [tumor for tumor in tumors if tumor.kind in unsure]


def known_spread(spread: Spread, clinical: Clinical) -> Spread:
    """What another study has shown about distant metastasis overrides this one."""
    if clinical.distant_metastasis is None:
        return spread
    return spread._replace(distant_metastasis=clinical.distant_metastasis)


@lru_cache(maxsize=4096)
def _cases(clinical: Clinical, treated: bool) -> tuple[tuple[str, Cases], ...]:
    # Before any treatment there is no earlier peak to come down from.
    peak_afp = 0 if clinical.peak_afp is None and not treated else clinical.peak_afp
    return (
        ("child_pugh", child_pugh_classes(clinical)),
        ("ecog", either(clinical.ecog, (0, 1, 2, 3, 4))),
        ("afp", lab_cases(clinical.afp, AFP_LIMITS)),
        ("peak_afp", lab_cases(peak_afp, AFP_LIMITS)),
        ("transplant_candidate", either(clinical.transplant_candidate)),
    )


@lru_cache(maxsize=4096)
def _stages(
    lesions: tuple[Burden, ...], class5: tuple[Burden, ...], spread: Spread, clinical: tuple[tuple[str, Cases], ...]
) -> tuple[tuple[str, Cases], ...]:
    cases = {name: either(value) for name, value in spread._asdict().items() if name != "vein"}
    cases |= {"lesions": lesions, "class5": class5, "vein": either(spread.vein, ("branch", "major")), **dict(clinical)}
    cases["advanced"] = tuple(sorted(set(map(any, product(*map(cases.__getitem__, ADVANCED))))))
    if cases["advanced"] != (True,) and not any(burden.number for burden in class5):
        cases["class5"] = ()  # OPTN has nothing to count
    named_as = {"class5": ["lesions"], "advanced": [name for name in ADVANCED if len(cases[name]) > 1]}

    stages: dict[str, Cases] = {}
    deciding: list[str] = []
    for key, names in INPUTS.items():
        stages[key], open_inputs = _possible(key, tuple(map(cases.__getitem__, names)))
        deciding += open_inputs
    missing = {name for given in set(deciding) for name in named_as.get(given, [given])}
    return (*stages.items(), ("missing", tuple(sorted(missing))))


@lru_cache(maxsize=8192)
def _possible(key: str, inputs: tuple[Cases, ...]) -> tuple[Cases, list[str]]:
    """A system's possible values in order, and the inputs that keep them open."""
    if not all(inputs):
        return (), []
    found, deciding = outcomes(SYSTEMS[key].rule, inputs)
    values = tuple(filter(found.__contains__, SYSTEMS[key].values))
    return values, [INPUTS[key][at] for at in deciding if len(values) > 1]
