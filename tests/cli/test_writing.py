"""`-o *.txt`: a forgotten name must not cost the first input."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from fastcoref.cli import cli
from tests.conftest import ROOT
from tests.runs.corpora import files_in

TEXT = "Marta lost her keys."


def run(line):
    return CliRunner().invoke(cli, line.split())


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "B.TXT", "c.txt", "x/doc.txt", "y/doc.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(TEXT)
    for name in "ab":
        shutil.copy(ROOT / "examples" / "story.conllu", f"{name}.conllu")
        assert run(f"count {name}.conllu -o {name}.lex").exit_code == 0


@pytest.mark.parametrize(
    "line",
    [
        "resolve -o a.txt c.txt",
        "resolve -o x/doc.txt y/doc.txt",
        "resolve -j 1 --output a.txt B.TXT c.txt --to text",
        "resolve --output=a.conllu b.conllu",
        "parse -o a.txt c.txt",
        "count -o new.lex --matches a.conllu b.conllu",
        "count -o a.conllu b.conllu",
        "train -o a.conllu b.conllu",
        "evaluate --gap-output a.conllu b.conllu",
        "lexicon merge -o a.lex b.lex",
        "lexicon prune --min-count 2 -o a.lex b.lex",
        "lexicon export -o a.lex b.lex",
        "lexicon import -o a.txt c.txt",
        "lexicon top --gender feminine --plot a.lex b.lex",
    ],
)
def test_an_output_just_before_an_input_of_its_kind_is_refused(tmp_path, line):
    before = files_in(tmp_path)
    result = run(line)
    assert (result.exit_code, files_in(tmp_path)) == (2, before)
    assert "last, or pass --force" in result.output


@pytest.mark.parametrize(
    "line",
    [
        "resolve c.txt -o a.txt",
        "resolve -o a.txt c.txt --force",
        "resolve -o a.txt --to text c.txt",
        "resolve -o a.txt a.conllu",
        "resolve -o a.txt y",
        "count a.conllu -o a.txt --force",
    ],
)
def test_any_other_output_is_replaced(line):
    assert run(line).exit_code == 0
    assert Path("a.txt").read_bytes() != TEXT.encode()


def test_a_new_or_empty_file_needs_no_force():
    Path("empty.txt").touch()
    assert [run(f"resolve -o {name} c.txt").exit_code for name in ("new.txt", "empty.txt")] == [0, 0]


@pytest.mark.parametrize(
    "line", ["resolve a.txt -o a.txt", "parse x -o x/doc.txt", "lexicon merge a.lex b.lex -o a.lex"]
)
def test_not_even_force_replaces_an_input(tmp_path, line):
    before = files_in(tmp_path)
    assert "also an input" in run(f"{line} --force").output
    assert files_in(tmp_path) == before


def test_the_summary_counts_the_marks_that_were_replaced():
    marks = "Entity=(e1-x-1)|Bridge=e2<e1"
    Path("gold.conllu").write_text(f"# text = Entity=\n1\tIt\t_\tPRON\t_\t_\t0\troot\t_\t{marks}\n\n")
    assert " 2 existing Entity=" in run("resolve gold.conllu").stderr
    assert "existing" not in run("resolve gold.conllu --to jsonl").stderr + run("resolve a.conllu").stderr
