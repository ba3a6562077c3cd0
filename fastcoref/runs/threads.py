"""Threads over a stream of work, with results in order and only a few items in memory."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import repeat, takewhile
from typing import Self, TypeVar

from fastcoref.errors import UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread holds a few blocks. Past this many the serial steps set the pace, and only memory would grow.
MAX_THREADS = 16


def cores() -> int:
    """How many cores this process may use, by its affinity and by the CPU quota of its container."""
    from loky import cpu_count

    return cpu_count()


def core_count(jobs: int | None) -> int:
    """How many of the cores to use. More threads than cores would only hold more blocks in memory."""
    if jobs is not None and jobs < 1:
        raise UsageError(f"the number of jobs must be at least 1, not {jobs}")
    if jobs == 1:
        return 1  # loky is slow to import
    available = cores()
    return min(jobs or available, available)


def keep_freed_memory() -> None:
    """Stop glibc from returning each block's arrays to the system, to fault them in again for the next.

    Its thresholds for that rise to the size of the largest allocation that was freed: see mallopt(3).
    The pages of this one are never touched.
    """
    bytes(16 << 20)


class Threads:
    """A pool that several stages can share. With one job it has no thread: the caller does the work."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._pool = ThreadPoolExecutor(jobs, thread_name_prefix="fastcoref")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def map(
        self, work: Callable[[Item], Result], items: Iterable[Item], ahead: int | None = None
    ) -> Iterator[Result]:
        """`work` of each item, in order, with up to `ahead` more items under way.

        Errors come in order too: one from `items` waits for the results of the items before it.
        """
        if self.jobs == 1:
            return map(work, items)
        return _in_order(self._submit(work, items), self.jobs if ahead is None else ahead)

    def _submit(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Future[Result]]:
        try:
            for item in items:
                yield self._pool.submit(work, item)
        except Exception as error:
            failure: Future[Result] = Future()
            failure.set_exception(error)
            yield failure


def read_ahead(items: Iterator[Item], ahead: int) -> Generator[Item, None, None]:
    """The items, made by a thread of their own. None of them may be None."""
    pool = ThreadPoolExecutor(1, thread_name_prefix="fastcoref-reader")
    try:
        futures = (pool.submit(next, items, None) for _ in repeat(None))
        yield from takewhile(lambda item: item is not None, _in_order(futures, ahead))
    finally:
        pool.shutdown(cancel_futures=True)


def _in_order(futures: Iterator[Future[Result]], ahead: int) -> Iterator[Result]:
    pending: deque[Future[Result]] = deque()
    for future in futures:
        pending.append(future)
        while pending and (len(pending) > ahead or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
