"""The same job over a Spark DataFrame. Each Python worker loads the pipeline once."""

from collections.abc import Callable, Iterator
from typing import Any

from pyspark.sql import DataFrame, Window, functions
from pyspark.sql.pandas.types import from_arrow_schema

from radspan.errors import InputError
from radspan.readers import Layout
from radspan.readers.columns import check_columns, check_distinct, find_columns, listed, used_columns
from radspan.writers.columns import Column
from radspan.writers.tables import arrow_batches, arrow_schema


def map_spark(
    frame: DataFrame, run: Callable[[Any], Iterator[dict[str, Any]]], layout: Layout, columns: list[Column]
) -> DataFrame:
    check_columns(frame.columns, layout)  # here, rather than later in every task
    check_distinct(frame.columns, layout)
    roles = find_columns(frame.columns, layout)
    if "id" not in roles:
        raise InputError(f"Spark's rows have no order, so they need an id column; {listed(frame.columns)}")
    # As text, timestamps are in the session's time zone; and columns that nobody reads need not travel.
    used = used_columns(frame.columns, layout)
    frame = frame.select(*(column(name).cast("string").alias(name) for name in frame.columns if name in used))
    if layout.timeline == "need":
        patient = column(roles["patient"])
        if "line" in roles:  # perhaps only a report's first row names the patient
            frame = frame.withColumn(
                roles["patient"], functions.max(patient).over(Window.partitionBy(column(roles["id"])))
            )
        frame = frame.repartition(patient)
    elif "line" in roles:
        frame = frame.repartition(column(roles["id"]))
    schema = arrow_schema(columns)

    def partition(batches: Any) -> Iterator[Any]:
        return arrow_batches(run(cells for batch in batches for cells in batch.to_pylist()), schema)

    return frame.mapInArrow(partition, from_arrow_schema(schema))


def column(name: str) -> Any:
    """Quoted, as a point in a name would otherwise mean a nested field."""
    return functions.col("`" + name.replace("`", "``") + "`")
