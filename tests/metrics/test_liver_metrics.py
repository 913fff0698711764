import json
import random
import runpy

import pytest

from radspan.liver.evaluation import predict
from radspan.liver.labels import read_labels
from radspan.metrics.characteristics import allowed_milan, count_bins, lesion_tally, size_bin, verdicts
from radspan.metrics.coreference import cluster_tallies, pooled, score_references
from radspan.metrics.liver import headline, score_liver


def figures(key, response):
    return {name: pooled([tally]) for name, tally in cluster_tallies(key, response).items()}


def report(count=(1, 1), mm=20, **flags):
    unlabelled = dict.fromkeys(["over_half", "vascular_invasion", "extrahepatic_spread"])
    return {"counts": {"malignant": count}, "largest_malignant_mm": mm} | unlabelled | flags


def test_the_worked_example_of_pradhan_et_al():
    found = figures(["abc", "defg"], ["ab", "cd", "fghi"])
    scores = {name: (round(each["recall"], 2), round(each["precision"], 2)) for name, each in found.items()}
    assert scores["muc"] == (0.4, 0.4)
    assert scores["b_cubed"] == (0.42, 0.5)
    assert scores["ceaf_m"] == (0.57, 0.5)
    assert scores["ceaf_e"] == (0.65, 0.43)


def test_the_reference_scorers_cases(shared):
    names = {"muc": "muc", "bcub": "b_cubed", "ceafm": "ceaf_m", "ceafe": "ceaf_e"}
    checked = 0
    for case in map(json.loads, (shared / "coref/cases.jsonl").read_text().splitlines()):
        found = figures(*([list(map(tuple, cluster)) for cluster in case[side]] for side in ("key", "response")))
        for name in names.keys() & case["expected"].keys():
            assert found[names[name]] == pytest.approx(case["expected"][name], abs=1e-4), (case["id"], name)
            checked += 1
    assert checked > 50


def test_swapping_the_sides_swaps_precision_and_recall():
    chance = random.Random(0)

    def clusters():
        mentions = chance.sample(range(12), 9)
        cuts = [0, *sorted(chance.sample(range(1, 9), 3)), 9]
        return [mentions[first:stop] for first, stop in zip(cuts, cuts[1:], strict=False)]

    for _ in range(50):
        key, response = clusters(), clusters()
        swapped = figures(response, key)
        for name, each in figures(key, response).items():
            assert 0 <= each["precision"] == pytest.approx(swapped[name]["recall"])


def test_mentions_match_by_overlap_and_members_of_members_count():
    gold = {"clusters": [[(0, 5)], [(10, 15)], [(20, 25)]], "particularizations": [(0, 1), (1, 2)]}
    got = {"clusters": [[(0, 9)], [(12, 13)], [(20, 25)], [(21, 22)]], "particularizations": [(0, 1), (0, 2)]}
    scores = score_references([(gold, got)])
    assert scores["mentions"]["precision"] == 3 / 4
    assert scores["particularization"] == pytest.approx({"precision": 1, "recall": 2 / 3, "f1": 0.8})


def test_the_bins_of_table_5():
    assert [size_bin(mm) for mm in (None, 29, 30, 50, 51, 99, 100)] == [None, 0, 1, 1, 2, 2, 3]
    assert count_bins((2, 2)) == count_bins((3, 3)) != count_bins((2, None)) == count_bins((3, 5))
    assert count_bins((4, None)) == count_bins((9, 9))


def test_exact_and_relaxed_verdicts():
    gold, got = report((2, 2), 35, over_half=False), report((3, 3), 48, over_half=None, vascular_invasion=True)
    assert {name for name, right in verdicts(gold, got).items() if right} == {"over_half"}
    assert all(verdicts(gold, got, relaxed=True).values())
    assert not verdicts(report(mm=None), report(mm=5), relaxed=True)["largest_size"]


def test_one_predicted_lesion_finds_one_labelled_lesion():
    lesion = {"class": "malignant", "size_mm": 20, "segments": ["5", "8"]}
    assert lesion_tally([lesion, lesion], [lesion | {"size_mm": 21}, lesion | {"segments": ["5"]}]) == (1, 2, 1, 2)


@pytest.mark.parametrize(
    ("gold", "allowed"),
    [
        (report(mm=50), {"within"}),
        (report((2, 2), 31), {"beyond"}),
        (report((2, None), 30), {"within", "beyond"}),
        (report(mm=None), {"within", "beyond"}),
        (report(vascular_invasion=True), {"beyond"}),
    ],
)
def test_the_milan_answers_that_labels_allow(gold, allowed):
    assert allowed_milan(gold) == allowed


@pytest.mark.parametrize("name", ["hcc_tune", "public_tune"])
def test_figures_equal_the_outside_scorers(name, nlp, shared):
    pairs = [predict(nlp, labels) for labels in read_labels([shared / f"liver/{name}.jsonl"], nlp)]
    score = runpy.run_path(shared / "liver/score.py")["score"]
    theirs = score(*json.loads(json.dumps([[gold for gold, _ in pairs], [got | {"id": g["id"]} for g, got in pairs]])))
    del theirs["reports"]
    assert {name: round(value, 3) for name, value in headline(score_liver(pairs)).items()} == theirs
