"""Run the benchmarks of two commits on this machine, and fail if the second is slower.

python -m benchmarks.compare main HEAD
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.inputs import DATA, ROOT
from benchmarks.measure import print_table


def find(name: str) -> str:
    command = ["git", "rev-parse", "--quiet", "--verify", f"{name}^{{commit}}"]
    found = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if found.returncode:
        raise click.UsageError(f"{name!r} is not a commit")
    return found.stdout.strip()


def build(commit: str, folder: Path) -> None:
    click.echo(f"Building {commit[:7]}", err=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    subprocess.run([sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"], cwd=folder, check=True)


def run_benchmarks(name: str, folder: Path, selection: str) -> dict[str, float]:
    """The best time of each benchmark: CPU time, unless its name says wall time."""
    click.echo(f"Running the benchmarks of {name}", err=True)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "benchmarks",
        "-k",
        selection,
        "--benchmark-json=run.json",
    ]
    env = {**os.environ, "PYTHONPATH": str(folder), "FASTCOREF_DATA": str(DATA.resolve())}
    run = subprocess.run(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True)
    if run.returncode:
        raise click.ClickException(f"the benchmarks of {name} do not run:\n{run.stdout}")
    results = json.loads((folder / "run.json").read_text())["benchmarks"]
    return {result["name"]: result["stats"]["min"] for result in results}


@click.command(help=__doc__)
@click.argument("old")
@click.argument("new", default="HEAD")
@click.option("--tolerance", type=click.IntRange(1, 99), default=10, show_default=True, help="In percent.")
@click.option("-k", "selection", default="", help="Only the benchmarks that match, as for pytest.")
def main(old: str, new: str, tolerance: int, selection: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        before, after = Path(scratch, "old"), Path(scratch, "new")
        commits = find(old), find(new)
        subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", ROOT, before], check=True)
        build(commits[0], before)
        shutil.copytree(before, after)  # so that only what differs is compiled again
        build(commits[1], after)
        was, now = run_benchmarks(old, before, selection), run_benchmarks(new, after, selection)
    changes = {name: 100 * (now[name] / was[name] - 1) for name in now if name in was}
    print_table(
        ("ms", old, new, "change"),
        (
            (name, f"{1e3 * was[name]:.1f}", f"{1e3 * now[name]:.1f}", f"{changes[name]:+.0f}%")
            for name in changes
        ),
    )
    if slower := [name for name, change in changes.items() if change > tolerance]:
        raise click.ClickException(f"over {tolerance}% slower in {new}: {', '.join(slower)}")


if __name__ == "__main__":
    main()
