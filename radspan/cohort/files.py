"""A run from input files to an output file: resumable, with progress, and never leaving half an output."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from radspan.cohort.journal import journal_for
from radspan.cohort.run import process
from radspan.cohort.tasks import Task
from radspan.extras import import_spacy_lightly
from radspan.readers import Layout, read_reports
from radspan.readers.sources import input_files
from radspan.writers.files import check_output, is_stream, replacing
from radspan.writers.views import Result

Writer = Callable[[Iterable[Result], Path | None], None]

BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed} so far, {remaining} to go"


@dataclass
class Tally:
    reports: int = 0
    flagged: int = 0
    corrected: int = 0
    errors: int = 0
    first_error: str = ""
    repeated_ids: int = 0
    resumed: int = 0


def run_files(
    inputs: Sequence[Path], layout: Layout, task: Task, write: Writer, output: Path | None, jobs: int, resume: bool
) -> Tally:
    reports = read_reports(inputs, layout)
    journal = scratch = None
    tally = Tally()
    with ExitStack() as stack:
        if output:
            check_output(output, [*inputs, *(path for path, _ in input_files(inputs)), *task.files()])
            journal = None if is_stream(output) else stack.enter_context(journal_for(output, task, resume))
            scratch = stack.enter_context(replacing(output))
        if not getattr(task, "pipeline", None):  # someone else's pipeline may need torch
            import_spacy_lightly()
        # Rows on the terminal are progress enough, and a bar would garble them.
        hidden = not sys.stderr.isatty() or (not output and sys.stdout.isatty())
        bar = stack.enter_context(tqdm(total=1, disable=hidden, leave=False, delay=1, miniters=0, bar_format=BAR))
        write(counted(process(reports, task, jobs, journal), tally, bar), scratch)
    tally.resumed = journal.reused if journal else 0
    return tally


def counted(results: Iterable[Result], tally: Tally, bar: tqdm) -> Iterator[Result]:
    last_id = None
    for result in results:
        report, record = result
        tally.reports += 1
        tally.flagged += bool(record.get("review"))
        tally.corrected += "corrected" in record
        tally.repeated_ids += report.id == last_id
        last_id = report.id
        if "error" in record:
            tally.errors += 1
            tally.first_error = tally.first_error or f"{record['error']} (report {tally.reports:,})"
        if not bar.disable:
            bar.set_description_str(f"{tally.reports:,} reports", refresh=False)
            bar.update(max(report.progress - bar.n, 0))
        yield result
