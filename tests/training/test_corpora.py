from dataclasses import fields

import numpy as np
import pytest

from fastcoref.errors import FastcorefWarning, InputError
from fastcoref.training.corpora import read_corpora, read_corpus
from tests.notation import conllu
from tests.training.gold_files import GAP, stories, write_gap

UNLABELLED = conllu("John/PROPN/2/nsubj/Entity=(1) left/VERB/0/root")


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.conllu").write_bytes(stories(3))
    return tmp_path / "gold.conllu"


def coreferent(corpus, *triples):
    return corpus.coreferent(*np.array(triples).T).tolist()


def test_links_are_judged_by_their_heads(gold):
    assert coreferent(read_corpus(gold), (4, 0, 0), (6, 2, 3), (6, 3, 3), (6, 0, 0), (7, 2, 3)) == [
        1,
        1,
        1,
        0,
        0,
    ]


def test_in_a_partial_file_an_unlabelled_pronoun_is_unknown(gold):
    assert coreferent(read_corpus(gold, partial=True), (6, 2, 3), (6, 0, 0), (7, 2, 3)) == [1, 0, -1]


def test_selecting_documents_equals_reading_only_them(gold, tmp_path):
    _, first, _, third = (b"# newdoc" + text for text in stories(3).split(b"# newdoc"))
    (tmp_path / "two.conllu").write_bytes(first + third)
    selected, expected = read_corpus(gold).select([0, 2]), read_corpus(tmp_path / "two.conllu")
    for name in {field.name for field in fields(selected.batch)} - {
        "place",
        "data",
        "form_start",
        "form_end",
        "feats",  # a reader leaves them in the data
    }:
        assert np.array_equal(getattr(selected.batch, name), getattr(expected.batch, name)), name
    assert selected.document_ids == expected.document_ids
    assert selected.batch.form(9) == expected.batch.form(9) == "Anna"
    rows = np.arange(len(expected.batch))
    assert np.array_equal(selected.chains.before(rows), expected.chains.before(rows))


@pytest.mark.parametrize("content", [UNLABELLED, b""])
def test_gold_with_no_coreference_is_refused(gold, content):
    gold.write_bytes(content)
    with pytest.raises(InputError, match=r"gold\.conllu: the file has no coreference"):
        read_corpus(gold)


def test_an_unlabelled_file_in_a_folder_is_left_out(gold, tmp_path):
    (tmp_path / "plain.conllu").write_bytes(UNLABELLED)
    with pytest.warns(FastcorefWarning, match=r"plain\.conllu: left out"):
        assert [corpus.name for corpus in read_corpora(tmp_path)] == [str(gold)]


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (stories(3).replace(b"John", b"Jack"), r":15: the word 'Jack' is 'John'"),
        (stories(2), "same documents"),
    ],
)
def test_another_parse_must_hold_the_same_words(gold, tmp_path, other, message):
    (tmp_path / "parsed.conllu").write_bytes(other)
    with pytest.raises(InputError, match=message):
        read_corpus(gold, parsed=tmp_path / "parsed.conllu")


@pytest.mark.parametrize(
    "table", [GAP, "\ufeff" + GAP.replace("\n", "\r\n") + "\r\n", GAP.replace("TRUE", "True").rstrip()]
)
def test_gap_labels_one_pronoun_against_two_names(tmp_path, table):
    corpus = read_corpus(write_gap(tmp_path, table))
    assert coreferent(corpus, (6, 0, 1), (6, 3, 3), (6, 5, 5), (11, 8, 8)) == [1, 0, -1, -1]
    assert corpus.select([1]).cases["pronoun"].tolist() == [3]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("A-coref", "Acoref", ":1: not a GAP file"),
        ("\t24\t", "\t23\t", ":2: Pronoun 'She' is not at offset 23"),
        ("TRUE", "yes", ":2: A-coref is 'yes'"),
        ("g-2", "g-1", ":3: the ID 'g-1' is used twice"),
        ("g-2", "g-3", ":3: .* has 0 documents with the id 'g-3'"),
        ("\tBob\t8\tFALSE\tx", "", ":3: the row ends before the column 'B'"),
        ("He left\tHe", "It went\tIt", ":3: the parse of g-2 does not hold its text"),
    ],
)
def test_a_bad_gap_file_is_refused_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_corpus(write_gap(tmp_path, GAP.replace(old, new)))


def test_gap_with_no_parse_beside_it_goes_through_the_parser(tmp_path):
    pytest.importorskip("en_core_web_sm")
    (tmp_path / "gap.tsv").write_text(GAP)
    (corpus,) = read_corpora(tmp_path / "gap.tsv", parser="spacy:en_core_web_sm")
    assert [corpus.batch.form(row) for row in corpus.cases["pronoun"]] == ["She", "He"]


def test_conll2012_goes_through_the_parser(shared_data):
    pytest.importorskip("en_core_web_sm")
    corpora = read_corpora(shared_data / "conll2012", format="conll2012", parser="spacy:en_core_web_sm")
    assert [len(corpus.gold.entity) > 10 for corpus in corpora] == [True, True]
