"""No command destroys a file that it was not meant to write, or goes wrong without a word."""

import os
import warnings

import pytest

import fastcoref
from fastcoref.errors import FastcorefError, FastcorefWarning, UsageError
from fastcoref.io.sources import Source, find_sources
from fastcoref.runs.monitor import Monitor
from fastcoref.runs.summary import Summary
from fastcoref.runs.workspace import open_workspace
from tests.runs.corpora import corpus, files_in

TREES = ["tb/b.conllu", "tb/c.conllu"]


@pytest.fixture(autouse=True)
def treebank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("tb")
    for seed, name in enumerate("abc"):
        (tmp_path / f"tb/{name}.conllu").write_bytes(corpus(seed, 1))
    (tmp_path / "tb/b.txt").write_text("The raw text.")
    os.symlink("tb", "alias")
    fastcoref.count(TREES, "x.lex")


@pytest.mark.filterwarnings("ignore:.*left out files")
@pytest.mark.parametrize(
    ("function", "inputs", "output", "options"),
    [
        ("resolve_files", "tb", "tb", {"to": "text"}),
        ("resolve_files", "tb", "alias/", {"to": "jsonl"}),
        ("resolve_files", "tb", "tb/b.txt", {"to": "text"}),
        ("resolve_files", TREES, "tb", {"to": "text"}),
        ("resolve_files", TREES, "x.lex", {}),
        ("count", TREES, "tb/a.conllu", {}),
        ("merge_lexicons", "x.lex", "tb/a.conllu", {}),
        ("train", TREES, "tb/a.conllu", {}),
        ("train", TREES, "x.lex", {}),
    ],
)
def test_an_output_does_not_replace_a_users_file(tmp_path, function, inputs, output, options):
    before = files_in(tmp_path)
    with pytest.raises(UsageError, match="choose another"):
        getattr(fastcoref, function)(inputs, output, **options)
    assert files_in(tmp_path) == before


def test_a_command_can_be_run_again(tmp_path):
    (tmp_path / "empty").touch()
    for _ in range(2):
        fastcoref.count(TREES, "empty")
        fastcoref.resolve_files(TREES, "tb/all.conllu", lexicons="bundled")
        fastcoref.resolve_files(TREES, "out/")
    assert (tmp_path / "empty").read_bytes() == (tmp_path / "x.lex").read_bytes()


def test_an_output_is_on_the_disk_before_it_has_its_name(monkeypatch):
    existed = []
    monkeypatch.setattr(os, "fsync", lambda _: existed.append(os.path.exists("y.lex")))
    fastcoref.count(TREES, "y.lex")
    assert existed == [False, True]


def test_a_second_run_keeps_out_of_the_first_ones_workspace():
    with open_workspace("y.lex", find_sources(TREES), {}, resume=True) as first:
        with pytest.raises(FastcorefError, match="another run is using"):
            fastcoref.count(TREES, "y.lex", resume=True)
        assert "run.json" in os.listdir(first.folder)
    assert fastcoref.count(TREES, "y.lex", resume=True).documents == 2


def test_an_outputs_name_gives_its_format_or_a_warning(tmp_path):
    fastcoref.resolve_files(TREES, "out.json")
    assert (tmp_path / "out.json").read_text().startswith("{")
    with pytest.warns(FastcorefWarning, match=r"out\.csv is written as conllu"):
        fastcoref.resolve_files(TREES, "out.csv")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Marie a perdu ses clés. Elle les a cherchées partout.", ["does not look like English"]),
        (
            "Peter suchte seinen Hund in dem großen Garten hinter dem alten Haus und fand ihn nicht. " * 5,
            ["does not"],
        ),
        ("مریم کلیدش را گم کرد.", ["looks like Persian"]),
        ("Marta lost her keys, and looked everywhere for them.", []),
        ("Storm batters coast", []),
    ],
)
def test_another_language_gets_a_warning(text, expected):
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        Monitor("en").check_language(Source("a", "text"), text.encode(), Summary(), conllu=False)
    assert all(part in str(each.message) for part, each in zip(expected, heard, strict=True))


@pytest.mark.parametrize("name", ["FCoref", "LingMessCoref", "spacy_component"])
def test_users_of_the_namesake_are_told(name):
    with pytest.raises(ImportError, match="belongs to F-Coref"):
        exec(f"from fastcoref import {name}")
