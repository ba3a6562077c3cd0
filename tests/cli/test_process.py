"""What only a real process shows: signals, full disks, closed pipes, terminals and imports."""

import os
import signal
import subprocess
import sys

import pytest

from fastcoref.lexicon.file import MAGIC
from tests.runs.corpora import corpus, environment, start

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and devices")

CORPUS = corpus(0, 60)
OLD_LEXICON = MAGIC + b"old"


def old_output(request):
    """A lexicon replaces only a lexicon."""
    return OLD_LEXICON if "count" in request.node.name else b"old"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.conllu").write_bytes(CORPUS)
    (tmp_path / "out").write_bytes(old_output(request))


def check_clean_failure(process, tmp_path, message=""):
    errors = process.stderr.read().decode()
    assert process.wait() != 0
    assert message in errors
    assert "Traceback" not in errors
    assert "Exception" not in errors
    assert sorted(os.listdir()) == ["a.conllu", "out"]
    assert (tmp_path / "out").read_bytes() in (b"old", OLD_LEXICON)


@pytest.mark.parametrize(
    ("command", "name"), [("count", "SIGINT"), ("count", "SIGTERM"), ("resolve", "SIGINT")]
)
def test_a_signal_ends_a_run_that_waits_for_input(tmp_path, command, name):
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with start(command, "-", "-o", "out", "-j", "2", prelude=prelude, stdin=subprocess.PIPE) as process:
        process.stdin.write(CORPUS)  # more than a pipe holds, so the run has begun when this returns
        process.stdin.flush()
        process.send_signal(getattr(signal, name))
        process.wait(60)
        check_clean_failure(process, tmp_path)


@pytest.mark.parametrize("command", ["count", "resolve"])
def test_one_signal_ends_a_run_that_waits_on_a_named_pipe(tmp_path, tmp_path_factory, command):
    os.mkfifo(pipe := tmp_path_factory.mktemp("pipes") / "a.conllu")
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with start(command, pipe, "-o", "out", "-j", "2", prelude=prelude) as process, open(pipe, "wb") as stream:
        stream.write(CORPUS)
        stream.flush()
        process.send_signal(signal.SIGINT)
        process.wait(60)
        check_clean_failure(process, tmp_path)


@pytest.mark.parametrize("command", ["count", "resolve"])
def test_a_full_disk_leaves_the_old_output(tmp_path, command):
    prelude = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))"
    with start(command, "a.conllu", "-o", "out", prelude=prelude) as process:
        check_clean_failure(process, tmp_path, "Error: out: cannot write: File too large")


def test_a_full_standard_output_is_an_error(tmp_path):
    with open("/dev/full", "wb") as full, start("resolve", "a.conllu", stdout=full) as process:
        check_clean_failure(process, tmp_path, "No space left")


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    with start("resolve", "a.conllu", stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        check_clean_failure(process, tmp_path)


def test_a_terminal_gets_a_progress_bar():
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with start("count", "a.conllu", "-o", os.devnull, "-j", "1", pause=0.6, stderr=terminal) as process:
        assert b"%|" in os.read(screen, 1000)
        process.kill()
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"numpy"}),
        ("resolve --help", {"numpy"}),
        ("count a.conllu -o out", {"numba", "scipy", "fsspec", "tqdm"}),
        (
            "resolve a.conllu -o out",
            {"scipy.optimize", "liblinear", "fastcoref.training", "spacy", "distributed"},
        ),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "fastcoref", *arguments.split()]
    lines = subprocess.run(command, env=environment(), capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in lines.splitlines()}
    assert "click" in imported
    assert not imported & unwanted
