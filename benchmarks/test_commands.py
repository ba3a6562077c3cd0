"""Whole commands on one core, in this process, so that Python's start-up is left out."""

import pytest

from fastcoref.cli import cli


@pytest.mark.parametrize(
    ("command", "on"),
    [
        ("count", "english"),
        ("count --surface", "text"),
        ("count --lang fa", "persian"),
        ("resolve", "english"),
        ("resolve --model linear", "english"),
        ("resolve --to jsonl", "english"),
        ("resolve --mentions all", "english"),
        ("resolve", "text"),
        ("resolve --lang fa", "persian"),
    ],
)
def test_command(timed, files, tmp_path, command, on):
    arguments = [*command.split(), str(files[on].path), "-j1", "-o", str(tmp_path / "output")]
    timed(lambda: cli.main(arguments, standalone_mode=False), on)
    assert (tmp_path / "output").stat().st_size
