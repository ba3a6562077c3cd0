import itertools
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import fastcoref
from fastcoref.corpus.conllu import blocks
from tests.parsing.saved import AWKWARD
from tests.parsing.small_model import PARSER, small_model

STORY = "Marta lost her keys. She looked for them. Then Peter came, and he found them under his hat. "


@pytest.fixture(scope="module")
def resolver():
    return fastcoref.Resolver(parser=PARSER)


@pytest.mark.parametrize("parsed", [False, True])
def test_offsets_index_the_string_that_was_given(resolver, parsed):
    text = "\ufeff" + AWKWARD
    document = resolver.resolve(small_model()(text) if parsed else text)
    assert document.text == text
    assert {"her", "their"} <= {text[slice(*link.pronoun)] for link in document.links}
    restored = document.resolved_text
    for original, (start, end) in reversed(document.replacements):
        restored = restored[:start] + text[slice(*original)] + restored[end:]
    assert restored == text != document.resolved_text


@pytest.mark.parametrize("text", ["", " \r\n\t", "."])
def test_texts_with_nothing_to_resolve(resolver, text):
    expected = fastcoref.Document(None, text, [], [], text, [])
    assert resolver.resolve(text) == resolver.resolve(small_model()(text)) == expected


def test_a_doc_and_its_string_agree(resolver):
    assert resolver.resolve(small_model()(STORY)) == resolver.resolve(STORY)


def test_many_texts_are_read_lazily(resolver):
    texts = (f"Note {number}." for number in itertools.count())
    assert next(resolver.resolve_many(texts)).text == "Note 0."
    assert next(texts) == "Note 64."


def test_strings_and_docs_can_be_mixed(resolver):
    texts = ["One.", small_model()("Two."), "", "Three."]
    assert [document.text for document in resolver.resolve_many(texts)] == list(map(str, texts))


def test_threads_share_a_resolver(resolver):
    texts = [STORY * count for count in range(1, 5)]
    texts += list(small_model().pipe(texts)) * 10
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(resolver.resolve, texts)) == list(map(resolver.resolve, texts))


def test_a_long_text_gives_the_same_by_every_route(resolver, tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "PIECE_WORDS", 100)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 30)
    line = {"id": 1, "text": (STORY + "\r\n\r\n") * 20, "topic": "keys"}
    (tmp_path / "a.jsonl").write_text(json.dumps(line))
    fastcoref.parse_files(tmp_path / "a.jsonl", tmp_path / "a.conllu", parser=PARSER)
    (document,) = resolver.resolve_file(tmp_path / "a.jsonl")
    assert document.to_dict().items() >= line.items()
    assert document.links == resolver.resolve(line["text"]).links
    for name, jobs in (("a.jsonl", 1), ("a.conllu", 2)):
        fastcoref.resolve_files(tmp_path / name, tmp_path / "out.jsonl", to="jsonl", parser=PARSER, jobs=jobs)
        assert json.loads((tmp_path / "out.jsonl").read_bytes()) == document.to_dict()


def test_text_in_the_other_language_gets_a_warning(resolver):
    with pytest.warns(fastcoref.FastcorefWarning, match="looks like Persian"):
        resolver.resolve("علی کتاب خود را برداشت و رفت")


def test_the_wrong_method_names_the_right_one(resolver):
    with pytest.raises(fastcoref.UsageError, match="resolve_many"):
        resolver.resolve(["a list"])
    with pytest.raises(fastcoref.UsageError, match=r"call resolve\(\)"):
        next(resolver.resolve_many("a string"))


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, fastcoref; print([m for m in sys.modules if m.startswith(('numpy', 'fastcoref.'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
