import io

import pytest

from fastcoref.corpus.text import pages
from fastcoref.errors import InputError


def read(data, format, on_bad=None):
    return list(pages.read_pages(io.BytesIO(data), "in", format, on_bad))


def record(body, kind="conversion", length=None):
    length = len(body) if length is None else length
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: urn:page\r\nContent-Length: {length}\r\n\r\n"
    return head.encode() + body + b"\r\n\r\n"


def test_a_text_file_is_one_page_with_its_line_ends_and_no_mark():
    (page,) = read("\ufeffZoë left.\r\nShe ran.".encode(), "text")
    assert (page.text, page.continues, page.bom) == ("Zoë left.\r\nShe ran.", False, True)
    assert [page.text for page in read(b"", "text")] == [""]


@pytest.mark.parametrize("text", ["One two.\n\n" * 40, "one two\r\n" * 40, "one " * 99, "語" * 99, "x" * 64])
def test_a_long_text_comes_in_pieces_that_add_up(monkeypatch, text):
    monkeypatch.setattr(pages, "PIECE_SIZE", 32)
    pieces = read(text.encode(), "text")
    assert "".join(piece.text for piece in pieces) == text
    assert [piece.continues for piece in pieces] == [True] * (len(pieces) - 1) + [False]
    assert max(len(piece.data) for piece in pieces) <= 32
    assert pieces[-1].line == text[: -len(pieces[-1].text)].count("\n") + 1


def test_json_lines_keep_their_other_fields():
    first, second = read(b'\xef\xbb\xbf{"id": 7, "text": "a\\nb", "x": [1]}\r\n \r\n{"text": ""}', "jsonl")
    assert (first.text, first.fields, first.line) == ("a\nb", {"id": 7, "x": [1]}, 1)
    assert (second.text, second.fields, second.line) == ("", {}, 3)


def test_wet_pages_are_the_conversion_records():
    data = record(b"software: x", "warcinfo") + record(b"One\nWARC/1.0") + record("Twö".encode())
    found = read(data, "wet")
    assert [(page.text, page.fields["id"]) for page in found] == [
        ("One\nWARC/1.0", "urn:page"),
        ("Twö", "urn:page"),
    ]
    assert data.split(b"\n")[found[1].line - 1].strip() == "Twö".encode()


@pytest.mark.parametrize(
    ("data", "format", "message"),
    [
        (b"fine\ncaf\xe9", "text", "in:2: byte 0xE9 is not UTF-8"),
        ("text".encode("utf-16"), "text", "in:1: the file is UTF-16"),
        ("text".encode("utf-16-le"), "text", "in:1: a NUL byte"),
        (b'{"text": "a"}\n{"text": ', "jsonl", "in:2: broken JSON"),
        (b'{"body": "a"}', "jsonl", "in:1: no \"text\" field among .'body'"),
        (b'{"text": 5}', "jsonl", "not a string"),
        (b'["a"]', "jsonl", "not a JSON object"),
        (b'{"text": "\\ud83d"}', "jsonl", "surrogate"),
        (b"[" * 100_000, "jsonl", "nested too deeply"),
        (b"plain text", "wet", "in:1: expected a record"),
        (b"WARC/1.0\r\nWARC-Type: conversion\r\n", "wet", "cut short"),
        (record(b"text", length=2), "wet", "Content-Length"),
        (record(b"text", length=12) + record(b"more"), "wet", "Content-Length"),
        (record(b"text", length=99), "wet", "Content-Length"),
        (record(b"text", length="many"), "wet", "no valid Content-Length"),
        (record(b"text", length=10**11), "wet", "limit"),
        (record(b"<html>", "response"), "wet", "raw responses"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(data, format, message):
    with pytest.raises(InputError, match=message):
        read(data, format)


@pytest.mark.parametrize(
    ("data", "format", "line"),
    [(b'{\n{"text": "b"}', "jsonl", 1), (record(b"\xff") + record(b"b"), "wet", 6)],
)
def test_broken_pages_can_be_skipped(data, format, line):
    skipped = []
    assert [page.text for page in read(data, format, skipped.append)] == ["b"]
    assert [error.line for error in skipped] == [line]


def test_a_line_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(pages, "PIECE_SIZE", 20)
    monkeypatch.setattr(pages, "MAX_PAGE_SIZE", 50)
    with pytest.raises(InputError, match="in:4: the line is longer"):
        read(b'{"text": "a"}\n' * 3 + b'{"text": "%s"}\n' % (b"a" * 99), "jsonl", on_bad=print)
