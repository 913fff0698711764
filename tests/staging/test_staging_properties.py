"""Open inputs against the known inputs that they stand for, on seeded random cases."""

import random
from itertools import combinations_with_replacement

import pytest

from spacy_components.staging import SYSTEMS, Clinical, Spread, Tumor, reasons, stage

SIZES = (1, 9, 10, 19, 20, 21, 29, 30, 31, 35, 40, 45, 46, 50, 51, 65, 66, 80, 81, 120)
CLINICAL = {"child_pugh": "ABC", "ecog": range(5), "afp": (3, 400, 600, 2000), "transplant_candidate": (False, True)}
SPREAD = {name: ("major", "branch") if name == "vein" else (False, False, False, True) for name in Spread._fields}
del SPREAD["earlier_treatment"]  # never unknown, and it leaves the peak AFP open


def lesion(mm, kind="hcc"):
    return Tumor((1, 1), (mm, mm), kind)


def known_case(rng):
    """Rows as (kind, sizes of the members), with a value for every other input."""
    kinds = ["hcc", *rng.choices(["hcc", "malignant", "probable", "possible"], k=rng.randint(0, 3))]
    rows = [(kind, rng.choices(SIZES[: rng.choice((8, 20))], k=rng.choice((1, 1, 1, 2, 3, 7)))) for kind in kinds]
    spread, clinical = ({name: rng.choice(values) for name, values in table.items()} for table in (SPREAD, CLINICAL))
    return rows, spread, clinical


def blurred(rng, kind, sizes):
    count = (rng.randint(1, len(sizes)), rng.choice((len(sizes), len(sizes), len(sizes) + 1, None)))
    return Tumor(count, (rng.choice((max(sizes), max(sizes), 0)), rng.choice((max(sizes), max(sizes), None))), kind)


def hidden(rng, values):
    return {name: None if rng.random() < 0.3 else value for name, value in values.items()}


@pytest.mark.parametrize("seed", range(4))
def test_the_true_stage_is_always_among_those_possible(seed):
    rng = random.Random(seed)
    for _ in range(60):
        rows, spread, clinical = known_case(rng)
        members = [(mm, kind) for kind, sizes in rows for mm in sizes]
        tumors = [
            lesion(mm, "hcc" if kind == "hcc" else "malignant")
            for mm, kind in members
            if kind in ("hcc", "malignant") or rng.random() < 0.5
        ]
        truth = stage(tumors, Spread(**spread), Clinical(**clinical)).stages
        assert all(len(truth[key]) <= 1 for key in SYSTEMS) and truth["missing"] == []

        told = [blurred(rng, *row) for row in rows], Spread(**hidden(rng, spread)), Clinical(**hidden(rng, clinical))
        possible = stage(*told).stages
        optn_applies = any(kind == "hcc" and mm >= 10 for mm, kind in members)
        assert all(set(truth[key]) <= set(possible[key]) for key in SYSTEMS if optn_applies or "optn" not in key)
        assert bool(possible["missing"]) == any(len(possible[key]) > 1 for key in SYSTEMS)
        assert stage(told[0][::-1], *told[1:]).stages == possible
        assert all(sentence.endswith(".") for sentence in reasons(*told).values())


@pytest.mark.parametrize("largest", [9, 19, 29, 30, 35, 45, 50, 51])
@pytest.mark.parametrize("count", [(2, 2), (2, 3), (4, 4)])
def test_every_possible_value_of_a_group_can_really_occur(count, largest):
    smaller = [mm for mm in (1, 10, largest) if mm <= largest]
    groups = [
        rest for number in range(count[0], count[1] + 1) for rest in combinations_with_replacement(smaller, number - 1)
    ]
    truths = [stage([lesion(mm) for mm in (largest, *rest)], Spread()).stages for rest in groups]
    possible = stage([Tumor(count, (largest, largest), "hcc")], Spread()).stages
    for key in SYSTEMS:
        assert set(possible[key]) == {value for truth in truths for value in truth[key]}


def test_more_tumor_never_lowers_a_stage():
    rng = random.Random(0)
    for _ in range(200):
        sizes = rng.choices(SIZES[2:], k=rng.randint(1, 5))
        before, after = (
            stage([lesion(mm) for mm in case], Spread(), Clinical("A", 0, 5)).stages
            for case in (
                sizes,
                [sizes[0] + rng.choice((0, 1, 20)), *sizes[1:], *rng.choices(SIZES, k=rng.randint(0, 1))],
            )
        )
        assert all(
            system.values.index(*before[key]) <= system.values.index(*after[key]) for key, system in SYSTEMS.items()
        )
        assert after["milan"] == ["beyond"] or after["ucsf"] == ["within"]


def test_two_hundred_open_rows():
    rows = [lesion(15), *(Tumor((2, None), (0, 10 + index / 2), "possible") for index in range(200))]
    assert stage(rows, Spread()).stages["ajcc8_t"] == ["T1a", "T2", "T3"]
    assert stage([Tumor((10**9, None), (5, 5), "hcc")], Spread()).stages["milan"] == ["beyond"]
