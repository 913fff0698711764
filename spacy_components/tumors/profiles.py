"""What one template, or one cluster of them, says about its lesion: the form that resolution and counting work on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Any

from ..anatomy.graph import lobe_of, segment_of, wholes
from ..core.words import word_set
from ..sections import ADDENDUM
from .lesions.types import Count
from .malignancy import CATEGORY_CLASSES, FIRM, Reading, final_reading, is_treated, overrule, read_evidence
from .templates.types import Attribute, Template

ONE: Count = (1, 1)
SOME: Count = (2, None)
_MANY_IN_ONE = word_set("multifocal multicentric multiple several numerous innumerable")  # go with a singular too
_TRAITS = word_set("hasTrait hasTreatment hasViability hasExtent")
VIABILITY = frozenset(["viable", "nonviable", "maybe viable"])
_value = attrgetter("value")


@dataclass(slots=True, eq=False)
class Profile:
    """`counted` is "stated" for a number, the word for "multiple" and the like, and empty for a bare noun."""

    count: Count
    counted: str
    names: frozenset[str]
    sizes: list[Attribute]
    part_sizes: list[Attribute]
    prior_sizes: list[Attribute]
    places: list[Attribute]
    reading: Reading
    categories: list[Attribute]
    traits: frozenset[str]  # with treatment, viability and extent
    diameters: frozenset[float]  # of every size, to match mentions by
    concepts: frozenset[str]

    is_set: bool = field(init=False)
    verdict: Reading = field(init=False)  # the reading, once treatment is taken into account

    def __post_init__(self) -> None:
        self.is_set = self.count != ONE
        self.verdict = final_reading(self.reading, self.traits, bool(self.part_sizes))

    def replace(self, **changes: Any) -> "Profile":
        """As `dataclasses.replace` does, in a third of its time."""
        fields: Iterable[Any] = map(changes.get, Profile.__match_args__, _given_fields(self))
        return Profile(*fields)


_given_fields = attrgetter(*Profile.__match_args__)


def profile_of(template: Template, plural: bool) -> Profile:
    related: dict[str, list[Attribute]] = defaultdict(list)
    for attribute in template.attributes:
        related[attribute.relation].append(attribute)
    measured, places, evidence = related["hasMeasurement"], related["locatedIn"], related["hasTumEvid"]
    names = frozenset(map(_value, related["hasName"]))
    count, counted = _count(related["hasCount"], names, plural, template.end)
    by_detail: dict[str, list[Attribute]] = {"": [], "past": [], "part": []}
    for size in measured:
        by_detail[size.detail].append(size)
    present, past, parts = by_detail.values()
    reading = read_evidence(evidence)
    return Profile(
        count=count,
        counted=counted,
        names=names,
        sizes=present or past or parts[:1],
        part_sizes=parts,
        prior_sizes=related["hadMeasurement"] + (past if present else []),
        places=places,
        reading=reading,
        categories=_separate_readings(evidence) if evidence else [],
        traits=_traits(template, reading),
        diameters=frozenset([max(size.mm) for size in measured if size.value != "less"]),
        concepts=frozenset(map(_value, places)),
    )


def _traits(template: Template, reading: Reading) -> frozenset[str]:
    traits = set()
    for relation, _, end, value, detail, _ in template.attributes:
        if relation in _TRAITS:
            traits.add("maybe viable" if detail in ("possible", "doubtful") else value)
            if value == "nonviable" and detail:  # only a treated lesion shows a "complete response"
                traits.add("treated")
        elif value == "tumor" and relation == "hasTumEvid" and end == template.end:
            traits.add("tumor")
    if (reading.category or "").startswith("LR-TR") or reading.optn_class == "5T":
        traits.add("treated")
    return frozenset(traits)


def _separate_readings(evidence: list[Attribute]) -> list[Attribute]:
    """A set's categories, or its diagnoses where they differ in class: "a cyst and an HCC, respectively"."""
    if categories := [item for item in evidence if item.value in CATEGORY_CLASSES]:
        return categories
    if len(evidence) < 2:
        return []
    firm = [item for item in evidence if item.detail in ("stated", "favored")]
    return firm if {read_evidence([item]).malignancy for item in firm} == {"benign", "malignant"} else []


def _count(stated: list[Attribute], names: frozenset[str], plural: bool, head_end: int) -> tuple[Count, str]:
    if len(names) > 1:
        return (len(names), len(names)), "stated"
    if not stated:
        return SOME if plural else ONE, ""
    is_number = any(item.end >= head_end for item in stated)  # the count is the head: "two in segment 5"
    numbers = [item for item in stated if not item.detail and (item is stated[-1] or item.value != "2")]
    for item in numbers[-1:] or sorted(stated, key=_value, reverse=True):
        if item.value == "1" if plural else not (item.value == "1" or item.detail in _MANY_IN_ONE or is_number):
            continue
        least, _, most = item.value.rstrip("+").partition("-")
        return (int(least), None if item.value[-1] == "+" else int(most or least)), item.detail or "stated"
    return SOME if plural else ONE, ""


def merge(old: Profile, new: Profile, section: int, same_section: bool) -> Profile:
    """One lesion's profile after a further mention. Findings give the size; the last word gives the reading."""
    if section == ADDENDUM:
        sizes = [size for size in new.sizes if size.detail != "past"] or old.sizes
        part_sizes = new.part_sizes or old.part_sizes
        places = old.places if _is_within(old.concepts, new.concepts) else new.places
    else:
        sizes = _better_sizes(old.sizes, new.sizes, same_section and not old.is_set)
        is_viable_part = "viable" in new.traits and is_treated(old.traits) and old.sizes
        part_sizes = old.part_sizes or new.part_sizes or (new.sizes if is_viable_part else [])
        places = old.places if any(map(segment_of, map(_value, old.places))) else old.places + new.places
    says_count = new.is_set or new.counted
    takes_count = says_count and _count_rank(new) > _count_rank(old) or section == ADDENDUM and new.counted == "stated"
    counter = new if takes_count else old
    is_corrected = section == ADDENDUM and new.reading.strength >= FIRM and new.reading.malignancy == "benign"
    is_reassessed = not same_section and ("viable" in new.traits or "nonviable" in new.traits)
    return Profile(
        count=counter.count,
        counted=counter.counted,
        names=old.names | new.names,
        sizes=sizes,
        part_sizes=part_sizes,
        prior_sizes=old.prior_sizes or new.prior_sizes,
        places=places,
        reading=new.reading if is_corrected else overrule(old.reading, new.reading),
        categories=new.categories or old.categories,
        traits=(old.traits - VIABILITY if is_reassessed else old.traits) | new.traits,
        diameters=old.diameters | new.diameters,
        concepts=old.concepts | new.concepts,
    )


def _is_within(places: frozenset[str], others: frozenset[str]) -> bool:
    """Whether some other places only name what holds these: "the left lobe", of a lesion in segment 2."""
    return others <= locate(places)[2] and not locate(others)[0]


def _count_rank(profile: Profile) -> tuple[bool, bool, int]:
    return (
        profile.is_set,
        profile.counted == "stated",
        profile.count[0] * (profile.count[1] is None) + bool(profile.counted),
    )


def _better_sizes(old: list[Attribute], new: list[Attribute], largest_wins: bool) -> list[Attribute]:
    if not old or not new:
        return old or new
    if old[0].value == "less" and new[0].value != "less":
        return new
    return new if largest_wins and new[0].value != "less" and max(new[0].mm) > max(old[0].mm) else old


@lru_cache(4096)
def locate(concepts: frozenset[str]) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The whole segments and the lobes that some places lie in, and every concept that holds one of them."""
    segments = frozenset(segment[0] for segment in map(segment_of, concepts) if segment)
    return (
        segments,
        frozenset(filter(None, map(lobe_of, concepts))),
        frozenset(w for name in concepts for w in wholes(name)),
    )
