from fastcoref import Resolver
from tests.conftest import ROOT
from tests.notation import conllu


def test_a_person_is_not_named_in_capitals_where_there_is_a_choice(tmp_path):
    text = """
        ADA/PROPN/0/root/NER=B-PERSON LUND/PROPN/1/flat/NER=I-PERSON
        Ada/PROPN/3/nsubj/NER=B-PERSON Lund/PROPN/1/flat/NER=I-PERSON left/VERB/0/root
    """
    (tmp_path / "a.conllu").write_bytes(conllu(text))
    (document,) = Resolver(mentions="all").resolve_file(tmp_path / "a.conllu")
    assert [entity.name for entity in document.entities] == ["Ada Lund"]


def test_the_example_story_keeps_its_people_and_its_box_apart():
    document = Resolver().resolve((ROOT / "examples" / "story.txt").read_text(encoding="utf-8"))
    assert document.cluster_strings()[:2] == [
        ["Marta", "she", "Her", "Marta", "She"],
        ["a wooden box", "It", "it"],
    ]


def test_a_name_of_the_other_sex_replaces_no_pronoun():
    texts = ["Tom Smith won. She left.", "Mary left. He stayed."]
    assert [document.resolved_text for document in Resolver().resolve_many(texts)] == texts
