"""The pass that tells each shard how many documents and lines come before it, so that it needs no other."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fastcoref.runs.backends import Backend
from fastcoref.runs.monitor import Monitor
from fastcoref.runs.reading import Reading
from fastcoref.runs.shards import Shard, in_order
from fastcoref.runs.tasks import Task
from fastcoref.runs.workspace import Workspace


def survey(
    groups: Sequence[Sequence[Shard]],
    reading: Reading,
    backend: Backend,
    monitor: Monitor,
    workspace: Workspace | None = None,
) -> list[list[Shard]]:
    """The same groups of consecutive shards, with documents numbered through each group.

    Nothing depends on a group's last shard, so a file that stands alone is not read.
    """
    read = [shard for group in groups for shard in group[:-1]]
    tasks = [Task(partial(reading.survey, shard), shard.size) for shard in read]
    if workspace is not None:
        tasks = [
            workspace.once(("survey", shard), None, task) for shard, task in zip(read, tasks, strict=True)
        ]
    totals = in_order(read, backend.run(tasks))
    placed = [[group[0]] for group in groups]
    for group, done in zip(groups, placed, strict=True):
        for shard in group[1:]:
            before, counts = done[-1], next(totals)
            line = before.first_line + counts.lines if shard.source.start else 1
            done.append(
                replace(shard, first_line=line, first_document=before.first_document + counts.documents)
            )
    monitor.rewind()
    return placed
