import csv

from fastcoref import Resolver
from fastcoref.writers.tables import ENTITIES_HEADER
from tests.parsing.saved import json_lines, resolved

TALK = 'Ada Berg met Mr. Lee. "I lost the key," said Ada Berg. Berg was sorry, and she sighed.'
CHAT = "[10:02] MARK: I am late.\n[10:03] ANN: The bus broke down.\n[10:04] MARK: So I walked."


def table(tmp_path, to, *lines):
    output = resolved(json_lines(tmp_path / "a.jsonl", *lines), to).decode()
    return list(csv.reader(output.splitlines(), "excel-tab"))


def test_entities(tmp_path):
    header, first, second, *_ = table(tmp_path, "entities", {"id": "=talk", "text": TALK})
    assert header == ENTITIES_HEADER.decode().split()
    assert first == ["'=talk", "1", "Ada Berg", "Berg", "person", "feminine", "5", "3", "2", "0"]
    assert second == ["'=talk", "2", "Mr. Lee", "", "person", "masculine", "1", "1", "0", "13"]


def test_quotes(tmp_path):
    turns = [{"speaker": "Bo", "text": "I came."}, {"speaker": "+Al", "text": "Good\nnews."}]
    rows = table(tmp_path, "quotes", {"id": "a", "text": TALK}, {"id": "b", "turns": turns})
    assert rows[0][6:] == ["addressee", "confidence", "evidence", "chapter"]
    assert [row[:6] for row in rows] == [
        ["document", "start", "end", "entity", "speaker", "quote"],
        ["a", "22", "39", "1", "Ada Berg", '"I lost the key,"'],
        ["b", "0", "7", "1", "Bo", "I came."],
        ["b", "9", "19", "", "'+Al", "Good news."],
    ]


def test_a_label_in_a_transcript_is_a_mention_of_its_speaker():
    document = Resolver(mentions="all").resolve(CHAT)
    clusters = [document.cluster_strings()[quote.speaker] for quote in document.quotes]
    assert clusters == [["MARK", "I", "MARK", "I"], ["ANN"], ["MARK", "I", "MARK", "I"]]
    assert [document.entities[quote.speaker].name for quote in document.quotes] == ["MARK", "ANN", "MARK"]
