"""What a command costs."""

import math
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

FASTCOREF = (sys.executable, "-m", "fastcoref")

# A command that has had this many seconds is not repeated: its noise is small beside its time.
_ENOUGH = 6


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, user and system, children included
    wall: float
    peak: float  # resident megabytes

    def less(self, start_up: "Cost") -> "Cost":
        """A time that is lost in the noise of start-up is not a number."""
        cpu, wall = (t if t > 0 else math.nan for t in (self.cpu - start_up.cpu, self.wall - start_up.wall))
        return Cost(cpu, wall, self.peak)


def measure(command: Sequence[object], repeats: int = 1, env: Mapping[str, str] | None = None) -> Cost:
    """The best times and the worst memory of up to `repeats` runs. Standard output is thrown away."""
    costs = [_run_once(command, env or {})]
    while len(costs) < repeats and sum(cost.wall for cost in costs) < _ENOUGH:
        costs.append(_run_once(command, env or {}))
    return Cost(min(c.cpu for c in costs), min(c.wall for c in costs), max(c.peak for c in costs))


def wc_seconds(path: Path) -> float:
    """The yardstick: the CPU time of `wc -l` on a file in the page cache, less its start-up."""
    # A small file is named many times, so that the time is well above the clock's grain.
    copies = min(max(200_000_000 // path.stat().st_size, 1), 1000)
    cost = measure(["wc", "-l", *[path] * copies], 5).less(measure(["wc", "-l", os.devnull], 5))
    return cost.cpu / copies


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    processor = names[0] if names else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Markdown, a row at a time as the rows are measured."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def _run_once(command: Sequence[object], env: Mapping[str, str]) -> Cost:
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(
            words, stdout=subprocess.DEVNULL, stderr=messages, env={**os.environ, **env}
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            messages.seek(0)
            sys.exit(f"{' '.join(words)} failed:\n{messages.read().decode(errors='replace')}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(usage.ru_utime + usage.ru_stime, wall, peak)
