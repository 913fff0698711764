"""What the command line, workers and Spark add to the bare pipeline, and how a long run behaves.

python benchmarks/cohort.py speed REPORTS.jsonl    ratios to nlp.pipe, on altered copies of these reports
python benchmarks/cohort.py spark REPORTS.jsonl    Spark against one process
python benchmarks/cohort.py scale                  memory, and a kill and resume, on 100,000 short reports
"""

import csv
import filecmp
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import typer

RADSPAN = [sys.executable, "-m", "radspan"]
BARE_PIPELINE = """
import csv, sys, radspan
sys.modules["torch"] = None  # the command does not import it either
with open(sys.argv[2], newline="", encoding="utf-8") as file:
    texts = [row["text"] for row in csv.DictReader(file)]
if sys.argv[1] == "stage":
    for doc in radspan.load().pipe(texts):
        doc._.lesions, doc._.tumor_summary, doc._.stages
else:
    from spacy_components.chest.findings import bulk_labeler
    for doc in bulk_labeler().pipe(texts):
        doc._.findings
"""
SHORT_REPORT = "Liver: 2.4 cm LR-5 mass in segment VII. No ascites. Accession 1234567."

app = typer.Typer(help=__doc__, add_completion=False)


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def cost(*command: object) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def best(repeats: int, commands: dict[str, list[object]]) -> dict[str, Cost]:
    """The least of each cost. The commands take turns, so that a slow spell falls on all of them."""
    rounds = [{name: cost(*command) for name, command in commands.items()} for _ in range(repeats)]
    return {name: Cost(*map(min, zip(*(costs[name] for costs in rounds), strict=True))) for name in commands}


def write_export(path: Path, texts: Iterable[str], count: int) -> Path:
    """Copies with other numbers in them, so that no cache sees a text twice."""
    digits = random.Random(0)

    def other(match: re.Match[str]) -> str:
        return "".join(digits.choices("123456789", k=len(match[0])))

    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ([n, re.sub(r"(?<=\d\.)\d|\d{2,}", other, text)] for n, text in enumerate(islice(cycle(texts), count)))
        writer = csv.writer(file)
        writer.writerow(["id", "text"])
        writer.writerows(rows)
    return path


def read_texts(reports: Path) -> list[str]:
    from radspan.readers import read_reports

    return [report.text for report in read_reports([reports]) if not report.error]


@app.command()
def speed(reports: Path, count: int = 5000, command: str = "stage", repeats: int = 3, formats: str = "csv") -> None:
    """Whole processes, start-up included. One job against two needs two idle cores."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        export = write_export(folder / "reports.csv", read_texts(reports), count)
        run: list[object] = [*RADSPAN, command, export, "-o"]
        commands: dict[str, list[object]] = {"bare": [sys.executable, "-c", BARE_PIPELINE, command, export]}
        commands |= {format: [*run, folder / f"out.{format}"] for format in {"csv", *formats.split(",")}}
        costs = best(repeats, commands | {"jobs": [*run, folder / "two.csv", "--jobs", 2]})
    bare, two = costs.pop("bare"), costs.pop("jobs")
    figures = {"reports": count, "nlp_pipe_cpu_seconds": bare.cpu}
    figures |= {f"{format}_cpu_over_nlp_pipe": used.cpu / bare.cpu for format, used in sorted(costs.items())}
    figures |= {"two_jobs_speedup": costs["csv"].wall / two.wall, "two_jobs_cpu_over_one": two.cpu / costs["csv"].cpu}
    usage = best(5, {"help": [*RADSPAN, "--help"]})["help"]
    show(figures | {"peak_mb": costs["csv"].megabytes, "help_seconds": usage.wall, "help_cpu_seconds": usage.cpu})


@app.command()
def spark(reports: Path, count: int = 5000) -> None:
    """One warm Spark worker against one warm process, on the same DataFrame."""
    import pandas
    from pyspark.sql import SparkSession

    from radspan.cohort import stage

    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    with TemporaryDirectory() as name:
        frame = pandas.read_csv(write_export(Path(name) / "reports.csv", read_texts(reports), count), dtype=str)
    stage(frame[:100])
    start = time.perf_counter()
    with SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").getOrCreate() as session:
        stage(session.createDataFrame(frame[:100])).toArrow()
        start_up = time.perf_counter() - start
        turns = [
            (seconds(lambda: stage(frame)), seconds(lambda: stage(session.createDataFrame(frame)).toArrow()))
            for _ in range(2)
        ]
    single, mapped = map(min, zip(*turns, strict=True))
    show({"reports": count, "spark_start_seconds": start_up, "spark_over_one_process": mapped / single})


@app.command()
def scale(count: int = 100_000, jobs: int = 1) -> None:
    """Peak memory at a tenth of the size and at full size, then the same run killed halfway and resumed."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        run = [*RADSPAN, "stage", "--jobs", str(jobs), "-o"]
        tenth = cost(*run, folder / "tenth.csv", write_export(folder / "few.csv", [SHORT_REPORT], count // 10))
        export, unbroken, resumed = (
            write_export(folder / "all.csv", [SHORT_REPORT], count),
            folder / "a.csv",
            folder / "b.csv",
        )
        whole = cost(*run, unbroken, export)
        with subprocess.Popen([*run, str(resumed), str(export)]) as child:
            partial = folder / "b.csv.partial"
            while child.poll() is None and (
                not partial.exists() or partial.stat().st_size < unbroken.stat().st_size / 2
            ):
                time.sleep(0.1)
            child.kill()
        left_output = resumed.exists()
        second_half = cost(*run, resumed, export)
        figures = {"reports": count, "peak_mb_at_a_tenth": tenth.megabytes, "peak_mb": whole.megabytes}
        figures |= {
            "kill_left_an_output": left_output,
            "resumed_equals_unbroken": filecmp.cmp(unbroken, resumed, False),
        }
        show(figures | {"resumed_cpu_over_unbroken": second_half.cpu / whole.cpu})


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def show(figures: dict[str, float]) -> None:
    print(json.dumps({name: round(value, 2) if type(value) is float else value for name, value in figures.items()}))


if __name__ == "__main__":
    app()
