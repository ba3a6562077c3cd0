import json

import pytest

from tests.writers.stated_links import story, write

PERSON, ORG = "NER=B-PERSON", "NER=B-ORG"


def entity(phrase, pronoun, head):
    """What the entity of a phrase is called, once the pronoun has referred to it."""
    text = story(f"{phrase}\n{pronoun}/PRON/2/nsubj/To={head} stayed/VBD/0/root")
    (found,) = json.loads(write(text, "jsonl"))["entities"]
    return found["name"], found["type"], found["gender"]


@pytest.mark.parametrize(
    ("phrase", "pronoun", "head", "expected"),
    [
        (
            f"Bo/NNP/0/root/{PERSON} than/ADP/4/case the/DET/4/det fire/NN/1/nmod",
            "He",
            "Bo",
            ("Bo", "person", "masculine"),
        ),
        (
            f"poor/ADJ/3/amod Mrs./NNP/3/nmod:desc Lee/NNP/0/root/{PERSON} +'s/PART/3/case",
            "She",
            "Lee",
            ("Mrs. Lee", "person", "feminine"),
        ),
        (
            f"the/DET/2/det Bank/NNP/0/root/{ORG} of/ADP/4/case/NER=I-ORG Ely/NNP/2/nmod/NER=I-ORG "
            "in/ADP/6/case Wales/NNP/2/nmod/NER=B-GPE",
            "It",
            "Bank",
            ("Bank of Ely", "organization", "neutral"),
        ),
        (
            "New/NNP/2/compound Treaty/NNP/0/root of/ADP/4/case Ely/NNP/2/nmod",
            "It",
            "Treaty",
            ("New Treaty of Ely", "other", "neutral"),
        ),
        (
            "the/DET/3/det old/ADJ/3/amod man/NN/0/root who/PRON/5/nsubj mended/VBD/3/acl:relcl "
            "the/DET/7/det nets/NNS/5/obj",
            "He",
            "man",
            ("the old man", "person", "masculine"),
        ),
    ],
)
def test_a_name_is_clean(phrase, pronoun, head, expected):
    assert entity(phrase, pronoun, head) == expected
