"""Every field of a record comes out, with its value."""

import json

import pytest

from fastcoref import Resolver, UsageError
from fastcoref.corpus.conllu import blocks
from tests.parsing.saved import documents, json_lines, parsed, resolved

TEXT = "Marta lost her keys. She looked for them."
TURNS = [{"speaker": 7, "text": "I left.", "at": 12.5}, {"speaker": None, "text": "You did."}]


@pytest.mark.parametrize("piece_words", [blocks.PIECE_WORDS, 4])
def test_fields_that_are_named_like_ours(tmp_path, monkeypatch, piece_words):
    monkeypatch.setattr(blocks, "PIECE_WORDS", piece_words)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 2)
    first = {"text": "T", "links": ["a"], "clusters": 7, "replacements": None, "resolved_text": "y"}
    kept = {"input_links": 1, "input_text": 2, "entities": 3, "coref_entities": 4, "quotes": 5}
    path = json_lines(tmp_path / "a.jsonl", {"body": TEXT, **first, **kept})
    (line,) = documents(path, text_field="body", mentions="all")
    assert line.items() >= kept.items()
    assert (line["input_input_text"], line["input_input_links"]) == ("T", ["a"])
    assert [line[f"input_{name}"] for name in ("clusters", "replacements", "resolved_text")] == [7, None, "y"]
    assert (line["text"], line["coref_quotes"], line["coref_coref_entities"][0]["name"]) == (
        TEXT,
        [],
        "Marta",
    )
    assert documents(parsed(path, text_field="body"), mentions="all") == [line]


@pytest.mark.parametrize(
    "record",
    [
        {"turns": TURNS},
        {
            "messages": [
                {"role": "user", "content": [{"type": "text", "text": "Hi"}]},
                {"role": "a", "content": None},
            ]
        },
        {"sentences": [["Al", "left"], []]},
        {"text": TEXT, "turns": 3, "sentences": "two"},
    ],
)
def test_turns_and_tokens_come_out_as_they_were_given(tmp_path, record):
    path = json_lines(tmp_path / "a.jsonl", record)
    for source in (path, parsed(path)):
        assert documents(source)[0].items() >= record.items()


def test_a_null_text_is_an_empty_one(tmp_path):
    path = json_lines(tmp_path / "a.jsonl", {"text": None, "turns": 3}, {"text": TEXT})
    assert [line["text"] for line in documents(path)] == ["", TEXT]


def test_the_output_is_json_even_where_the_input_was_pythons(tmp_path):
    path = json_lines(tmp_path / "a.jsonl", {"text": TEXT, "scores": [float("nan"), float("inf")]})
    assert json.loads(resolved(path, "jsonl"), parse_constant=pytest.fail)["scores"] == [None, None]


def test_the_threshold_only_drops_links(tmp_path):
    text = "Ann met Eve and Sue. She was late. The box held a cup. It broke. They saw her fix it."
    path = json_lines(tmp_path / "a.jsonl", {"text": text})

    def found(**options):
        (line,) = documents(path, **options)
        assert Resolver(**options).resolve(text).resolved_text == line["resolved_text"]
        return len(line["links"]), {tuple(each["original"]) for each in line["replacements"]}

    links, replaced = found()
    assert all(found(threshold=threshold)[1] <= replaced for threshold in (0.4, 0.6, 0.9))
    assert found(replace_threshold=0.0)[0] == links
    assert found(replace_threshold=0.0)[1] >= replaced > found(replace_threshold=1.0)[1]
    with pytest.raises(UsageError, match="from 0 to 1"):
        Resolver(replace_threshold=60)
