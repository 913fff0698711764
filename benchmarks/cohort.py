"""What the command line, workers and Spark add to the bare pipeline, and how a long run behaves.

python benchmarks/cohort.py speed                  `radspan stage` against nlp.pipe, and two jobs against one
python benchmarks/cohort.py speed --chest FILE     the same for `radspan label`, on the chest reports of any export
python benchmarks/cohort.py spark                  Spark against one process
python benchmarks/cohort.py scale                  memory, and a kill and resume, on 100,000 short reports
"""

import csv
import filecmp
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import typer
from measuring import CORPUS, peak_mb, seconds

from radspan.readers import read_reports
from radspan.writers.markdown import table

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
    megabytes: int


def cost(*command: object) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_mb(usage))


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


def read_texts(export: Path | None = None) -> list[str]:
    return [report.text for report in read_reports([export] if export else sorted(CORPUS.iterdir())) if report.text]


def speed_row(command: str, texts: list[str], count: int, repeats: int) -> list[object]:
    with TemporaryDirectory() as folder:
        export = write_export(Path(folder, "reports.csv"), texts, count)
        run: list[object] = [*RADSPAN, command, export, "-o", Path(folder, "out.csv")]
        commands = {"bare": [sys.executable, "-c", BARE_PIPELINE, command, export], "one": run, "two": [*run, "-j", 2]}
        bare, one, two = best(repeats, commands).values()
    ratios = (bare.cpu, one.cpu / bare.cpu, one.wall / two.wall, two.cpu / one.cpu)
    return [f"`{command}`, {count:,} reports", *(f"{ratio:.2f}" for ratio in ratios), one.megabytes]


@app.command()
def speed(chest: Path | None = None, count: int | None = None, repeats: int = 2) -> None:
    """Whole processes with CSV in and out, start-up included. One job against two needs two idle cores."""
    command, large = ("label", 40_000) if chest else ("stage", 8000)
    texts = read_texts(chest)
    header = ["", "`nlp.pipe`, CPU s", "Command's CPU against it", "Speed-up of `--jobs 2`", "Its CPU", "Peak, MB"]
    print(table(header, [speed_row(command, texts, size, repeats) for size in (20, count or large)]))
    usage = best(5, {"help": [*RADSPAN, "--help"]})["help"]
    print(table(["", "Seconds", "Peak, MB"], [["`radspan --help`", f"{usage.wall:.2f}", usage.megabytes]]))


@app.command()
def spark(count: int = 3000) -> None:
    """One warm Spark worker against one warm process, on the same DataFrame, by the clock."""
    import pandas
    from pyspark.sql import SparkSession

    from radspan.cohort import stage

    def row(part: pandas.DataFrame) -> list[object]:
        jobs = (lambda: stage(part), lambda: stage(session.createDataFrame(part)).toArrow())
        turns = [[seconds(job, time.perf_counter) for job in jobs] for _ in range(2)]
        single, mapped = map(min, zip(*turns, strict=True))
        return [f"{len(part):,}", f"{single:.2f}", f"{mapped / single:.2f}", f"{start_up:.0f}", peak_mb()]

    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    with TemporaryDirectory() as folder:
        frame = pandas.read_csv(write_export(Path(folder, "reports.csv"), read_texts(), count), dtype=str)
    stage(frame[:100])
    start = time.perf_counter()
    with SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").getOrCreate() as session:
        stage(session.createDataFrame(frame[:100])).toArrow()
        start_up = time.perf_counter() - start
        rows = [row(frame[:100]), row(frame)]
    print(table(["Reports", "One process, s", "Spark against it", "Starting Spark, s", "Driver's Python, MB"], rows))


@app.command()
def scale(count: int = 100_000, jobs: int = 1) -> None:
    """Peak memory at a tenth of the size and at full size, then the same run killed halfway and resumed."""
    with TemporaryDirectory() as name:
        few, export, unbroken, resumed = (Path(name, f"{stem}.csv") for stem in ("few", "all", "unbroken", "resumed"))
        run = [*RADSPAN, "stage", "--jobs", str(jobs), "-o"]
        tenth = cost(*run, unbroken, write_export(few, [SHORT_REPORT], count // 10))
        whole = cost(*run, unbroken, write_export(export, [SHORT_REPORT], count))
        kill_at_size([*run, str(resumed), str(export)], Path(f"{resumed}.partial"), unbroken.stat().st_size // 2)
        if resumed.exists():
            raise SystemExit("the killed run left an output")
        rest = cost(*run, resumed, export)
        if not filecmp.cmp(unbroken, resumed, shallow=False):
            raise SystemExit("the resumed run differs from the unbroken one")
    runs = {f"{count // 10:,} reports": tenth, f"{count:,} reports": whole, "Resumed halfway, to the same bytes": rest}
    rows = [[title, f"{used.cpu / whole.cpu:.2f}", used.megabytes] for title, used in runs.items()]
    print(table(["", "CPU time against the whole run", "Peak, MB"], rows))


def kill_at_size(command: list[str], file: Path, size: int) -> None:
    with subprocess.Popen(command) as child:
        while child.poll() is None and not (file.exists() and file.stat().st_size >= size):
            time.sleep(0.1)
        child.kill()


if __name__ == "__main__":
    app()
