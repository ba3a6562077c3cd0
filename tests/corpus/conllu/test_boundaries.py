"""The marks of documents, paragraphs and names that other tools write."""

import io

import numpy as np

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse, parse_whole
from fastcoref.corpus.tags import flag
from fastcoref.runs.resolving import resolve_files
from tests.notation import conllu

SENTENCE = "Ann/PROPN/2/nsubj lost/VERB/0/root her/PRON/4/nmod:poss keys/NOUN/2/obj\n"


def with_line(data, before, identifier, misc="_"):
    """With a range or an empty node above the line that opens with `before`."""
    return data.replace(
        before, b"\t".join([identifier, b"x", *[b"_"] * 7, misc.encode()]) + b"\n" + before, 1
    )


def test_a_change_of_doc_id_opens_a_document_wherever_blocks_end():
    data = conllu("".join(f"# doc_id = {name}\n{SENTENCE}" for name in "aaAbbb"))
    for size in (1, 200, 10_000):
        batches = [parse(block) for block in blocks(io.BytesIO(data), "f", size=size)]
        assert [size for batch in batches for size in np.diff(batch.document_starts)] == [2, 1, 3]
    assert [batches[0].document_id(document) for document in range(3)] == ["a", "A", "b"]


def test_newpar_in_misc_opens_a_paragraph():
    batch = parse_whole(conllu(SENTENCE + SENTENCE.replace("nsubj", "nsubj/NewPar=Yes")))
    assert np.flatnonzero(batch.flags & flag.PARAGRAPH).tolist() == [4]


def test_a_name_on_a_range_line_goes_to_its_words():
    ending = conllu("Ada/PROPN/0/root/ner=B-PERSON King/PROPN/1/flat 's/PART/1/case")
    going_on = conllu("Al/PROPN/3/nmod:poss 's/PART/1/case Diner/PROPN/0/root/ner=E-ORG")
    batch = parse_whole(
        with_line(ending, b"2\tKing", b"2-3", "ner=E-PERSON")
        + with_line(going_on, b"1\tAl", b"1-2", "ner=B-ORG")
    )
    assert (batch.ner != 0).tolist() == [True, True, False, True, True, True]
    assert np.flatnonzero(batch.flags & flag.NAME_START).tolist() == [0, 3]


def test_inputs_with_no_newdoc_stay_apart_in_one_output(tmp_path):
    for name in "ab":
        (tmp_path / name).write_bytes("\ufeff".encode() + conllu(SENTENCE))
    resolve_files([tmp_path / "a", tmp_path / "b"], tmp_path / "out.conllu")
    output = (tmp_path / "out.conllu").read_bytes()
    assert parse_whole(output).document_starts.tolist() == [0, 1, 2]
    assert b"\n\n# newdoc\n# global.Entity" in output


def test_the_head_index_counts_empty_nodes(tmp_path):
    words = "The/DET/3/det old/ADJ/3/amod woman/NOUN/4/nsubj hurt/VERB/0/root herself/PRON/4/obj"
    (tmp_path / "a").write_bytes(with_line(conllu(words), b"3\twoman", b"2.1"))
    resolve_files(tmp_path / "a", tmp_path / "out")
    assert (tmp_path / "out").read_text().splitlines()[1].endswith("--4")
