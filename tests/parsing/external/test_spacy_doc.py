import numpy as np
import pytest

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.tags import flag
from fastcoref.errors import UsageError
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import Part
from tests.parsing.saved import AWKWARD
from tests.parsing.small_model import PARSER, small_model, spacy


def read_doc(doc):
    from fastcoref.parsing.external.spacy_doc import read_doc

    return read_doc(doc)


def test_a_doc_gives_the_columns_that_its_conllu_gives():
    text = "Zoë Lopez is a chemist in New York. She gave the keys to her sons, who weren't at home "
    expected = parse_whole(choose_parser(PARSER, "en").conllu([Part("", Origin(), text.encode())], "text"))
    batch, _ = read_doc(small_model()(text))
    for column in (
        "key",
        "head",
        "pos",
        "rel",
        "ner",
        "flags",
        "sentence_starts",
        "speaker",
        "document_starts",
    ):
        np.testing.assert_array_equal(getattr(batch, column), getattr(expected, column), column, strict=True)


def test_white_space_has_no_rows():
    doc = small_model()(AWKWARD)
    batch, layout = read_doc(doc)
    words = [token.text for token in doc if not token.is_space]
    assert [batch.form(row) for row in range(len(batch))] == words
    assert [AWKWARD[start:end] for start, end in zip(layout.start, layout.end, strict=True)] == words
    assert [words[row] for row in np.flatnonzero(batch.flags & flag.PARAGRAPH)] == ["Zoe\u0308", "The"]


def test_a_word_under_white_space_moves_up():
    columns = {
        "heads": [2, 3, 1, 3],
        "deps": ["nsubj", "dep", "dep", "ROOT"],
        "pos": ["PRON", "SPACE", "SPACE", "VERB"],
    }
    batch, _ = read_doc(spacy.tokens.Doc(small_model().vocab, ["He", "\n", "\t", "ran"], **columns))
    assert batch.head.tolist() == [1, -1]


def test_a_doc_with_no_parse_is_refused():
    with pytest.raises(UsageError, match="no dependency parse"):
        read_doc(spacy.blank("en")("He ran."))
