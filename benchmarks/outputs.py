"""What the review page, FHIR, tracking and the staging rules cost, as ratios to the pipeline within one run.

python benchmarks/outputs.py REPORTS.jsonl [COUNT]    with Chromium on PATH, also opens a page of COUNT reports
"""

import json
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from radspan.cohort import Result, StageTask, process
from radspan.liver.records import staging_inputs
from radspan.readers import read_reports
from radspan.review.page import write_page
from radspan.tracking import timelines
from radspan.writers.fhir import write_fhir
from spacy_components.staging import stage

OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def cohort(results: list[Result], count: int) -> list[Result]:
    """Copies under their own ids, four to a patient."""
    return [
        Result(replace(report, id=f"r{at}", patient=f"p{at // 4}", date=f"2024-0{at % 4 + 1}-01"), record)
        for at, (report, record) in enumerate(islice(cycle(results), count))
    ]


def in_chromium(path: Path, count: int, chromium: str) -> dict[str, float]:
    from playwright.sync_api import sync_playwright

    def until(action: Callable[[], object], selector: str) -> float:
        return round(seconds(lambda: (action(), page.wait_for_selector(selector)), time.perf_counter), 2)

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=OFFLINE).new_page()
        return {
            "open": until(lambda: page.goto(path.as_uri()), "#list:focus"),
            "first search": until(lambda: page.fill("#search", f"r{count - 1}"), f"#title:text-is('r{count - 1}')"),
            "next search": until(lambda: page.fill("#search", f"r{count // 2}"), f"#title:text-is('r{count // 2}')"),
        }


def main(source: Path, count: int) -> None:
    task, reports = StageTask(), list(read_reports([source]))
    results = list(process(reports, task))
    pipeline = seconds(lambda: list(process(reports, task))) / len(reports)
    with TemporaryDirectory() as folder:
        page, bundles = Path(folder, "review.html"), Path(folder, "bundles.ndjson")
        for size in (len(reports), count):
            copies = cohort(results, size)
            inputs = [staging_inputs(record) for _, record in copies]
            costs = {
                "staging rules": seconds(lambda inputs=inputs: sum(1 for facts in inputs if stage(*facts))),
                "review page": seconds(lambda copies=copies: write_page(copies, page, task.made_by())),
                "fhir": seconds(lambda copies=copies: write_fhir(copies, bundles, task.made_by())),
                "tracking": seconds(lambda copies=copies: sum(map(len, timelines(copies)))),
            }
            ratios = {name: round(cost / size / pipeline, 3) for name, cost in costs.items()}
            print(json.dumps({"reports": size, "page_mb": round(page.stat().st_size / 1e6, 1), **ratios}))
            if chromium := shutil.which("chromium"):
                print(json.dumps({"seconds in Chromium": in_chromium(page, size, chromium)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 20_000)
