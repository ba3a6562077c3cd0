import os

import pytest

from fastcoref.errors import UsageError
from fastcoref.io.overwriting import check_distinct
from fastcoref.io.sources import find_sources
from fastcoref.runs.destinations import in_folder, names_folder


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a/x.conllu", "a/deep/y.CONLLU.gz", "b/x.conllu", "c/x.conllu", "c/x.conllu.xz", "c/v1.2"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()


def names(*inputs, folder="out/"):
    return [destination.name for destination in in_folder(folder, find_sources(inputs), ".tsv")]


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (["a"], ["deep/y", "x"]),
        (["b/x.conllu", "c/v1.2"], ["x", "v1.2"]),
        (["a/x.conllu", "b/x.conllu"], ["a/x", "b/x"]),
        (["a", "b"], ["a/deep/y", "a/x", "b/x"]),
        (["c/x.conllu", "c/x.conllu.xz"], ["x.conllu", "x.conllu.xz"]),
        (["-"], ["stdin"]),
    ],
)
def test_no_two_inputs_share_an_output(inputs, expected):
    assert names(*inputs) == [f"out/{name}.tsv" for name in expected]


def test_one_file_twice_is_refused():
    with pytest.raises(UsageError, match="given twice"):
        names("b", "b/x.conllu")


def test_earlier_output_inside_an_input_folder_is_read_neither_as_input_nor_overwritten():
    assert names("a", folder="a/new/") == ["a/new/deep/y.tsv", "a/new/x.tsv"]
    with pytest.raises(UsageError, match="lies in an input folder"):
        names("a", folder="a/deep/")
    os.mkdir("a/deep/.shards")  # an interrupted run's
    assert names("a", folder="a/deep/") == ["a/deep/x.tsv"]


@pytest.mark.parametrize(
    ("output", "inputs", "expected"),
    [
        ("b", ["a/x.conllu"], True),
        ("new/", ["a/x.conllu"], True),
        ("new", ["a/x.conllu"], False),
        ("new", ["b"], True),
        ("new.conllu", ["a"], False),
        (os.devnull, ["a"], False),
    ],
)
def test_what_means_a_folder(output, inputs, expected):
    assert names_folder(output, find_sources(inputs)) is expected


def test_an_input_is_known_under_another_name():
    os.link("a/x.conllu", "alias")
    with pytest.raises(UsageError, match="also an input"):
        check_distinct(["alias"], ["a/x.conllu"])
    with pytest.raises(UsageError, match="given twice"):
        check_distinct(["new", "./new"], [])
    check_distinct([os.devnull, os.devnull], [os.devnull])
