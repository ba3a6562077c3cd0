"""Each stage from raw text to a Batch, and from there to a saved parse."""

import pytest

from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text.printer import print_conllu
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import Part

PARSER = choose_parser(None, "en")


@pytest.fixture(scope="module")
def parts(files):
    return [Part("text", Origin(), files["text"].path.read_bytes())]


@pytest.fixture(scope="module")
def blocks(parts):
    return list(PARSER.blocks(PARSER.tokenise(parts)))


def test_tokenising(timed, parts):
    assert timed(lambda: sum(len(block.tokens) for block in PARSER.blocks(PARSER.tokenise(parts))), "text")


def test_tagging_and_parsing(timed, blocks):
    assert timed(lambda: sum(len(PARSER.batch(block)) for block in blocks), "text")


def test_printing(timed, blocks):
    batches = list(map(PARSER.batch, blocks))
    assert timed(lambda: sum(len(print_conllu(batch)) for batch in batches), "text")
