import numpy as np

from fastcoref.gender.models import guess_genders
from fastcoref.languages.language import FEMININE, GENDERS, NEUTRAL
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gender import GenderedNoun, gendered_nouns, train_svms
from tests.notation import conllu


def test_the_list_holds_closest_noun_antecedents(tmp_path):
    (tmp_path / "gold.conllu").write_bytes(
        conllu(
            "Ada/PROPN/3/nsubj/Entity=(e1 King/PROPN/1/flat/Entity=e1) won/VERB/0/root"
            " gold/NOUN/3/obj/Entity=(e2)\n"
            "She/PRON/2/nsubj/Entity=(e1) sold/VERB/0/root it/PRON/2/obj/Entity=(e2)"
            " herself/PRON/2/obl/Entity=(e1)\n"
            "Bo/PROPN/4/nsubj/Entity=(e3 and/CCONJ/3/cc Cy/PROPN/1/conj/Entity=e3) hid/VERB/0/root"
            " themselves/PRON/4/obj/Entity=(e3)"
        )
    )
    assert gendered_nouns(read_corpus(tmp_path / "gold.conllu")) == [
        ("Ada King", FEMININE, 0),
        ("gold", NEUTRAL, 0),
    ]


def test_the_svms_learn_to_judge_other_nouns():
    lists = (
        "father king brother John",
        "mother queen sister Mary",
        "film city law war",
        "people men critics kids",
    )
    nouns = [
        GenderedNoun(text, gender, 0) for gender, texts in enumerate(lists) for text in texts.split()
    ] * 5
    lexicon = open_lexicon()
    probabilities = train_svms(nouns, lexicon).probabilities(
        ["David", "Elizabeth", "album", "students"], lexicon
    )
    assert probabilities.argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_the_bundled_model_on_gum_dev(shared_data):
    nouns = gendered_nouns(read_corpus(shared_data / "gum-dev.conllu.zst"))
    guesses = guess_genders(noun.text for noun in nouns)
    # "Either" gives both sexes one probability, and is half right for a man or a woman.
    pairs = [(guess.gender, GENDERS[noun.gender]) for guess, noun in zip(guesses, nouns, strict=True)]
    right = [0.5 if said == "either" and due in GENDERS[:2] else said == due for said, due in pairs]
    assert len(right) == 359
    assert np.mean(right) > 0.82
