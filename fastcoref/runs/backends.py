"""Where tasks run: on this machine's threads, or on a Dask cluster."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Protocol

from fastcoref.runs.monitor import Monitor
from fastcoref.runs.summary import Summary
from fastcoref.runs.tasks import Task
from fastcoref.runs.threads import Threads


class Backend(Protocol):
    def run(self, tasks: Sequence[Task]) -> Iterator[Summary]:
        """The result of each task, in order. The first to fail in that order raises."""


@dataclass(frozen=True, slots=True)
class Local:
    threads: Threads
    monitor: Monitor

    def run(self, tasks: Sequence[Task]) -> Iterator[Summary]:
        """Small tasks get a thread each and share nothing. One that would outlast them gets all threads."""
        jobs = self.threads.jobs
        share = sum(task.size or 0 for task in tasks) // (2 * jobs)
        for big, group in groupby(tasks, lambda task: task.size is None or task.size > share):
            if big:
                yield from (task.work(jobs, self.monitor) for task in group)
            else:
                yield from self.threads.map(lambda task: task.work(1, self.monitor), group, ahead=16 * jobs)


@contextmanager
def open_backend(scheduler: Any, jobs: int, monitor: Monitor) -> Iterator[Backend]:
    """`scheduler` is None, the address of a Dask scheduler, or a `distributed.Client`."""
    if scheduler is not None:
        from fastcoref.runs.cluster import connect

        with connect(scheduler, monitor) as cluster:
            yield cluster
        return
    with Threads(jobs) as threads:
        try:
            yield Local(threads, monitor)
        finally:
            monitor.stop()
