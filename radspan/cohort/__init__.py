"""A whole cohort through a pipeline: files, DataFrames, Datasets and Spark, with one result for every report."""

from radspan.cohort.frames import label, stage
from radspan.cohort.run import process
from radspan.cohort.tasks import LabelTask, StageTask
from radspan.writers.views import Result

__all__ = ["LabelTask", "Result", "StageTask", "label", "process", "stage"]
