"""`--resume`, with real kills."""

import contextlib
import os
import random
import time

import pytest

from fastcoref.errors import FastcorefWarning, InputError, UsageError
from fastcoref.runs.counting import count
from fastcoref.runs.resolving import resolve_files
from tests.runs.corpora import BROKEN, corpus, files_in, start, wait_for

COMMANDS = {"count": count, "resolve": resolve_files}


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "in").mkdir()
    for seed, size in enumerate([2, 3, 2, 70, 2, 30]):
        (tmp_path / "in" / f"{seed}.conllu").write_bytes(corpus(seed, size))
    for name in ("clean", "killed"):
        (tmp_path / name).mkdir()
    return tmp_path / "in"


def results(folder):
    """How many shards have left a result so far."""
    return sum(name.endswith((".lex", ".part", ".conllu")) for *_, names in os.walk(folder) for name in names)


@pytest.mark.parametrize(
    ("command", "output"), [("count", "a.lex"), ("resolve", "a.conllu"), ("resolve", "a")]
)
def test_a_run_that_is_killed_twice_goes_on_to_the_same_bytes(tmp_path, inputs, command, output):
    COMMANDS[command](inputs, tmp_path / "clean" / output)
    arguments = [command, inputs, "-o", tmp_path / "killed" / output, "--resume", "-j", "2"]
    for least in (4, 9):
        with start(*arguments, pause=0.01) as process:
            wait_for(lambda least=least: results(tmp_path / "killed") >= least, process)
            time.sleep(random.Random(least).random() / 100)
            process.kill()
    finished = {path: path.stat().st_mtime_ns for path in (tmp_path / "killed").glob("a/[01].conllu")}
    assert (tmp_path / "killed" / output).exists() == bool(finished) == (output == "a")

    summary = COMMANDS[command](inputs, tmp_path / "killed" / output, resume=True)
    assert summary.reused_shards >= 5  # a few of the nine may have been killed before their receipts
    assert summary.documents == 109
    assert files_in(tmp_path / "killed") == files_in(tmp_path / "clean")
    assert all(path.stat().st_mtime_ns == written for path, written in finished.items())


def interrupted(inputs, output, **options):
    """Fail at the last input, and then remove it."""
    (inputs / "last.conllu").write_bytes(BROKEN)
    with pytest.raises(InputError):
        resolve_files(inputs, output, resume=True, **options)
    (inputs / "last.conllu").unlink()


def check_resumed(tmp_path, inputs, name, warning, **options):
    expectation = pytest.warns(FastcorefWarning, match=warning) if warning else contextlib.nullcontext()
    with expectation:
        summary = resolve_files(inputs, tmp_path / "killed" / name, resume=True, **options)
    resolve_files(inputs, tmp_path / "clean" / name, **options)
    assert files_in(tmp_path / "killed") == files_in(tmp_path / "clean")
    return summary.reused_shards


def test_an_input_that_changed_under_the_same_size_and_date_is_read_again(tmp_path, inputs):
    interrupted(inputs, tmp_path / "killed" / "a.conllu")
    changed, before = inputs / "1.conllu", (inputs / "1.conllu").stat()
    changed.write_bytes(changed.read_bytes().replace(b"John", b"Paul"))
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert check_resumed(tmp_path, inputs, "a.conllu", r"1\.conllu changed") > 10


def test_a_new_document_renumbers_the_entities_of_the_inputs_after_it(tmp_path, inputs):
    interrupted(inputs, tmp_path / "killed" / "a.conllu")
    (inputs / "1.conllu").write_bytes(corpus(1, 4))
    assert check_resumed(tmp_path, inputs, "a.conllu", "changed") == 1


def test_changed_options_start_over(tmp_path, inputs):
    interrupted(inputs, tmp_path / "killed" / "a")
    assert check_resumed(tmp_path, inputs, "a", "starting over", threshold=0.9) == 0


def test_a_lexicon_that_changed_under_its_name_starts_over(tmp_path, inputs):
    lexicons = [tmp_path / "own.lex"]
    count(inputs / "0.conllu", lexicons[0])
    interrupted(inputs, tmp_path / "killed" / "a", lexicons=lexicons)
    count(inputs, lexicons[0])
    assert check_resumed(tmp_path, inputs, "a", "starting over", lexicons=lexicons) == 0


def test_outputs_that_were_removed_or_damaged_since_are_written_again(tmp_path, inputs):
    interrupted(inputs, tmp_path / "killed" / "a")
    (tmp_path / "killed" / "a" / "0.conllu").unlink()
    (tmp_path / "killed" / "a" / "3.conllu").write_bytes(b"# cut short")
    assert check_resumed(tmp_path, inputs, "a", None) > 3


def test_streams_cannot_be_resumed(tmp_path, inputs):
    with pytest.raises(UsageError, match="needs -o"):
        resolve_files(inputs, resume=True)
    with pytest.raises(UsageError, match="only once"):
        count("-", tmp_path / "a.lex", resume=True)
