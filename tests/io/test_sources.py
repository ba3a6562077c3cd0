import bz2
import gzip
import io
import lzma
import os
import sys
from dataclasses import replace

import pytest
import zstandard

from fastcoref.errors import FastcorefWarning, InputError
from fastcoref.io.formats import format_of
from fastcoref.io.sources import find_sources

TEXT = b"".join(b"line %d\n" % number for number in range(300))
CODECS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": zstandard.ZstdCompressor(write_checksum=True).compress,
}
each_codec = pytest.mark.parametrize("extension", CODECS)


def read(path, data):
    path.write_bytes(data)
    with find_sources([path])[0].open() as stream:
        return stream.read()


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


@each_codec
@pytest.mark.parametrize("name", ["a.conllu.{}", "A.CONLLU.{}", "unmarked"])
def test_every_member_is_read_whatever_the_name(tmp_path, extension, name):
    members = CODECS[extension](TEXT) + CODECS[extension](b"") + CODECS[extension](TEXT)
    assert (
        read(tmp_path / name.format(extension.upper() if name.isupper() else extension), members) == TEXT * 2
    )


@each_codec
def test_a_truncated_archive_is_refused_wherever_it_ends(tmp_path, extension):
    member = CODECS[extension](TEXT)
    whole = member * 2
    ends = {*range(12), *range(0, len(whole), 37), *range(len(member) - 9, len(member) + 12), len(whole) - 1}
    for end in ends - {len(member), len(whole)}:
        with pytest.raises(InputError, match=rf"a\.{extension}: "):
            read(tmp_path / f"a.{extension}", whole[:end])


@each_codec
@pytest.mark.parametrize("position", [0, 60])
def test_a_damaged_later_member_is_not_taken_for_the_end(tmp_path, extension, position):
    member = CODECS[extension](TEXT)
    damaged = bytearray(member)
    damaged[position] ^= 0xFF
    with pytest.raises(InputError, match=r"cannot read|truncated"):
        read(tmp_path / f"a.{extension}", member + damaged)


def test_standard_input_may_be_compressed_and_stays_open(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(TEXT))))
    (source,) = find_sources(["-"])
    with source.open() as stream:
        assert (source.format, stream.read()) == ("conllu", TEXT)
    assert not sys.stdin.closed


def test_a_range_reports_the_bytes_that_it_reads(tmp_path):
    (tmp_path / "a").write_bytes(TEXT)
    heard = []
    source = replace(find_sources([tmp_path / "a"])[0], start=7, end=700, on_read=heard.append)
    with source.open() as stream:
        assert stream.read() == TEXT[7:700]
    assert sum(heard) == 693


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("a.CoNLLU.XZ", "conllu"),
        ("novel.TXT", "text"),
        ("c4-train.00000-of-01024.json.gz", "jsonl"),
        ("CC-MAIN-00000.warc.wet.gz", "wet"),
        ("3gm-0042.gz", "ngrams"),
        ("googlebooks-eng-all-4gram-20120701-he.gz", "ngrams"),
        ("wsj_0001.v4_gold_conll", "conll2012"),
        ("README.md", "markdown"),
        ("https://host.example/a.jsonl.gz?download=true", "jsonl"),
        ("LICENSE", None),
    ],
)
def test_names_tell_formats(name, expected):
    assert format_of(name) == expected


def test_the_content_tells_the_two_kinds_of_conll_apart(tmp_path):
    (tmp_path / "a.conll").write_text("#begin document (a); part 0\n")
    (tmp_path / "b.conll").write_text("1\tHe\n")
    assert [source.format for source in find_sources([tmp_path / "a.conll", tmp_path / "b.conll"])] == [
        "conll2012",
        "conllu",
    ]


def test_a_treebank_folder_gives_its_trees_in_order_and_says_what_it_left(tmp_path):
    touch(tmp_path, "b.conllu", "a/z.conllu", "a.conllu", "LICENSE.txt", ".git/x.conllu", "._b.conllu")
    with pytest.warns(FastcorefWarning, match=r"left out .*LICENSE\.txt$"):
        sources = find_sources([tmp_path])
    assert [source.relative for source in sources] == ["a/z.conllu", "a.conllu", "b.conllu"]
    assert len(find_sources([tmp_path], mixed=True)) == 3


def test_a_folder_of_unknown_names_needs_a_format(tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        find_sources([tmp_path])
    touch(tmp_path, "part-0", "part-1")
    with pytest.raises(InputError, match="--from"):
        find_sources([tmp_path])
    assert [source.format for source in find_sources([tmp_path], "jsonl")] == ["jsonl", "jsonl"]


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_link_back_up_the_tree_is_not_followed(tmp_path):
    touch(tmp_path, "a/x.conllu")
    (tmp_path / "a" / "up").symlink_to(tmp_path)
    assert [source.relative for source in find_sources([tmp_path])] == ["a/x.conllu"]


def test_a_missing_input_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.conllu: no such file"):
        find_sources([tmp_path / "absent.conllu"])
