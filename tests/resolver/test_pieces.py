"""A long document is resolved in pieces. The links here are stated, so that no model has a say."""

import json

import pytest

from fastcoref.corpus.conllu import blocks
from tests.writers.stated_links import story, write

PERSON = "NER=B-PERSON"
RAIN = "Rain/NN/2/nsubj fell/VBD/0/root\n"


def does(subject, misc=""):
    given, _, surname = subject.partition(" ")
    tag = "PRON" if given in ("He", "She") else "NNP"
    if surname:
        return f"{given}/NNP/3/nsubj/{PERSON}|{misc} {surname}/NNP/1/flat/NER=I-PERSON sang/VBD/0/root\n"
    return f"{given}/{tag}/2/nsubj/{misc if tag == 'PRON' else f'{PERSON}|{misc}'} sang/VBD/0/root\n"


def documents(text):
    return [json.loads(line) for line in write(story(text), "jsonl").splitlines()]


def cast(document):
    """Each entity's name with its mentions."""
    pairs = zip(document["entities"], document["clusters"], strict=True)
    return [(each["name"], [document["text"][slice(*span)] for span in spans]) for each, spans in pairs]


@pytest.fixture
def cut(monkeypatch):
    def cut():
        monkeypatch.setattr(blocks, "PIECE_WORDS", 10)
        monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 4)

    return cut


@pytest.mark.parametrize("before", range(6))
def test_a_chain_is_the_same_wherever_the_cuts_fall(cut, before):
    text = RAIN * before + does("Ann") + does("She", "To=Ann") + does("She", "To=She") * 9
    text += "# newdoc\n" + does("Bo") + does("He", "To=Bo")
    whole = documents(text)
    cut()
    assert documents(text) == whole
    assert cast(whole[0]) == [("Ann", ["Ann", *["She"] * 10])]


def test_an_entity_comes_back_by_its_name_and_keeps_the_fullest(cut):
    cut()
    text = does("Ann Lee") + does("Lee", "To=Ann") + does("She", "To=Lee") + RAIN * 20
    (document,) = documents(text + does("Lee") + does("She", "To=Lee"))
    assert cast(document) == [("Ann Lee", ["Ann Lee", "Lee", "She", "Lee", "She"])]
    assert document["entities"][0]["aliases"] == ["Lee"]
    assert document["resolved_text"].endswith("Ann Lee sang")


def test_a_short_name_does_not_join_two_full_ones_across_a_cut(cut):
    cut()
    men = [does(f"John {name}") + does("John", "To=John") + does("He", "To=John") for name in ("Roy", "Fox")]
    (document,) = documents(men[0] + RAIN * 17 + men[1])
    assert [name for name, _ in cast(document)] == ["John Roy", "John Fox"]


def test_the_next_document_inherits_nothing(cut):
    cut()
    one = does("Ann Lee") + does("She", "To=Ann") + RAIN * 10
    other = RAIN * 10 + does("Bo") + does("He", "To=Bo") + one
    assert documents(f"# newdoc\n{one}# newdoc\n{other}")[1] == documents(f"# newdoc\n{other}")[0]
