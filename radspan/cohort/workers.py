"""Worker processes that may die without taking the run with them."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from radspan.cohort.tasks import Record, Task
from radspan.errors import InputError
from radspan.readers import Report


class Workers:
    def __init__(self, task: Task, jobs: int) -> None:
        self.task, self.jobs = task, jobs
        self.pool = self.started(jobs)

    def started(self, jobs: int) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(jobs, initializer=follow_parent)
        try:
            pool.submit(self.task.records, []).result()
        except BrokenProcessPool:
            raise InputError("worker processes die as they start: use fewer jobs") from None
        return pool

    def submit(self, reports: list[Report]) -> Callable[[], list[Record]]:
        """Start on these reports, and give a function that waits for their records."""
        try:
            future = self.pool.submit(self.task.records, reports)
        except BrokenProcessPool:
            self.close()
            self.pool = self.started(self.jobs)
            return self.submit(reports)
        return lambda: self.alone(reports) if isinstance(future.exception(), BrokenProcessPool) else future.result()

    def alone(self, reports: list[Report]) -> list[Record]:
        """After a death, try again in halves until the report that causes it, if any does, is found."""
        with self.started(1) as pool:
            future = pool.submit(self.task.records, reports)
        if not isinstance(future.exception(), BrokenProcessPool):
            return future.result()
        if len(reports) == 1:
            return [{"error": "the worker process died on this report"}]
        return self.alone(reports[: len(reports) // 2]) + self.alone(reports[len(reports) // 2 :])

    def close(self) -> None:
        self.pool.shutdown(cancel_futures=True)


def follow_parent() -> None:
    """Leave Ctrl-C to the main process, and do not outlive it."""

    def exit_after_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_after_parent, daemon=True).start()
