"""A unit of a run, which any backend can carry out."""

from collections.abc import Callable
from dataclasses import dataclass

from fastcoref.runs.monitor import Monitor
from fastcoref.runs.summary import Summary

Work = Callable[[int, Monitor], Summary]  # given how many threads it may use; picklable for a cluster


@dataclass(frozen=True, slots=True)
class Task:
    work: Work
    size: int | None = 0  # bytes of input; None for a stream
