import multiprocessing
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fastcoref.errors import FastcorefError
from fastcoref.parsing import parser as parsing
from fastcoref.parsing.external.workers import load_parser
from tests.conftest import ROOT
from tests.parsing.saved import AWKWARD, documents, json_lines, parsed, resolved
from tests.parsing.small_model import PARSER

MARKED_UP = "Ada King\n\n**Ada King** wrote &quot;notes&quot;. She kept them.\n\nANN: I see.\nBO: So do I."


def test_the_saved_parse_has_spacys_labels_and_gives_the_same_result(tmp_path):
    path = json_lines(
        tmp_path / "a.jsonl", {"text": AWKWARD}, {"text": MARKED_UP}, {"sentences": [["-LRB-", "Hi"]]}
    )
    saved = parsed(path, parser=PARSER)
    assert "\tlost\tlose\tVERB\tVBD\t" in saved.read_text("utf-8")
    assert "\tpobj\t" in saved.read_text("utf-8")
    assert "\t-LRB-\t" in saved.read_text("utf-8")
    assert [document["text"] for document in documents(saved)] == [AWKWARD, MARKED_UP, "-LRB- Hi"]
    for to in ("jsonl", "conllu"):
        assert resolved(path, to, parser=PARSER) == resolved(saved, to)


def test_processes_give_the_same_bytes(tmp_path, monkeypatch):
    path = json_lines(tmp_path / "a.jsonl", *[{"text": AWKWARD}] * 8)
    monkeypatch.setattr(parsing, "EXTERNAL_SIZE", 100)
    assert (
        parsed(path, parser=PARSER, jobs=2).read_bytes() == parsed(path, parser=PARSER, jobs=1).read_bytes()
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the worker must be forked, to share the small blocks")
def test_a_worker_of_a_pool_parses_by_itself(tmp_path, monkeypatch):
    path = json_lines(tmp_path / "a.jsonl", *[{"text": AWKWARD}] * 8)
    monkeypatch.setattr(parsing, "EXTERNAL_SIZE", 100)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert len(pool.apply(documents, [path], {"parser": PARSER, "jobs": 2})) == 8


def test_the_vocabulary_does_not_grow():
    parser = load_parser(PARSER)
    parser.parse(["Ann met Zq0."])
    before = len(parser._nlp.vocab.strings)
    parser.parse([f"Ann met Zq{number}." for number in range(1, 200)])
    assert len(parser._nlp.vocab.strings) - before < 20


_RUN = """
import os, time, loky
from fastcoref.parsing.external.workers import _end_with
workers = loky.get_reusable_executor(1, initializer=_end_with, initargs=(os.getpid(),), timeout=600)
print(workers.submit(os.getpid).result(), flush=True)
time.sleep(600)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_worker_ends_when_its_run_is_killed():
    with subprocess.Popen([sys.executable, "-c", _RUN], stdout=subprocess.PIPE, cwd=ROOT) as run:
        status = Path(f"/proc/{int(run.stdout.readline())}/status")
        run.kill()
    deadline = time.monotonic() + 30
    while status.exists() and "zombie" not in status.read_text():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_missing_model_comes_with_its_command():
    with pytest.raises(FastcorefError, match="python -m spacy download xx_no_such_model"):
        load_parser("spacy:xx_no_such_model")
