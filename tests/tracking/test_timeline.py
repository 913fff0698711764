import random

import pytest

from radspan.cohort import StageTask, process
from radspan.readers import Report
from radspan.tracking import COLUMNS, follow, timelines


def lesion(mm, segment=None, kind="malignant", **fields):
    plain = dict.fromkeys(("prior_size_mm", "category", "diagnosis", "name"))
    lobes = [] if segment is None else ["right" if segment >= 5 else "left"]
    place = {"segments": [] if segment is None else [str(segment)], "lobes": lobes}
    size = {"size_mm": mm, "size_bounds_mm": [mm or 0, mm]}
    return plain | place | size | {"class": kind, "count": [1, 1], "treated": kind == "treated", "new": False} | fields


def exam(date, *lesions, milan=("within",), basis="untreated"):
    return {
        "id": date,
        "date": date,
        "lesions": list(lesions),
        "stages": {"milan": list(milan)},
        "stage_basis": basis,
        "review": [],
        **dict.fromkeys(("vascular_invasion", "regional_nodes", "distant_metastasis", "organ_invasion"), False),
    }


def second(before, after, *names, date="2024-04-01"):
    rows = [row for row in follow([exam("2024-01-01", *before), exam(date, *after)]) if row["date"] == date]
    return [tuple(row[name] for name in names or ("lesion", "status")) for row in rows]


def test_place_beats_renumbering():
    before = [lesion(20, 8, name="1"), lesion(20, 2, name="2")]
    assert second(before, [lesion(21, 2, name="1"), lesion(21, 8, name="2")]) == [(2, "followed"), (1, "followed")]


def test_names_part_twins():
    before = [lesion(20, 8, name="1"), lesion(20, 8, name="2")]
    assert second(before, [lesion(21, 8, name="2"), lesion(21, 8, name="1")]) == [(2, "followed"), (1, "followed")]


def test_prior_size_beats_present_size_and_a_boundary():
    after = [lesion(22, 8, prior_size_mm=12), lesion(13, 7, prior_size_mm=21)]
    assert second([lesion(21, 8), lesion(12, 8)], after) == [(2, "followed"), (1, "followed")]


def test_a_doubtful_match_is_flagged_and_not_made():
    rows = second([lesion(15, 8), lesion(16, 8)], [lesion(30, 8)], "lesion", "status", "review", "growth_mm")
    assert rows == [(3, "doubtful", "may be lesion 1 or 2", None)]


def test_a_lesion_called_new_is_not_linked():
    assert second([lesion(15, 8)], [lesion(15, 7, new=True)]) == [(2, "new"), (1, "not mentioned")]
    assert second([lesion(15, 8)], [lesion(15, 8, new=True), lesion(25, 8)]) == [(2, "new"), (1, "followed")]
    assert second([lesion(15, 8)], [lesion(15, 8, new=True)]) == [(2, "doubtful")]


def test_a_lesion_may_cross_into_the_next_segment_but_no_further():
    assert second([lesion(12, 8, "indeterminate")], [lesion(18, 7)]) == [(1, "followed")]
    assert second([lesion(18, 8)], [lesion(18, 2)]) == [(2, "new"), (1, "not mentioned")]


def test_a_cyst_does_not_become_a_cancer():
    assert second([lesion(15, 8, "benign")], [lesion(16, 8), lesion(15, None, "benign")])[1] == (1, "followed")


def test_a_prior_size_that_no_report_gave_is_flagged():
    assert second([lesion(15, 8)], [lesion(24, 8, prior_size_mm=20)], "lesion", "review") == [
        (1, "its stated prior size is 20 mm, not 15 mm")
    ]


def test_members_of_a_group_are_not_called_new():
    rows = second([lesion(30, count=[2, None])], [lesion(31, 8), lesion(20, 2)], "status", "growth_mm")
    assert all(status != "new" and growth is None for status, growth in rows)


@pytest.mark.parametrize(
    "mm, date, expected",
    [(15.3, "2024-07-01", True), (15.2, "2024-07-01", False), (15.3, "2024-07-02", None), (12, "2025-01-01", False)],
)
def test_threshold_growth_boundaries(mm, date, expected):
    assert second([lesion(10.2, 8)], [lesion(mm, 8)], "threshold_growth", date=date) == [(expected,)]


def test_threshold_growth_looks_past_the_last_report():
    exams = [exam(f"2024-0{month}-01", lesion(mm, 8)) for month, mm in ((1, 10), (3, 13), (6, 16))]
    assert [row["threshold_growth"] for row in follow(exams)] == [None, False, True]


def test_an_ablation_zone_is_not_growth():
    rows = second([lesion(18, 8)], [lesion(35, 8, "treated")], "lesion", "treatment", "growth_mm", "threshold_growth")
    assert rows == [(1, "newly treated", None, None)]


def test_milan_changes_only_on_a_settled_status():
    statuses = [(["within"], "untreated"), (["within", "beyond"], "untreated"), (["beyond"], "untreated")]
    statuses += [(["within", "beyond"], "after treatment"), ([], "no viable tumor"), (["within"], "after treatment")]
    exams = [exam(f"202{year}-01-01", milan=milan, basis=basis) for year, (milan, basis) in enumerate(statuses)]
    assert [row["milan_change"] for row in follow(exams)] == [None, None, "left", None, "came within", None]


def test_an_equivocal_site_does_not_bring_a_patient_within_milan():
    equivocal = exam("2024-05-01", lesion(60, 8, "indeterminate", treated=True), milan=[], basis="no viable tumor")
    rows = follow([exam("2024-01-01", lesion(60, 8), milan=["beyond"]), equivocal])
    assert [row["milan_change"] for row in rows] == [None, None]


@pytest.mark.parametrize(
    "cm, more, clinical, change",
    [
        (6, "", {}, "came within"),
        (6, "Lung metastases.", {}, None),
        (6, "", {"distant_metastasis": True}, None),
        (6, "Tumor in the portal vein cannot be excluded.", {}, None),
        (3, "Lung metastases.", {}, "left"),
    ],
)
def test_a_clear_liver_is_within_milan_only_without_spread(cm, more, clinical, change):
    before = Report("1", f"Liver: {cm} cm LR-5 mass in segment 5.", "p", "2024-01-01")
    after = Report("2", f"Liver: Ablation zone in segment 5, LR-TR nonviable. {more}", "p", "2024-05-01", clinical)
    [rows] = timelines(process([before, after], StageTask()))
    assert (rows[-1]["milan"], rows[-1]["milan_change"]) == ("no viable tumor", change)


def test_a_lesion_with_a_prior_size_is_not_new():
    assert second([lesion(11, 7)], [lesion(19, 7, new=True, prior_size_mm=11)]) == [(1, "followed")]


def test_a_report_with_an_error_keeps_its_row_and_breaks_no_track():
    broken = {"id": "x", "date": "2024-02-01", "error": "empty"}
    rows = list(follow([exam("2024-01-01", lesion(9, 8)), broken, exam("2024-03-01", lesion(9, 8))]))
    assert [(row["lesion"], row["error"]) for row in rows] == [(1, None), (None, "empty"), (1, None)]
    assert all(list(row) == [column.name for column in COLUMNS] for row in rows)


def test_order_of_reports_and_of_lesions_does_not_matter():
    rng = random.Random(0)
    for _ in range(30):
        sizes = {segment: rng.randint(8, 60) for segment in rng.sample(range(1, 9), rng.randint(1, 5))}
        exams = []
        for month in rng.sample(range(1, 10), 4):
            lesions = [lesion(mm + month / 2, segment) for segment, mm in sizes.items()]
            exams.append(exam(f"2024-0{month}-01", *rng.sample(lesions, len(lesions))))
        assert len({(row["lesion"], row["segments"]) for row in follow(exams)}) == len(sizes)
