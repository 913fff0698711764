import json

import pytest

import radspan
from radspan.cohort import StageTask, process
from radspan.errors import InputError
from radspan.readers import Report
from radspan.review.corrections import Corrections

REPORT = Report("a", "Liver: 24 cm LR-5 mass in segment 7.")


def record(report=REPORT, **task):
    return next(process([report], StageTask(**task))).record


def line(**lesion):
    review = record() | {"format_version": 1, "id": "a", "text": REPORT.text, "reviewer": "R", "date": "2025-01-02"}
    return json.dumps(review | {"lesions": [review["lesions"][0] | lesion]}) + "\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "corrections.jsonl"


def test_the_last_line_wins_and_all_follows_from_its_size(path):
    path.write_text("\ufeff" + line(size_mm=60) + "\r\n" + line(size_mm=24), "utf-8")
    got = record(corrections=path)
    assert (got["largest_malignant_mm"], got["over_half"], got["stages"]["milan"]) == (24, False, ["within"])


def test_a_correction_is_restaged_by_the_pipelines_own_limits(path, tmp_path):
    nlp = radspan.load()
    nlp.replace_pipe("radspan_characteristics", "radspan_characteristics", config={"half_mm": 150.0})
    nlp.to_disk(tmp_path / "site")
    path.write_text(line(size_mm=120))
    assert record(corrections=path)["over_half"]
    assert not record(corrections=path, pipeline=tmp_path / "site")["over_half"]


def test_a_correction_of_another_text_is_flagged_and_not_applied(path):
    path.write_text(line(size_mm=24))
    got = record(Report("a", "Liver: 6 cm LR-5 mass in segment 7."), corrections=path)
    assert got["largest_malignant_mm"] == 60 and "corrected" not in got
    assert [flag["reason"] for flag in got["review"]] == ["correction not applied"]


@pytest.mark.parametrize(
    "lesion, cause",
    [
        ({"segments": ["9"]}, "lesions.0.segments.0"),
        ({"count": [3, 2]}, "above its greatest"),
        ({"size_mm": -1}, "size_mm"),
        ({"size_bounds_mm": ["small", None]}, "size_bounds_mm"),
    ],
)
def test_a_bad_line_is_named_without_its_text(path, lesion, cause):
    path.write_text(line() + line(**lesion))
    with pytest.raises(InputError, match=f"line 2: .*{cause}") as error:
        Corrections.load(path)
    assert "Liver" not in str(error.value)


@pytest.mark.parametrize(
    "content, cause", [("", "no corrections"), ("Liver", "Invalid JSON"), ("{}", "format_version")]
)
def test_other_files_are_refused(path, content, cause):
    path.write_text(content)
    with pytest.raises(InputError, match=cause):
        Corrections.load(path)
