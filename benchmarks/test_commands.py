"""Whole commands and calls, in this process, so that Python's start-up is left out."""

import time

import pytest

from fastcoref import Resolver
from fastcoref.cli import cli


def run(command, source, output, jobs=1):
    cli.main([*command.split(), str(source), f"-j{jobs}", "-o", str(output)], standalone_mode=False)
    return output.stat().st_size


@pytest.mark.parametrize(
    ("command", "on"),
    [
        ("count", "english"),
        ("count --surface", "text"),
        ("count --lang fa", "persian"),
        ("resolve", "english"),
        ("resolve --model linear", "english"),
        ("resolve --to jsonl", "english"),
        ("resolve --to text", "english"),
        ("resolve --mentions all", "english"),
        ("resolve", "text"),
        ("count", "articles"),
        ("resolve", "articles"),
        ("resolve --to conllu", "articles"),
        ("resolve --mentions all", "articles"),
        ("resolve --lang fa", "persian"),
    ],
)
def test_command(timed, files, tmp_path, command, on):
    assert timed(lambda: run(command, files[on].path, tmp_path / "output"), on)


@pytest.mark.benchmark(timer=time.perf_counter, min_rounds=7)
@pytest.mark.parametrize("to", ["conllu", "jsonl", "parquet", "text", "tsv", "conll2012"])
def test_wall_time_on_two_cores(benchmark, files, tmp_path, to):
    assert benchmark(run, f"resolve --to {to}", files["english"].path, tmp_path / "output", jobs=2)


@pytest.mark.parametrize("shape", ["files", "one file"])
def test_paragraphs(timed, paragraphs, tmp_path, shape):
    assert timed(lambda: run("resolve", paragraphs[shape].path, tmp_path / "output"), paragraphs[shape])


@pytest.mark.parametrize("calls", ["a call each", "one call"])
def test_sentences(timed, sentences, calls):
    (texts, source), resolver = sentences, Resolver()
    resolve = resolver.resolve_many if calls == "one call" else lambda texts: map(resolver.resolve, texts)
    assert len(timed(lambda: list(resolve(texts)), source)) == len(texts)
