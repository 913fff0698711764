"""What each output costs, as a share of the pipeline's CPU time, on a small cohort and on COUNT copies.

python benchmarks/outputs.py [COUNT]    with Chromium on PATH, also opens the review page
"""

import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import CORPUS, peak_mb, seconds

from radspan.cohort import Result, StageTask, process
from radspan.extras import import_spacy_lightly
from radspan.readers import Layout, read_reports
from radspan.tracking import timelines
from radspan.writers.markdown import table
from radspan.writers.stage_views import stage_record_view, stage_view
from radspan.writers.tables import write_jsonl, write_table

OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def cohort(results: list[Result], count: int) -> list[Result]:
    """Copies under their own ids, four to a patient."""
    return [
        Result(replace(report, id=f"r{at}", patient=f"p{at // 4}", date=f"2024-0{at % 4 + 1}-01"), record)
        for at, (report, record) in enumerate(islice(cycle(results), count))
    ]


def outputs(results: list[Result], path: Path) -> dict[str, Callable[[], object]]:
    """Each writes over the one before, so the review page is left."""
    from radspan.review.page import write_page
    from radspan.writers.fhir import write_fhir

    view, made_by = stage_view("report", Layout()), StageTask().made_by()
    tables = {"CSV": "csv", "Excel": "xlsx", "Parquet": "parquet"}
    return {
        **{
            title: partial(write_table, view.rows(results), view.columns, path, tables[title], made_by)
            for title in tables
        },
        "JSON lines": partial(write_jsonl, stage_record_view(Layout()).rows(results), path, made_by),
        "FHIR": partial(write_fhir, results, path, made_by),
        "Tracking": lambda: sum(map(len, timelines(results))),
        "Review page": partial(write_page, results, path, made_by),
    }


def in_chromium(path: Path, count: int, chromium: str) -> dict[str, str]:
    from playwright.sync_api import sync_playwright

    def until(action: Callable[[], object], selector: str) -> str:
        return f"{seconds(lambda: (action(), page.wait_for_selector(selector)), time.perf_counter):.2f}"

    def search(id: str) -> str:
        return until(lambda: page.fill("#search", id), f"#title:text-is('{id}')")

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=OFFLINE).new_page()
        return {
            "Opening the page, s": until(lambda: page.goto(path.as_uri()), "#list:focus"),
            "Its first search, s": search(f"r{count - 1}"),
            "A later search, s": search(f"r{count // 2}"),
        }


def figures(results: list[Result], pipeline_seconds: float, path: Path) -> dict[str, object]:
    whole = pipeline_seconds * len(results)
    shares = {name: f"{seconds(write) / whole:.2f}" for name, write in outputs(results, path).items()}
    sizes = {"Peak with all of them loaded, MB": peak_mb(), "The page's size, MB": f"{path.stat().st_size / 1e6:.1f}"}
    browser = in_chromium(path, len(results), chromium) if (chromium := shutil.which("chromium")) else {}
    return {"Share of the pipeline's CPU time": f"{len(results):,} reports", **shares, **sizes, **browser}


def main(count: int) -> None:
    import_spacy_lightly()  # as the commands do
    reports = list(islice(read_reports(sorted(CORPUS.iterdir())), 600))
    results = list(process(reports[:100], StageTask()))
    pipeline = seconds(lambda: results.extend(process(reports[100:], StageTask()))) / len(reports[100:])
    with TemporaryDirectory() as folder:
        path = Path(folder, "output.html")
        for write in outputs(cohort(results, 1), path).values():  # so that imports are not timed
            write()
        few, many = (figures(cohort(results, size), pipeline, path) for size in (100, count))
    header, *rows = ([name, few[name], many[name]] for name in few)
    print(table(header, rows))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
