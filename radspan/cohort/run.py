"""Reports in, results out: streamed, in order, on one process or several."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial

from radspan.cohort.journal import Journal
from radspan.cohort.tasks import Record, Task, loaded
from radspan.cohort.workers import Workers
from radspan.errors import InputError
from radspan.readers import Report
from radspan.streams import batched
from radspan.writers.views import Result

BATCH = 64


def process(reports: Iterable[Report], task: Task, jobs: int = 1, journal: Journal | None = None) -> Iterator[Result]:
    """Exactly one result for each report."""
    if jobs < 1:
        raise InputError("jobs must be 1 or more")
    pending: deque[tuple[list[Report], Callable[[], list[Record]], bool]] = deque()
    ahead = 3 * jobs if jobs > 1 else 0
    workers = None

    def finish() -> Iterator[Result]:
        batch, wait, is_new = pending.popleft()
        records = wait()
        if journal and is_new:
            journal.put(batch, records)
        return map(Result, batch, records)

    with ExitStack() as stack:
        for batch in batched(reports, BATCH):
            if journal and (known := journal.get(batch)):
                pending.append((batch, known.copy, False))
            elif jobs == 1:
                pending.append((batch, partial(task.records, batch), True))
            else:
                if workers is None:
                    loaded(task)  # workers that are forked need not load it again
                    workers = stack.enter_context(closing(Workers(task, jobs)))
                pending.append((batch, workers.submit(batch), True))
            if len(pending) > ahead:
                yield from finish()
        while pending:
            yield from finish()
