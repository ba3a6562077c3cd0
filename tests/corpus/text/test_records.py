import datetime
import json
from decimal import Decimal

import pytest

from fastcoref.corpus.text import exact_json
from fastcoref.corpus.text.pages import pages_of
from fastcoref.errors import InputError
from fastcoref.io.sources import find_sources
from fastcoref.languages import get_language


@pytest.fixture
def read(tmp_path):
    def pages(name, data=None, text_field=None, **options):
        if data is not None:
            (tmp_path / name).write_bytes(data.encode())
        return list(pages_of(find_sources(tmp_path / name, text_field=text_field)[0], **options))

    return pages


@pytest.mark.parametrize(
    "data",
    [
        'id,text\n007,"Al, ""Jr"";\nleft."\n8,Bo\n',
        '\ufeffid;text\r\n007;"Al, ""Jr"";\nleft."\r\n8;Bo\r\n;\r\n',
        'id\t text\n007\t"Al, ""Jr"";\nleft."\n8\tBo',
    ],
)
def test_csv_as_spreadsheets_save_it(read, data):
    assert [(page.text, page.fields, page.line) for page in read("a.csv", data)] == [
        ('Al, "Jr";\nleft.', {"id": "007"}, 2),
        ("Bo", {"id": "8"}, 4),
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", "id,body\n1,a\n", r":1: no \"text\" field among \['id', 'body'\].*--text-field"),
        ("a.csv", "id,text\n1,a, b\n", ":2: the row has 3 fields and the header 2"),
        ("a.csv", 'id,text\n1,a\n2,"b\n3,c\n', ":3: broken CSV"),
        ("a.csv", "text,text\na,b\n", ":1: the header has 2 columns named 'text'"),
        ("a.json", '[\n{"text": "a"}\n]', ":1: the file is a JSON array.*jq"),
        ("a.jsonl", '{"sentences": ["a b"]}', ":1: .*lists of tokens"),
        ("a.jsonl", '\n{"sentences": [["a", " "]]}', ":2: sentence 1 has the token ' '"),
        ("a.jsonl", '{"turns": [{"who": "Al", "text": "a"}]}', ":1: turn 1 is not like"),
    ],
)
def test_bad_records_are_named(read, name, data, message):
    with pytest.raises(InputError, match=message):
        read(name, data)


def test_another_field_may_hold_the_text(read):
    (page,) = read("a.jsonl", '{"body": "Al left.", "text": "a title"}', "body")
    assert (page.text, page.fields) == ("Al left.", {"input_text": "a title"})


def test_tokens_and_turns(read):
    lines = [{"sentences": [["Al", "left"], ["Bye"]]}, {"turns": [{"speaker": 1, "text": "Hi"}], "id": 2}]
    tokens, turns = read("a.jsonl", "\n".join(map(json.dumps, lines)))
    assert (tokens.sentences, tokens.turns, tokens.text) == (lines[0]["sentences"], None, "Al left\nBye")
    assert (turns.turns, turns.sentences, turns.fields) == ([("1", "Hi")], None, lines[1])


def test_numbers_keep_their_value(read):
    numbers = f"[1e400, -1e-400, 0.10000000000000000001, 9007199254740993.0, 0.0, 2.50, {10**30}]"
    (page,) = read("a.jsonl", f'{{"text": "", "n": {numbers}}}')
    written = exact_json.dumps(page.fields["n"])
    assert json.loads(written, parse_float=Decimal) == json.loads(numbers, parse_float=Decimal)


def test_parquet_columns_become_json(read, tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "body": ["Al left.", None],
        "day": [datetime.date(2001, 2, 3)] * 2,
        "at": pyarrow.array([1, 2], pyarrow.timestamp("ns")),
        "more": [{"price": Decimal("1.10"), "scores": [float("nan")], "raw": b"\xff"}] * 2,
    }
    parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    page, null = read("a.parquet", text_field="body")
    assert (page.text, null.text) == ("Al left.", "")
    assert json.loads(exact_json.dumps(page.fields)) == {
        "day": "2001-02-03",
        "at": "1970-01-01 00:00:00.000000001",
        "more": {"price": 1.1, "scores": [None], "raw": "/w=="},
    }
    with pytest.raises(InputError, match="cannot read as Parquet"):
        read("b.parquet", "text")


def test_wet_pages_in_other_languages_are_left_out_and_counted(read):
    marks = ["eng", "spa", "eng,spa", "deu,eng", ""]
    data = "".join(
        f"WARC/1.0\nWARC-Type: conversion\nWARC-Identified-Content-Language: {mark}\n"
        f"Content-Length: 1\n\n{number}\n\n"
        for number, mark in enumerate(marks)
    )
    left = []
    pages = read("a.wet", data, lang=get_language("en"), on_foreign=lambda: left.append(1))
    assert ([page.text for page in pages], len(left)) == (["0", "2", "4"], 2)
