"""The native printer against a plain one, and the texts that CoNLL-U has no natural place for."""

import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref import InputError, parse_files
from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.text import printer
from fastcoref.corpus.text.page import record_page
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import page_part
from tests.corpus.text import printer_oracle
from tests.parsing.saved import documents, json_lines, parsed, resolved

PIECES = [
    *("Marta lost her keys.", "She's", "can't", "don’t", "Zoe\u0308", "&amp;", "<b>Li</b>'s", "Ann: Hi."),
    *(" ", "  ", "\n", "\r\n\r\n", "\t", "\xa0", "\u200b", "\x07", "|", "\\", "😀", "[3]", '"', "_"),
    *("کتابش را", "کتاب\u200cهایشان", "خانه\u200cاش"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
RECORDS = st.one_of(
    st.fixed_dictionaries({"text": TEXTS}),
    st.fixed_dictionaries(
        {"turns": st.lists(st.fixed_dictionaries({"speaker": TEXTS, "text": TEXTS}), max_size=3)}
    ),
    st.just({"sentences": [["Ann", "-LRB-", "a  b"], ["Go"]]}),
)


@pytest.mark.parametrize("lang", ["en", "fa"])
@settings(max_examples=150, derandomize=True, deadline=None)
@given(records=st.lists(RECORDS, max_size=4))
def test_the_printer_agrees_with_a_plain_one(lang, records):
    parser = choose_parser(None, lang)
    parts = [page_part(record_page(dict(record), "a", 1), f"n/{at}") for at, record in enumerate(records)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "PIECE_WORDS", 8)
        patch.setattr(blocks, "LEAD_IN_WORDS", 2)
        for batch in map(parser.batch, parser.blocks(parser.tokenise(parts))):
            assert printer.print_conllu(batch) == printer_oracle.print_conllu(batch)


@settings(max_examples=8, derandomize=True, deadline=None)
@given(records=st.lists(RECORDS, min_size=1, max_size=5))
def test_every_record_comes_through_its_saved_parse(tmp_path_factory, records):
    path = json_lines(tmp_path_factory.mktemp("saved") / "a.jsonl", *records)
    with warnings.catch_warnings(action="ignore"):
        saved = parsed(path)
        assert len(documents(saved)) == len(records)
        for to in ("jsonl", "conllu", "text", "tsv", "conll2012"):
            assert resolved(saved, to) == resolved(path, to)


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_gap_of_megabytes_is_read_back(tmp_path, gap):
    path = json_lines(tmp_path / "a.jsonl", {"text": f"Marta left.{gap * (5 << 20)}She ran."})
    assert documents(parsed(path)) == documents(path)


def test_what_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(printer, "MAX_SENTENCE_BYTES", 1 << 20)
    path = json_lines(tmp_path / "a.jsonl", {"text": ""}, {"text": "Bo left.", "picture": "x" * (1 << 20)})
    with pytest.raises(InputError, match=r"a\.jsonl:2: the document 'a\.jsonl:2' cannot be saved"):
        parse_files(path, tmp_path / "a.conllu")
    assert not (tmp_path / "a.conllu").exists()
