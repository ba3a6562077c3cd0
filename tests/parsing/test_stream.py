import json

import pytest
from click.testing import CliRunner

from fastcoref import InputError, UsageError, parse_files
from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.gold.corefud import read_gold
from fastcoref.corpus.text import pages
from fastcoref.errors import FastcorefError
from fastcoref.io.sources import find_sources
from fastcoref.parsing import loading, stream
from tests.parsing.small_model import AWKWARD, PARSER
from tests.writers.stated_links import write


def parsed(path, **options):
    (source,) = find_sources([path])
    with stream.open_conllu(source, PARSER, **options) as conllu:
        return conllu.read()


@pytest.mark.parametrize("text", [AWKWARD, "\ufeff" + AWKWARD, "No end", "", " \r\n\t", "x" * 10_500])
def test_a_text_file_comes_back_byte_for_byte(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert write(parsed(tmp_path / "a.txt", blank_pages=True), "text") == text


def test_a_file_that_is_read_in_pieces_is_one_document(tmp_path, monkeypatch):
    text = " " * 100 + AWKWARD + "\n" * 150
    (tmp_path / "a.txt").write_bytes(text.encode())
    monkeypatch.setattr(pages, "PIECE_SIZE", 40)
    assert json.loads(write(parsed(tmp_path / "a.txt", blank_pages=True), "jsonl"))["text"] == text


def test_line_ends_do_not_change_the_parse(tmp_path):
    trees = []
    for gap in (" ", "\n", "\r\n", " \t "):
        (tmp_path / "a.txt").write_bytes(f"The old{gap}farmer sold{gap}his tractor.{gap}He wept.".encode())
        batch = parse_whole(parsed(tmp_path / "a.txt"))
        trees.append((batch.key.tolist(), batch.head.tolist(), batch.flags.tolist()))
    assert trees == [trees[0]] * 4


def test_json_lines_keep_their_fields_and_their_empty_texts(tmp_path):
    lines = [
        {"id": 7, "text": "Bo left.", "tags": ["a", {"b": None}]},
        {"id": "two\nlines", "text": " "},
        {"text": "One\u2028two."},
        {"id": "last", "text": ""},
    ]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    output = write(parsed(tmp_path / "a.jsonl", blank_pages=True), "jsonl").splitlines()
    for line, document in zip(lines, map(json.loads, output), strict=True):
        assert document.items() >= {"id": "a.jsonl:3", **line}.items()
    assert parsed(tmp_path / "a.jsonl").count(b"# newdoc") == 2


def test_a_broken_line_is_named_and_leaves_no_output(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Bo left."}\n{"body": "He ran."}\n')
    with pytest.raises(InputError, match=r'a\.jsonl:2: no "text"'):
        parse_files(tmp_path / "a.jsonl", tmp_path / "a.conllu", parser=PARSER)
    assert not (tmp_path / "a.conllu").exists()


def test_processes_give_the_same_bytes(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_bytes((AWKWARD + "\n\n").encode() * 8)
    monkeypatch.setattr(stream, "_CHUNK", 100)
    assert parsed(tmp_path / "a.txt", jobs=2) == parsed(tmp_path / "a.txt")


def test_conll2012_is_parsed_as_it_is_tokenised(tmp_path):
    words = [("Bo-Lee's", "(0"), ("son", "0)"), (".", "-"), ("-LRB-", "-"), ("He", "(0)"), ("ran", "-")]
    rows = "".join(f"a 0 {number} {word} {label}\n" for number, (word, label) in enumerate(words))
    (tmp_path / "a.gold_conll").write_text(f"#begin document (a); part 002\n{rows}\n#end document\n")
    data = parsed(tmp_path / "a.gold_conll")
    batch = parse_whole(data)
    gold = read_gold(batch)
    assert lay_out(batch).text == "Bo-Lee's son . -LRB- He ran"
    assert (batch.sentence_starts.tolist(), gold.first.tolist(), gold.last.tolist()) == (
        [0, 6],
        [0, 4],
        [1, 4],
    )
    assert write(data, "conll2012").startswith("#begin document (a); part 002\na\t2\t0\tBo-Lee's\t")


def test_the_command(tmp_path):
    from fastcoref.cli.parse import command

    (tmp_path / "a.txt").write_text("Bo left.")
    arguments = [str(tmp_path / "a.txt"), "-o", str(tmp_path / "a.conllu"), "--parser", PARSER]
    assert CliRunner().invoke(command, arguments).exit_code == 0
    assert (tmp_path / "a.conllu").read_bytes() == parsed(tmp_path / "a.txt")
    with pytest.raises(UsageError, match="parsed already"):
        parse_files(tmp_path / "a.conllu")


@pytest.mark.parametrize(
    ("name", "lang", "advice"),
    [
        (None, "en", 'pip install "spacy>=3.8" && python -m spacy download en_core_web_md'),
        ("udpipe:fa.udpipe", "fa", 'pip install "ufal.udpipe'),
        (None, "fa", "--parser udpipe:FILE"),
        ("stanza", "en", "write spacy:NAME or udpipe:FILE"),
    ],
)
def test_a_missing_parser_comes_with_advice(monkeypatch, name, lang, advice):
    monkeypatch.setattr(loading, "find_spec", lambda _: None)
    with pytest.raises(FastcorefError, match=advice):
        loading.choose_parser(name, lang)


def test_a_missing_model_comes_with_its_command():
    with pytest.raises(FastcorefError, match="python -m spacy download xx_no_such_model"):
        loading.load_parser("spacy:xx_no_such_model")
