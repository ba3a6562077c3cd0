"""The folder in which a sharded run keeps its finished parts, and a receipt for each finished task.

A receipt is named after a digest of all that its result depends on, and is written after the result. So
whenever a run is killed, and whatever has changed since, a task is skipped only if its result stands.
"""

import hashlib
import json
import os
import secrets
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import fastcoref
from fastcoref.errors import FastcorefError, InputError, UsageError
from fastcoref.io.atomic import is_special
from fastcoref.io.outputs import STDOUT, open_output
from fastcoref.io.sources import Source
from fastcoref.io.storage import absolute, describe, is_url, open_stored, remove, stamp_of
from fastcoref.runs.monitor import Monitor, warn
from fastcoref.runs.summary import Summary
from fastcoref.runs.tasks import Task

SUFFIX = ".shards"
_MANIFEST = "run.json"
_LOCK = "lock"


@dataclass(frozen=True, slots=True)
class Workspace:
    folder: str
    settings: str  # a digest of the options, the model and the lexicons

    @property
    def staging(self) -> str | None:
        """Where to draft outputs, so that a kill leaves no litter beside them."""
        return None if is_url(self.folder) else self.folder

    def path(self, subject: object, suffix: str) -> str:
        """The name of a file that depends on the settings and on `subject`, whose repr must say it all."""
        return f"{self.folder}/{_digest((self.settings, subject))}{suffix}"

    def once(self, subject: object, result: str | None, task: Task) -> Task:
        """A task that is skipped if it has been done, and the file `result` is as it left it."""
        return replace(task, work=partial(self._run_once, subject, result, task))

    def recall(self, subject: object, result: str | None) -> Summary | None:
        receipt = self._load(self.path(subject, ".json"))
        if receipt is None or (result is not None and receipt["stamp"] != stamp_of(result)):
            return None
        totals = receipt["summary"]
        return Summary(**totals | {"errors": [InputError(*error) for error in totals["errors"]]})

    def record(self, subject: object, result: str | None, summary: Summary) -> None:
        totals = asdict(summary) | {"errors": [error.args for error in summary.errors]}
        self._save(self.path(subject, ".json"), {"stamp": result and stamp_of(result), "summary": totals})

    def _run_once(
        self, subject: object, result: str | None, task: Task, jobs: int, monitor: Monitor
    ) -> Summary:
        if not is_url(self.folder) and not os.path.isdir(self.folder):
            raise FastcorefError(f"a worker cannot see {self.folder}: the output must be on shared storage")
        summary = self.recall(subject, result)
        if summary is None:
            summary = task.work(jobs, monitor)
            self.record(subject, result, summary)
            return summary
        monitor.advance(task.size or 0)
        monitor.tell_language(summary)
        return replace(summary, reused_shards=1)

    def begin(self, sources: Sequence[Source]) -> None:
        """Say what has changed since the run that left the folder, if one did."""
        manifest = f"{self.folder}/{_MANIFEST}"
        stamps = {source.location: f"{source.size} {source.stamp}" for source in sources}
        before = self._load(manifest) or {"settings": self.settings, "inputs": {}}
        changed = [name for name, stamp in stamps.items() if before["inputs"].get(name, stamp) != stamp]
        if before["settings"] != self.settings:
            warn(
                "the options, the model or the lexicon have changed since the interrupted run: starting over"
            )
            self._clear()
        elif changed:
            more = f" and {len(changed) - 1:,} more inputs" if len(changed) > 1 else ""
            warn(f"{changed[0]}{more} changed since the interrupted run, and will be read again")
        self._save(manifest, {"settings": self.settings, "inputs": stamps})

    def claim(self) -> AbstractContextManager[object]:
        """Create the folder, and keep other runs out of it. An object store has neither folders nor locks."""
        if is_url(self.folder):
            return nullcontext()
        from filelock import FileLock, Timeout

        try:
            Path(self.folder).mkdir(exist_ok=True)
            return FileLock(f"{self.folder}/{_LOCK}").acquire(blocking=False)
        except Timeout:
            problem = f"another run is using {self.folder}: wait for it, or choose another output"
            raise FastcorefError(problem) from None
        except OSError as error:
            raise FastcorefError(
                f"{os.path.dirname(self.folder)}: cannot write: {describe(error)}"
            ) from error

    def _clear(self) -> None:
        if is_url(self.folder):
            remove(self.folder)
            return
        for name in set(os.listdir(self.folder)) - {_LOCK}:
            remove(f"{self.folder}/{name}")

    def _load(self, name: str) -> Any:
        try:
            with open_stored(name) as stream:
                return json.load(stream)
        except (FileNotFoundError, ValueError):  # a power cut can leave an empty file
            return None

    def _save(self, name: str, content: object) -> None:
        with open_output(name) as stream:
            stream.write(json.dumps(content).encode())


@contextmanager
def open_workspace(
    output: str, sources: Sequence[Source], settings: Mapping[str, object], *, resume: bool
) -> Iterator[Workspace]:
    """A hidden folder beside `output`, or in it if that ends with a slash.

    It is removed when the run has succeeded; without `resume`, also when it has failed.
    """
    if stream := next((source for source in sources if source.size is None), None):
        raise UsageError(f"--resume and --scheduler need files, and {stream.name} can be read only once")
    if output == STDOUT or (is_special(output) and not output.endswith("/")):
        if resume:
            raise UsageError("--resume needs -o with a file or a folder")
        output = os.path.join(tempfile.gettempdir(), "fastcoref")
    folder = workspace_of(output) + ("" if resume else f"-{secrets.token_hex(4)}")
    workspace = Workspace(folder, _digest((fastcoref.__version__, _bundled_stamps(), settings)))
    with workspace.claim():
        try:
            workspace.begin(sources)
            yield workspace
        except BaseException:
            if not resume:
                remove(folder)
            raise
        remove(folder)
    if os.name == "nt":
        remove(folder)  # the lock file could not go while it was open


def workspace_of(output: str) -> str:
    if output.endswith("/"):
        return f"{absolute(output)}/{SUFFIX}"
    parent, name = os.path.split(output if is_url(output) else os.path.realpath(output))
    return f"{parent}/.{name}{SUFFIX}"


def _bundled_stamps() -> list[str | None]:
    return [stamp_of(str(path)) for path in sorted(Path(fastcoref.__file__).parent.glob("data/*.*"))]


def _digest(subject: object) -> str:
    return hashlib.sha256(repr(subject).encode()).hexdigest()[:24]
