"""How well two profiles agree in size, place, class and so on. Each answer is a feature name with points."""

from functools import lru_cache
from itertools import product, starmap

from ...core.words import word_set
from ..lesions.types import Count
from ..malignancy import Reading, is_treated
from ..profiles import Profile, locate

Verdict = tuple[str, int]
_TELLING = word_set("""cystic infiltrative calcified exophytic subcapsular wedge satellite small large new stable grown
    shrunk low high arterial solid enhancing viable nonviable""")
_AT_DOME = frozenset("2478")
_CONTRASTS = [
    ("small", "large"),
    ("new", "stable"),
    ("new", "grown"),
    ("grown", "stable"),
    ("grown", "shrunk"),
    ("cystic", "solid"),
    ("viable", "nonviable"),
    ("enhancing", "not enhancing"),
    ("viable", "not enhancing"),
]
_OPPOSITES = {pair for one, other in _CONTRASTS for pair in ((one, other), (other, one))}


def sizes_agree(new: Profile, old: Profile) -> Verdict:
    if not old.diameters:
        return ("size: neither" if not new.diameters else "size: only new"), 0
    largest = max(old.diameters)
    if not new.diameters:
        if new.sizes:  # only a bound, such as "subcentimeter"
            return ("size: under bound", 1) if largest <= max(new.sizes[0].mm) else ("size: over bound", -2)
        if "small" in new.traits or "large" in new.traits:
            fits = largest < 25 if "small" in new.traits else largest > 40
            return ("size: fits word", 1) if fits else ("size: against word", -1)
        return "size: only old", 0
    gap = min(starmap(_gap, product(new.diameters, old.diameters)))
    if gap < 0.005:
        return "size: same", 3
    if gap < 0.12:
        return ("size: rounded", 2) if any(a % 10 == 0 for a in new.diameters) else ("size: close", 0)
    if any(max(size.mm) in new.diameters for size in old.prior_sizes) or any(
        a in size.mm for size in old.sizes for a in new.diameters
    ):
        return "size: other axis or prior", 1
    return ("size: smaller" if max(new.diameters) < largest else "size: larger"), -2


def _gap(one: float, other: float) -> float:
    return (one - other) / (one + 5) if one > other else (other - one) / (other + 5)


@lru_cache(8192)
def places_agree(new: frozenset[str], old: frozenset[str]) -> Verdict:
    if not new or not old:
        return ("place: only new" if new else "place: only old" if old else "place: neither"), 0
    (segments, lobes, holders), (old_segments, old_lobes, old_holders) = locate(new), locate(old)
    if segments and old_segments:
        if segments == old_segments:
            return "place: same segments", 3
        if segments.isdisjoint(old_segments):
            return "place: other segments", -3
        if segments > old_segments:
            return "place: more segments", 2
        return "place: fewer segments" if segments < old_segments else "place: shared segment", 2
    is_other_lobe = lobes and old_lobes and lobes != old_lobes
    if "dome of liver" in new | old and not new & old and (segments or old_segments) and not is_other_lobe:
        return ("place: dome fits", 2) if (segments | old_segments) & _AT_DOME else ("place: dome does not fit", -2)
    if not lobes or not old_lobes:
        return ("place: same landmark", 2) if new & old else ("place: not comparable", 0)
    if lobes.isdisjoint(old_lobes):
        return "place: other lobe", -3
    sections, old_sections = ({name for name in held if "section" in name} for held in (holders, old_holders))
    if sections and old_sections:
        return ("place: same section", 2) if sections & old_sections else ("place: other section", -2)
    return ("place: containerOf" if new & old_holders and not segments else "place: containedIn"), 1


@lru_cache(8192)
def readings_agree(new: Reading, old: Reading) -> Verdict:
    if not (new.strength and old.strength):
        return f"class: {new.malignancy} after {old.malignancy}", 0
    if {new.malignancy, old.malignancy} == {"malignant", "treated"}:  # a treated lesion keeps its name
        return f"class: {new.malignancy} against {old.malignancy}", -1
    if new.category and old.category:
        return ("class: same category", 2) if new.category == old.category else ("class: other category", -3)
    if new.malignancy != old.malignancy:
        is_open = "indeterminate" in (new.malignancy, old.malignancy)
        return f"class: {new.malignancy} against {old.malignancy}", -1 if is_open else -3
    if new.diagnosis and old.diagnosis:
        return ("class: same diagnosis", 2) if new.diagnosis == old.diagnosis else ("class: other diagnosis", -1)
    return "class: same", 1


@lru_cache(8192)
def traits_agree(new: frozenset[str], old: frozenset[str]) -> tuple[Verdict, Verdict]:
    treated, was_treated = is_treated(new), is_treated(old)
    treatment = (
        f"treated: {treated} after {was_treated}",
        1 if treated and was_treated else -2 if treated else -1 if was_treated and "viable" not in new else 0,
    )
    shared, clash = len(new & old & _TELLING), not _OPPOSITES.isdisjoint(product(new - old, old - new))
    return treatment, (f"traits: {min(shared, 2)} shared, clash {clash}", min(shared, 1) - clash)


@lru_cache(1024)
def counts_agree(new: Count, old: Count) -> Verdict:
    if new[1] is None or old[1] is None:
        now, before = ("open" if most is None else min(least, 2) for least, most in (new, old))
        return f"count: {now} after {before}", 0
    if new == old:
        return ("count: both one", 0) if new[0] == 1 else ("count: same", 1)
    return ("count: more" if new[0] > old[0] else "count: fewer") + (" than one" if 1 in (new[0], old[0]) else ""), 0
