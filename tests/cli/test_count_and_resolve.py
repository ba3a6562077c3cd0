"""The two commands as a user meets them."""

import json
import re

import pytest
from click.testing import CliRunner

from fastcoref.cli import cli
from tests.notation import conllu
from tests.runs.corpora import BROKEN, corpus

STORY = conllu("""
    # newdoc id = story
    John/PROPN/2/nsubj sold/VERB/0/root his/PRON/4/nmod:poss car/NOUN/2/obj
""")
PERSIAN = conllu("علی/PROPN/4/nsubj کتاب/NOUN/4/obj خود/PRON/2/nmod خواند/VERB/0/root")
both = pytest.mark.parametrize("command", ["count", "resolve"])


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "story.conllu").write_bytes(STORY)
    return lambda line, input=None: CliRunner().invoke(cli, line, input, catch_exceptions=False)


def test_resolve_prints_its_result_and_a_summary(run):
    result = run("resolve -", STORY)
    assert result.stdout.count("Entity=") == 2
    assert re.fullmatch(r"1 document, 4 words, 1 link, 0 sentences skipped in .* words/s\)\n", result.stderr)
    assert json.loads(run("resolve story.conllu --to jsonl").stdout)["clusters"] == [[[0, 4], [10, 13]]]


def test_count_writes_a_lexicon_that_resolve_can_use(run):
    assert run("count story.conllu -o a.lex").stderr.startswith("1 document, 4 words, 1 pattern,")
    assert "john\tpossessive\t1\t0\t0\t0" in run("lexicon export a.lex").stdout
    assert "Entity=" in run("resolve story.conllu --lexicon a.lex --lexicon bundled").stdout


@both
def test_a_broken_sentence_fails_or_is_reported(run, tmp_path, command):
    result = run(f"{command} - -o out", STORY + BROKEN)
    assert (result.exit_code, result.stderr[:18]) == (1, "Error: <stdin>:8: ")
    assert not (tmp_path / "out").exists()
    result = run(f"{command} - -o out --skip-bad", STORY + BROKEN)
    assert (result.exit_code, result.stderr[:28]) == (0, "Warning: skipped <stdin>:8: ")
    assert "1 sentence skipped" in result.stderr


@both
@pytest.mark.parametrize(
    ("data", "options", "warning"),
    [
        (b"", "", "the input is empty"),
        (BROKEN, "--skip-bad", "every sentence is broken"),
        (conllu("Rain/NOUN/2/nsubj fell/VERB/0/root"), "", "third-person pronouns"),
        (PERSIAN, "", "looks like Persian but is read as English: use --lang fa"),
        (STORY, "--lang fa", "looks like English but is read as Persian: use --lang en"),
    ],
    ids=["empty", "broken", "no pronoun", "Persian", "English"],
)
def test_a_run_that_finds_nothing_says_why(run, command, data, options, warning):
    result = run(f"{command} - -o out {options}", data)
    assert result.exit_code == 0
    assert warning in result.stderr


@both
@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("absent.conllu -o out", 1, "absent.conllu: no such file"),
        ("story.conllu -o absent/out", 1, "absent/out: cannot write"),
        ("story.conllu -o ./story.conllu", 2, "also an input"),
        (". -o story.conllu", 2, "also an input"),
        ("story.conllu -o out -j 0", 2, "-j"),
        ("story.conllu -o out --from ngrams", 2, "count --surface"),
    ],
)
def test_mistakes_get_a_message_and_change_nothing(run, tmp_path, command, arguments, status, message):
    result = run(f"{command} {arguments}")
    assert result.exit_code == status
    assert message in result.stderr
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("story.conllu", STORY)]


@pytest.mark.parametrize(("size", "status"), [("500M", 0), ("1.5gib", 0), ("lots", 2), ("-1G", 2)])
def test_memory_is_a_size(run, size, status):
    assert run(f"count - -o a.lex --memory {size}", corpus(0, 1)).exit_code == status


def test_stated_genders_and_speakers_reach_the_engine(run, tmp_path):
    (tmp_path / "genders.txt").write_text("John\tfeminine\n")
    assert "Entity=" not in run("resolve story.conllu --genders genders.txt").stdout
    talk = conllu("# speaker = Ann\nI/PRON/2/nsubj sold/VERB/0/root my/PRON/4/nmod:poss car/NOUN/2/obj")
    assert "Entity=" not in run("resolve -", talk).stdout
    assert run("resolve - --speakers", talk).stdout.count("Entity=") == 2
