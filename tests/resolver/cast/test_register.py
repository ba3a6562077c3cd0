import json

import pytest

from fastcoref import Resolver
from fastcoref.corpus.conllu import blocks
from fastcoref.resolver.cast import register
from tests.parsing.saved import json_lines, resolved

FILLER = "It rained all day. " * 20
CHAPTER = f"Mr. Cass rode home. He was late. {FILLER}Mrs. Cass lit the lamp. She was tired. {FILLER}"


@pytest.fixture(autouse=True)
def short_pieces(monkeypatch):
    monkeypatch.setattr(blocks, "PIECE_WORDS", 60)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 10)


def people(document):
    found = zip(document.entities, document.clusters, strict=True)
    return [(each.name, each.gender, len(cluster)) for each, cluster in found if each.type == "person"]


@pytest.mark.parametrize("mentions", ["pronouns", "all"])
def test_a_name_outlasts_the_cuts(mentions):
    document = Resolver(mentions=mentions).resolve(CHAPTER * 3)
    assert people(document) == [("Mr. Cass", "masculine", 6), ("Mrs. Cass", "feminine", 6)]


def test_the_register_is_bounded(monkeypatch):
    monkeypatch.setattr(register, "MOST_NAMES", 1)
    assert len(people(Resolver(mentions="all").resolve(CHAPTER * 3))) == 6


def test_each_document_has_its_own_cast_and_a_line_like_a_short_ones(tmp_path):
    path = json_lines(tmp_path / "a.jsonl", *[{"id": "a", "text": CHAPTER * 2, "entities": "own"}] * 2)
    output = resolved(path, "jsonl", mentions="all", jobs=2)
    first, second = map(json.loads, output.splitlines())
    assert first == second == next(Resolver(mentions="all").resolve_file(path)).to_dict()
    assert (first["entities"], first["coref_entities"][0]["name"]) == ("own", "Mr. Cass")
    assert output == resolved(path, "jsonl", mentions="all", jobs=1)
