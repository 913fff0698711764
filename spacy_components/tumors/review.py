"""What a person should check: only doubts that could change the result."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from spacy.tokens import Doc

from ..assertion import CUES
from ..core import kinds as K
from ..core.kinds import grammar
from ..core.lexicon import Offsets, Terms
from ..core.matcher import TERMS
from ..core.store import Slot
from ..sections import ADDENDUM
from .lesions.characteristics import LESIONS, SUMMARY, add_counts, lesions_of
from .lesions.types import Lesion
from .malignancy import FIRM, is_treated, read_evidence
from .references.clusters import Cluster, lesions_within
from .references.resolver import readings
from .stages import STAGING
from .templates.finder import TEMPLATES
from .templates.types import Template

MESSAGES = {
    "not_english": "The text does not look like English, so lesions may have been missed.",
    "size_conflict": "Two sections give different sizes for one malignant lesion.",
    "count_conflict": "A stated number of malignant lesions differs from those described.",
    "close_call": "Another way to link the mentions is nearly as good, and changes the malignant count or size.",
    "unaccounted_size": "A size in the liver belongs to no lesion.",
    "unaccounted_malignancy": "A malignant term belongs to no described lesion.",
    "unread_lesion": "An enhancing or large lesion has no reading, beside a malignant one.",
    "undescribed_lesion": "A malignant lesion has no size or no place, so it may be another lesion's mention.",
    "weak_reading": "A lesion counts as malignant on a hedged or indirect reading.",
    "viable_size": "A treated lesion is viable, but no viable part is measured, so its whole size is used.",
    "hedged_invasion": "Tumor in a vein is neither affirmed nor excluded.",
    "hedged_spread": "Spread outside the liver is neither affirmed nor excluded.",
    "stated_stage": "The report states a stage or Milan status that differs from ours.",
    "lr_m": "An LR-M lesion may be another cancer. Any stage that is given counts it as HCC.",
    "lr_4": "With no definite HCC, LR-4 lesions are staged as HCC.",
    "metastasis_overridden": "The report finds distant metastasis, but the clinical input says there is none.",
}
_STATED_STAGE = grammar("STAGE")
_LARGE_MM = 20


class Flag(NamedTuple):
    reason: str
    spans: tuple[Offsets, ...] = ()

    @property
    def message(self) -> str:
        return MESSAGES[self.reason]


def find_flags(doc: Doc) -> list[Flag]:
    spans: dict[str, set[Offsets]] = {}
    lesions, found = LESIONS.get(doc), readings(doc)
    malignant = [lesion for lesion in lesions if lesion.malignancy == "malignant"]
    for reason, offsets in chain(
        _language(TERMS.get(doc)),
        _conflicts(found[0]),
        _close_calls(doc, *found),
        _unattached(TEMPLATES.get(doc), lesions, bool(malignant)),
        _unaccounted(found[0], lesions) if malignant else (),
        _hedges(doc),
        _stated_stages(doc),
        _categories(malignant),
        _thin_evidence(found[0], malignant) if malignant else (),
    ):
        spans.setdefault(reason, set()).update(offsets)
    return [Flag(reason, tuple(sorted(found))) for reason, found in spans.items()]


def _language(terms: Terms) -> Iterator[Flag]:
    unknown = terms.kinds.count(K.WORD)
    if unknown < 5 or unknown * 3 < len(terms.kinds):
        return
    english = sum(
        map(terms.kinds.count, K.ARTICLE + K.AND + K.OF + K.WITH + K.BE + K.VERB + K.ORGAN + K.LESION + K.TRAIT)
    )
    foreign = [terms.at(index) for index, value in enumerate(terms.values) if value == "foreign word"]
    if english * 12 < unknown or len(foreign) >= max(2, english / 3):
        yield Flag("not_english", tuple(foreign[:5]))


def _conflicts(clusters: list[Cluster]) -> Iterator[Flag]:
    for cluster in clusters:
        if cluster.profile.reading.malignancy == "malignant" and cluster.mentions[-1].section < ADDENDUM:
            if len(cluster.mentions) > 1:
                yield from _size_conflicts(cluster)
            counts = {m.profile.count: m.template[:2] for m in cluster.mentions if m.profile.counted == "stated"}
            least, most = cluster.profile.count
            is_regrouping = cluster.mentions[0].section > 0 and cluster.members and most is not None
            if len(counts) > 1 or is_regrouping and lesions_within(clusters, cluster.members) != least:
                yield Flag("count_conflict", tuple(counts.values()))


def _size_conflicts(cluster: Cluster) -> Iterator[Flag]:
    """Rounding is no conflict, and nor is the size of a viable part beside that of the whole."""
    found = [m.profile for m in cluster.mentions if not m.section]
    known = [mm for profile in found for size in profile.sizes + profile.part_sizes for mm in size.mm]
    first = next((size for profile in found for size in profile.sizes), None)
    later = [size for m in cluster.mentions if m.section for size in m.profile.sizes if not size.value]
    for size in later:
        if first and not any(_rounds_to(mm, max(size.mm)) for mm in known):
            yield Flag("size_conflict", (first[1:3], size[1:3]))


def _rounds_to(exact: float, rounded: float) -> bool:
    return abs(rounded - exact) <= max(0.1 * exact, 5 if rounded % 10 == 0 else 2)


def _burden(lesions: list[Lesion]) -> tuple[object, ...]:
    malignant = [lesion for lesion in lesions if lesion.malignancy == "malignant"]
    return add_counts(lesion.count for lesion in malignant), max(
        (lesion.size_mm or 0 for lesion in malignant), default=0
    )


def _close_calls(doc: Doc, best: list[Cluster], *others: list[Cluster]) -> Iterator[Flag]:
    for other in others:
        if _burden(lesions_of(doc, other)) != _burden(lesions_of(doc, best)):
            ours, theirs = ({cluster.offsets for cluster in side} for side in (best, other))
            yield Flag("close_call", tuple(offsets for cluster in (ours - theirs or ours) for offsets in cluster))


def _unattached(templates: list[Template], lesions: list[Lesion], has_malignant: bool) -> Iterator[Flag]:
    for template in templates:
        if template.kind == "measurement":
            size = template.attributes[0]
            if not any(max(size.mm) in (lesion.size_mm, lesion.prior_size_mm) for lesion in lesions):
                yield Flag("unaccounted_size", (size[1:3],))
        is_loose = template.kind == "evidence" and not has_malignant
        if is_loose and read_evidence(template.attributes).malignancy == "malignant":
            yield Flag("unaccounted_malignancy", (template[:2],))


def _unaccounted(clusters: list[Cluster], lesions: list[Lesion]) -> Iterator[Flag]:
    """Beside a malignant lesion: one that only the impression has, and one that looks like it but is not read."""
    rows = {mention: lesion for lesion in reversed(lesions) for mention in lesion.mentions}
    described = [cluster for cluster in clusters if not cluster.mentions[0].section]
    for index, cluster in enumerate(clusters):
        first = cluster.mentions[0]
        if (row := rows.get(first.template[:2])) is None:
            continue
        is_late = first.section and described and not any(index in other.members for other in described)
        if is_late and row.malignancy == "malignant":
            yield Flag("unaccounted_malignancy", row.mentions)
        is_unread = row.malignancy == "unknown" and not row.category
        if is_unread and ("enhancing" in cluster.profile.traits or (row.size_mm or 0) >= _LARGE_MM):
            yield Flag("unread_lesion", row.mentions)


def _hedges(doc: Doc) -> Iterator[Flag]:
    summary = SUMMARY.get(doc)
    if summary.vascular_invasion is None:
        yield Flag("hedged_invasion", summary.evidence.get("vascular_invasion", ()))
    if summary.extrahepatic_spread is None and STAGING.get(doc).stages["milan"]:
        for field in ("regional_nodes", "distant_metastasis"):
            yield Flag("hedged_spread", summary.evidence.get(field, ()))


def _stated_stages(doc: Doc) -> Iterator[Flag]:
    terms, stages = TERMS.get(doc), STAGING.get(doc).stages
    for match in _STATED_STAGE.finditer(terms.kinds):
        index, cues = match.start(), CUES.get(doc)[match.start()]
        if cues.keys() - {"negated"}:
            continue
        value, words = terms.values[index], terms.words[index].split()
        if value == "BCLC":
            agrees = words[-1].upper() in (*stages["bclc"], *stages["bclc_by_imaging"])
        elif value == "TNM":
            agrees = any(
                t.startswith(f"T{words[words.index('t') + 1][0]}") for t in stages["ajcc8_t"] + stages["ajcc7_t"]
            )
        else:
            is_within = value.startswith("within") == ("negated" not in cues)
            agrees = ("within" if is_within else "beyond") in stages["milan"] or is_within and not stages["milan"]
        if not agrees:
            yield Flag("stated_stage", (terms.at(index),))


def _categories(malignant: list[Lesion]) -> Iterator[Flag]:
    for lesion in malignant:
        if lesion.category == "LR-M":
            yield Flag("lr_m", lesion.mentions)
        elif lesion.category == "LR-4" and all(other.category == "LR-4" for other in malignant):
            yield Flag("lr_4", lesion.mentions)


def _thin_evidence(clusters: list[Cluster], malignant: list[Lesion]) -> Iterator[Flag]:
    for lesion in malignant:
        if lesion.size_bounds_mm == (0, None) or len(malignant) > 1 and not (lesion.segments or lesion.lobes):
            yield Flag("undescribed_lesion", lesion.mentions)
    for cluster in clusters:
        profile = cluster.profile
        if profile.verdict.malignancy == "malignant":
            if profile.verdict.strength < FIRM:
                yield Flag("weak_reading", cluster.offsets)
            elif is_treated(profile.traits) and profile.sizes and not (profile.part_sizes or profile.verdict.category):
                yield Flag("viable_size", cluster.offsets)


REVIEW = Slot("review", find_flags, list[Flag])
