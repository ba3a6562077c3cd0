"""Small files share batches, and nothing else changes."""

import gzip

import pytest

import fastcoref
from fastcoref.errors import FastcorefWarning, InputError
from fastcoref.io.sources import find_sources
from fastcoref.runs import shards
from fastcoref.runs.shards import Shard, packed
from tests.parsing.saved import documents, resolved

TEXTS = ["Marta lost her keys.\n", "", '\ufeff"I know," he said.', "The farmers sold *their* tractors."]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for number, text in enumerate(TEXTS * 3):
        (folder / f"{number:02}.txt").write_text(text, "utf-8")
    (folder / "05.jsonl").write_text('{"text": "Bo hurt himself."}')
    return folder


def test_only_neighbours_that_are_small_documents_are_packed(folder, monkeypatch):
    monkeypatch.setattr(shards, "PACK_FILES", 4)
    packs = packed(map(Shard, find_sources(folder)))
    assert [1 + len(pack.followers) for pack in packs] == [4, 1, 1, 4, 3]
    assert sum(pack.size for pack in packs) == sum(path.stat().st_size for path in folder.iterdir())


@pytest.mark.parametrize("to", ["jsonl", "conllu", "text", "tsv", "lexicon"])
def test_packing_changes_no_output(folder, monkeypatch, to):
    def output(**options):
        if to != "lexicon":
            return resolved(folder, to, mentions="all", **options)
        fastcoref.count(folder, folder.with_name("a.lex"), **options)
        return folder.with_name("a.lex").read_bytes()

    together = output()
    assert output(resume=True) == together
    monkeypatch.setattr(shards, "PACK_FILES", 1)
    assert output() == together


def test_the_language_of_every_file_is_checked(folder):
    (folder / "10.txt").write_text("Marie a perdu ses clés. Elle les a cherchées partout.", "utf-8")
    with pytest.warns(FastcorefWarning, match=r"10\.txt does not look like English"):
        documents(folder)


def test_a_broken_file_is_named_and_skipped_alone(folder):
    (folder / "10.txt").write_bytes(b"Fine.\nZo\xeb left.")
    with pytest.raises(InputError, match=r"10\.txt:2: byte 0xEB"):
        documents(folder)
    with pytest.warns(FastcorefWarning, match=r"skipped .*10\.txt:2"):
        assert len(documents(folder, skip_bad=True)) == 12


def test_a_small_file_may_be_compressed_without_saying_so(folder):
    expected = documents(folder)
    (folder / "00.txt").write_bytes(gzip.compress(TEXTS[0].encode()))
    assert documents(folder) == expected
