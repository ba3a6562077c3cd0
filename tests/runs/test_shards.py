import gzip
import re

import pytest

from fastcoref.io.sources import find_sources
from fastcoref.runs.shards import cut
from tests.runs.corpora import corpus

CORPUS = corpus(0, 40)


def pieces(tmp_path, data, name="a.conllu"):
    (tmp_path / name).write_bytes(data)
    found = []
    for shard in cut(find_sources(tmp_path / name)[0]):
        with shard.source.open() as stream:
            found.append(stream.read())
    return found


@pytest.mark.parametrize(
    ("data", "opening"),
    [
        (CORPUS, b"# newdoc"),
        (CORPUS.replace(b"\n", b"\r\n"), b"# newdoc"),
        (CORPUS.replace(b"# newdoc", b"# source = x\n# newdoc"), b"# source"),
        (CORPUS.replace(b"# newdoc", b"# newdoc id = empty\n\n# newdoc"), b"# newdoc id = empty"),
        (CORPUS.replace(b"\n\n", b"\n \n\n"), b"\n# newdoc"),
    ],
    ids=["clean", "crlf", "comment first", "empty document", "blank lines"],
)
def test_ranges_cover_the_file_and_start_with_all_of_a_documents_comments(tmp_path, data, opening):
    found = pieces(tmp_path, data)
    assert len(found) > 4
    assert b"".join(found) == data
    assert all(piece.startswith(opening) for piece in found[1:])


@pytest.mark.parametrize(
    "data",
    [
        re.sub(rb"# newdoc.*\n", b"", CORPUS),
        CORPUS.replace(b"\n\n# newdoc", b"\n# newdoc"),
        b"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n" + CORPUS,
        gzip.compress(CORPUS, 0),
    ],
    ids=["no marks", "marks inside sentences", "plus", "compressed"],
)
def test_some_files_are_one_shard(tmp_path, data):
    assert len(pieces(tmp_path, data)) == 1


def test_json_lines_are_cut_between_lines(tmp_path):
    found = pieces(tmp_path, b'{"text": "One {line}."}\n' * 500, "a.jsonl")
    assert len(found) > 4
    assert all(piece.startswith(b'{"text"') and piece.endswith(b"\n") for piece in found)
