"""What one template, or one cluster of them, says about its lesion: the form that resolution and counting work on."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache

from spacy.tokens import Doc

from ..anatomy.graph import lobe_of, segment_of, wholes
from ..core import kinds as K
from ..core.lexicon import is_plural
from ..core.matcher import TERMS
from ..core.store import Slot
from ..sections import STATING
from ..sentences import BOUNDS, SENTENCES
from .malignancy import CATEGORY_CLASSES, Reading, final_reading, is_treated, overrule, read_evidence
from .templates.finder import TEMPLATES
from .templates.types import Attribute, Template

Count = tuple[int, int | None]
ONE: Count = (1, 1)
SOME: Count = (2, None)
_MANY_IN_ONE = (
    "multifocal",
    "multicentric",
    "multiple",
    "several",
    "numerous",
    "innumerable",
)  # go with a singular too
_DETERMINERS = K.ARTICLE + K.PRONOUN
_PHRASE_ENDS = (
    K.OPEN
    + K.DASH
    + K.TO
    + K.FROM
    + K.TIMES
    + K.IN
    + K.OF
    + K.BE
    + K.VERB
    + K.STOP
    + K.COLON
    + K.WITH
    + K.THERE
    + K.SEMICOLON
    + K.NEAR
    + K.FAVOR
    + K.PREPOSITION
)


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


@dataclass(slots=True)
class Mention:
    """A tumor template in its place in the report. `section` counts findings, impression and addendum from 0."""

    template: Template
    profile: Profile
    word: str
    kind: str
    determiner: str
    rank: str
    governor: str
    section: int
    sentence: int
    opens: str
    words: list[str]  # of its sentence
    is_heading: bool


def profile_of(template: Template, plural: bool) -> Profile:
    related: dict[str, list[Attribute]] = {}
    for attribute in template.attributes:
        related.setdefault(attribute.relation, []).append(attribute)
    measured, places = related.get("hasMeasurement", []), related.get("locatedIn", [])
    names = frozenset(name.value for name in related.get("hasName", ()))
    count, counted = _count(
        related.get("hasCount", []), names, plural, any(c.end >= template.end for c in related.get("hasCount", ()))
    )
    sizes = [size for size in measured if not size.detail] or [size for size in measured if size.detail == "past"]
    part_sizes = [size for size in measured if size.detail == "part"]
    priors = related.get("hadMeasurement", []) + [
        size for size in measured if size.detail == "past" and size not in sizes
    ]
    traits = {
        a.value
        for a in template.attributes
        if a.relation in ("hasTrait", "hasTreatment", "hasViability", "hasExtent")
        and a.detail not in ("possible", "doubtful")
    }
    if any(item.detail in ("possible", "doubtful") for item in related.get("hasViability", ())):
        traits.add("maybe viable")
    if any(item.value == "nonviable" and item.detail for item in related.get("hasViability", ())):
        traits.add("treated")  # only a treated lesion shows a "complete response"
    if any(item.value == "tumor" and item.end == template.end for item in related.get("hasTumEvid", ())):
        traits.add("tumor")
    reading = read_evidence(related.get("hasTumEvid", []))
    if (reading.category or "").startswith("LR-TR") or reading.optn_class == "5T":
        traits.add("treated")
    return Profile(
        count, counted, names, sizes or part_sizes[:1], part_sizes, priors, places, reading,
        [item for item in related.get("hasTumEvid", ()) if item.value in CATEGORY_CLASSES],
        frozenset(traits), frozenset(max(size.mm) for size in measured if size.value != "less"), frozenset(place.value for place in places),
    )  # fmt: skip


def _count(stated: list[Attribute], names: frozenset[str], plural: bool, is_number: bool) -> tuple[Count, str]:
    if len(names) > 1:
        return (len(names), len(names)), "stated"
    numbers = [item for item in stated if not item.detail and (item is stated[-1] or item.value != "2")]
    for item in numbers[-1:] or sorted(stated, key=lambda item: item.value, reverse=True):
        if item.value == "1" if plural else not (item.value == "1" or item.detail in _MANY_IN_ONE or is_number):
            continue
        least, _, most = item.value.rstrip("+").partition("-")
        return (int(least), None if item.value[-1] == "+" else int(most or least)), item.detail or "stated"
    return SOME if plural else ONE, ""


def merge(old: Profile, new: Profile, section: int, same_section: bool) -> Profile:
    """One lesion's profile after a further mention. Findings give the size; the last word gives the reading."""
    if section == 2:
        sizes, part_sizes, places = (
            [size for size in new.sizes if size.detail != "past"] or old.sizes,
            new.part_sizes or old.part_sizes,
            new.places or old.places,
        )
    else:
        sizes = _better_sizes(old.sizes, new.sizes, same_section and not old.is_set)
        part_sizes = (
            old.part_sizes
            or new.part_sizes
            or (new.sizes if "viable" in new.traits and is_treated(old.traits) and old.sizes else [])
        )
        places = old.places if any(segment_of(place.value) for place in old.places) else old.places + new.places
    takes_count = _count_rank(new) > _count_rank(old) or section == 2 and new.counted == "stated"
    count, counted = (new.count, new.counted) if takes_count else (old.count, old.counted)
    overruled = (
        {"viable", "nonviable", "maybe viable"} if new.traits & {"viable", "nonviable"} and not same_section else set()
    )
    return Profile(
        count, counted, old.names | new.names, sizes, part_sizes, old.prior_sizes or new.prior_sizes, places,
        overrule(old.reading, new.reading), new.categories or old.categories, old.traits - overruled | new.traits, old.diameters | new.diameters, old.concepts | new.concepts,
    )  # fmt: skip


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


def find_mentions(doc: Doc) -> list[Mention]:
    """The tumor templates in the order in which they are resolved: findings first, wherever they stand."""
    terms, bounds, sentences = TERMS.get(doc), BOUNDS.get(doc), SENTENCES.get(doc)
    kinds, mentions = terms.kinds, []
    for template in TEMPLATES.get(doc):
        if template.kind != "tumor":
            continue
        head = bisect_right(terms.starts, template.end - 1) - 1
        number = bisect_right(bounds, head) - 1
        first, stop = bounds[number], bounds[number + 1]
        start = head
        while (
            start > max(first, head - 24) and kinds[start] not in _DETERMINERS and kinds[start - 1] not in _PHRASE_ENDS
        ):
            start -= 1
        determiner = terms.values[start] if kinds[start] in _DETERMINERS else "bare"
        rank = next((terms.values[i] for i in range(start, head + 1) if kinds[i] == K.RANK), "")
        word, (_, _, section, opens) = terms.words[head], sentences[number]
        plural = (
            is_plural(word)
            and word != "obs"
            or word in ("rest", "remainder")
            or kinds[head] == K.RANK
            and terms.words[head + 1 : head + 2] in (["are"], ["measure"])
        )
        mentions.append(Mention(
            template, profile_of(template, plural), word if kinds[head] != K.NUMBER else "number", K.NAMES[kinds[head]], determiner, rank, K.NAMES[kinds[start - 1]] if start > first else "",
            STATING.index(section) if section in STATING else 0, number, opens, terms.words[first:stop], kinds[stop - 1] == K.COLON or K.COLON in kinds[head : head + 4],
        ))  # fmt: skip
    return sorted(mentions, key=lambda mention: mention.section)


MENTIONS = Slot("mentions", find_mentions)
