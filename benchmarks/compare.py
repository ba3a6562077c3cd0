"""Run the benchmarks of two commits on this machine, and fail if the second is slower.

python -m benchmarks.compare main HEAD
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.inputs import DATA, ROOT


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


def run_benchmarks(folder: Path, *options: str) -> int:
    storage = f"--benchmark-storage={folder.parent / 'runs'}"
    command = [sys.executable, "-m", "pytest", "-q", "benchmarks", storage, "--benchmark-columns=min,rounds"]
    env = {**os.environ, "PYTHONPATH": str(folder), "FASTCOREF_DATA": str(DATA.resolve())}
    return subprocess.call([*command, *options], cwd=folder, env=env)


@click.command(help=__doc__)
@click.argument("old")
@click.argument("new", default="HEAD")
@click.option("--tolerance", type=click.IntRange(1, 99), default=15, show_default=True, help="In percent.")
@click.option("-k", "selection", default="", help="Only the benchmarks that match, as for pytest.")
def main(old: str, new: str, tolerance: int, selection: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        before, after = Path(scratch, "old"), Path(scratch, "new")
        commits = find(old), find(new)
        subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", ROOT, before], check=True)
        build(commits[0], before)
        shutil.copytree(before, after)  # so that only what differs is compiled again
        build(commits[1], after)
        if run_benchmarks(before, "-k", selection, "--benchmark-save=old"):
            raise click.ClickException(f"the benchmarks of {old} do not run")
        comparison = "--benchmark-compare", f"--benchmark-compare-fail=min:{tolerance}%"
        if run_benchmarks(after, "-k", selection, *comparison, "--benchmark-group-by=name"):
            raise click.ClickException(
                f"{new} is over {tolerance}% slower than {old}, or its benchmarks fail"
            )


if __name__ == "__main__":
    main()
