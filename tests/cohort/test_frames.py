import os
import shutil
import sys

import datasets
import pandas
import pytest

from radspan.cohort import label, stage
from radspan.errors import InputError


def test_a_dataframe_a_dataset_and_a_list_agree(cohort):
    rows = stage(cohort, keep=["site"])
    assert [row["milan"] for row in rows] == ["beyond", "within", None, "within"]
    assert stage(datasets.Dataset.from_list(cohort), keep=["site"]).to_list() == rows
    assert stage(pandas.DataFrame(cohort).set_index("id"), keep=["site"]).to_dict("records") == rows


def test_two_jobs_give_what_one_does(cohort):
    many = [row | {"id": f"{row['id']}-{copy}"} for copy in range(40) for row in cohort]
    assert stage(many, jobs=2) == stage(many)


def test_missing_cells_are_unknown_and_errors_are_counted():
    frame = pandas.DataFrame({"text": ["Liver: 3 cm LR-5 mass.", None], "ecog": [None, 1.0]})
    with pytest.warns(UserWarning, match="1 of the rows"):
        result = stage(frame)
    assert "ecog" in result.missing[0] and result.error[1] == "no report text"
    assert (result.malignant_min.dtype, result.over_half.dtype) == ("Int64", "boolean")
    assert list(stage(frame.iloc[:0]).columns) == list(result.columns)


def test_a_filtered_frame_keeps_its_index_so_that_results_line_up(cohort):
    frame = pandas.DataFrame(cohort).iloc[[3, 0]].copy()
    frame["milan"] = stage(frame).milan
    assert frame.milan.to_dict() == {3: "within", 0: "beyond"}


def test_one_dict_is_one_report_and_a_missing_text_is_an_error():
    assert stage({"id": "a", "text": "Liver: 3 cm LR-5 mass."})[0]["largest_malignant_mm"] == 30
    with pytest.warns(UserWarning, match="2 of the rows"):
        assert [row["error"] for row in stage(["Cyst.", None, float("nan")])] == [None, *["no report text"] * 2]


def test_a_frame_with_two_text_columns_is_refused():
    with pytest.raises(InputError, match="two columns are called 'text'"):
        stage(pandas.DataFrame([["A mass.", "A cyst."]], columns=["text", "text"]))


def test_label_takes_plain_texts():
    assert label(["Small left pleural effusion."])[0]["effusion"] == "positive"


@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
def test_spark_gives_the_single_process_result(cohort, monkeypatch, tmp_path):
    sql = pytest.importorskip("pyspark.sql")
    monkeypatch.setitem(os.environ, "PYSPARK_PYTHON", sys.executable)
    monkeypatch.setitem(os.environ, "SPARK_LOCAL_IP", "127.0.0.1")
    settings = {"spark.ui.enabled": "false", "spark.sql.shuffle.partitions": 2, "spark.sql.warehouse.dir": tmp_path}
    settings["spark.driver.extraJavaOptions"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"  # starts sooner
    numbered = [
        row | {"line": number, "text": word, "mrn": None if number else row["mrn"]}
        for row in cohort
        for number, word in enumerate(row["text"].split(" in "))
    ]
    with sql.SparkSession.builder.master("local[1]").config(map=settings).getOrCreate() as spark:
        for data, rows, key in ((cohort, "report", "id"), (numbered, "patient", "patient")):
            result = stage(spark.createDataFrame(data).repartition(2), rows=rows, keep=["site"])
            assert sorted((row.asDict() for row in result.collect()), key=lambda row: row[key]) == stage(
                data, rows=rows, keep=["site"]
            )
        assert dict(result.dtypes)["latest_largest_malignant_mm"] == "double"
        with pytest.raises(InputError, match="need an id column"):
            stage(spark.createDataFrame(cohort).select("text"))
