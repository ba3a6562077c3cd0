"""Tasks on Dask distributed. Workers read and write the files themselves: only summaries travel."""

import importlib
import logging
import pickle
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from fastcoref import __version__
from fastcoref.errors import FastcorefError, UsageError
from fastcoref.runs.monitor import Monitor, warn
from fastcoref.runs.summary import Summary
from fastcoref.runs.tasks import Task, Work

try:
    import cloudpickle
    import distributed
except ImportError as missing:
    raise FastcorefError('--scheduler needs Dask: pip install "distributed>=2025.1"') from missing

_CONNECT_SECONDS = 10


class Cluster:
    def __init__(self, client: Any, monitor: Monitor) -> None:
        self._client = client
        self._monitor = monitor
        self._futures: deque[Any] = deque()

    def run(self, tasks: Sequence[Task]) -> Iterator[Summary]:
        calls = [partial(_on_worker, task.work, self._monitor.lang, __version__) for task in tasks]

        def call(pickled: bytes) -> Summary:
            """Sent by value: a worker that lacks fastcoref then fails the task, and does not die of it."""
            return pickle.loads(pickled)()

        payloads = list(map(cloudpickle.dumps, calls))
        self._futures = futures = deque(self._client.map(call, payloads, pure=False))
        for task in tasks:
            summary = _result(futures[0])
            futures.popleft().release()  # or Dask would redo the task if its worker died later
            self._monitor.advance(task.size or 0)
            self._monitor.tell_language(summary)
            yield summary

    def cancel(self) -> None:
        for future in self._futures:
            future.release()


@contextmanager
def connect(scheduler: Any, monitor: Monitor) -> Iterator[Cluster]:
    """A client that the caller gave stays open."""
    with ExitStack() as stack:
        client = scheduler
        if isinstance(scheduler, str):
            log = logging.getLogger("distributed.client")
            log.addFilter(_has_no_traceback)
            stack.callback(log.removeFilter, _has_no_traceback)
            client = stack.enter_context(_client(scheduler))
        if not client.nthreads():
            warn("the Dask scheduler has no workers yet; waiting for one")
        _check_installed(client)
        cluster = Cluster(client, monitor)
        stack.callback(cluster.cancel)
        yield cluster


def _check_installed(client: Any) -> None:
    def installed() -> str | None:
        """Sent by value, so that it runs where fastcoref is missing."""
        try:
            return getattr(importlib.import_module("fastcoref"), "__version__", None)
        except ImportError:
            return None

    machines = {"the Dask scheduler": client.run_on_scheduler(installed)}
    machines |= {f"the Dask worker {address}": found for address, found in client.run(installed).items()}
    for machine, version in machines.items():
        if version != __version__:
            has = f"fastcoref {version}" if version else "no fastcoref"
            raise FastcorefError(f"{machine} has {has}: install version {__version__} there")


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs its attempts to reach a lost scheduler, which `_result` reports in a line."""
    return record.exc_info is None


def _client(address: str) -> Any:
    try:
        distributed.comm.get_address_host_port(address, strict=False)
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise UsageError(f"{address!r} is not a scheduler's address like tcp://host:8786") from error
    except OSError as error:
        raise FastcorefError(f"no Dask scheduler answers at {address}") from error


def _result(future: Any) -> Summary:
    try:
        return future.result()
    except distributed.KilledWorker as error:
        raise FastcorefError(
            "a shard killed every worker that ran it; they may be short of memory"
        ) from error
    except (distributed.CancelledError, distributed.comm.CommClosedError) as error:
        raise FastcorefError("lost the connection to the Dask scheduler") from error
    except ModuleNotFoundError as error:
        raise FastcorefError(f"a Dask worker lacks a package: {error}") from error


def _on_worker(work: Work, lang: str, version: str) -> Summary:
    if version != __version__:
        raise FastcorefError(f"a Dask worker has fastcoref {__version__}, and this machine has {version}")
    return work(1, Monitor(lang))
