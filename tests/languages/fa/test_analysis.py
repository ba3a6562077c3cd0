import numpy as np
import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import NAME, PRONOUN
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.tags import pos, rel
from fastcoref.languages.fa import verbs
from fastcoref.languages.fa.language import PERSIAN
from tests.notation import conllu


def read(notation):
    return analyse(parse_whole(conllu(notation), "<test>"), PERSIAN)


def spans(analysis, kind):
    mentions = analysis.mentions[analysis.mentions["kind"] == kind]
    return list(zip(mentions["first"].tolist(), mentions["last"].tolist(), strict=True))


@pytest.mark.parametrize(
    ("forms", "ending"),
    [
        ("رفت کرد می‌کند كند می‌داند می‌زند است", verbs.SINGULAR),
        ("رفتند می‌کنند کرده‌اند اند می‌سازند هستند کردَند", verbs.PLURAL),
        ("رفتم کنیم كرديم", verbs.FIRST_PERSON),
        ("رفتی کنید كرديد", verbs.SECOND_PERSON),
        ("کرده رسید", verbs.UNKNOWN),
    ],
)
def test_a_verb_shows_its_person_and_number(forms, ending):
    analysis = read("\n".join(f"{form}/VERB/0/root" for form in forms.split()))
    assert set(analysis.words["agrees"][:-1]) == {ending}


@pytest.mark.parametrize(
    "name",
    [
        "علی/PROPN/3/nsubj احمدی/PROPN/1/nmod",
        "علی/PROPN/3/nsubj احمدی/PROPN/1/flat:name",
        "علی/NOUN/3/nsubj احمدی/NOUN/1/flat",
        "آقای/NOUN/3/nsubj احمدی/PROPN/1/nmod",
    ],
)
def test_a_name_is_one_mention_in_every_scheme(name):
    assert spans(read(f"{name} رفت/VERB/0/root"), NAME) == [(0, 1)]


@pytest.mark.parametrize("label", ["nmod", "nmod:poss"])
def test_the_genitive_is_read_from_the_tree(label):
    words = read(f"کتاب/NOUN/0/root او/PRON/1/{label} از/ADP/4/case آن/PRON/1/nmod").words
    assert (words["rel"][1], words["rel"][3]) == (rel.NMOD_POSS, rel.NMOD)


@pytest.mark.parametrize(("first", "second"), [("خود/PRON", "ش/PRON"), ("آن/PRON", "ها/NOUN")])
def test_a_pronoun_in_two_words_is_one_mention(first, second):
    assert spans(read(f"{first}/3/nsubj {second}/1/nmod رفت/VERB/0/root"), PRONOUN) == [(0, 1)]


def test_a_reflexive_that_stresses_a_name_gives_way_to_it():
    analysis = read("خود/PRON/3/nsubj داریوش/PROPN/1/nmod نوشت/VERB/0/root")
    assert spans(analysis, PRONOUN) == []
    assert analysis.words["subject"][2] == 1


def test_an_unsaid_subject_agrees_with_its_verb():
    words = read("""
        بچه‌ها/NOUN/2/nsubj//Number=Plur آمدند/VERB/0/root
        معلم/NOUN/2/nsubj رفت/VERB/0/root
        نشستند/VERB/0/root
        نشستم/VERB/0/root
    """).words
    assert words["subject"][[4, 5]].tolist() == [0, 5]


def test_a_colon_after_a_verb_opens_speech():
    words = read("وی/PRON/2/nsubj گفت/VERB/0/root :/PUNCT/2/punct رفتند/VERB/2/ccomp\nآمد/VERB/0/root").words
    assert words["quoted"][:-1].tolist() == [0, 0, 0, 1, 0]


def test_a_relative_clause_past_the_verb_stays_out_of_the_span():
    analysis = read("علی/PROPN/2/nsubj آمد/VERB/0/root که/SCONJ/4/mark می‌خندید/VERB/1/acl")
    assert spans(analysis, NAME) == [(0, 0)]


def test_any_tree_stays_a_tree():
    random = np.random.default_rng(0)
    forms = ["علی/PROPN", "آقای/NOUN", "ها/NOUN", "خود/PRON", "ش/PRON", "آن/PRON", "-/PUNCT", "رفت/VERB"]
    lines = []
    for _ in range(2000):
        order = random.permutation(7)
        heads = {word: order[random.integers(at)] + 1 if at else 0 for at, word in enumerate(order)}
        labels = random.choice(["nsubj", "nmod", "flat", "appos", "conj"], 7)
        lines.append(" ".join(f"{random.choice(forms)}/{heads[word]}/{labels[word]}" for word in range(7)))
    analysis = read("\n".join(lines))
    heads, mentions = analysis.words["head"], analysis.mentions[:-1]
    above = heads
    for _ in range(7):
        above = heads[above]
    assert (above == -1).all()
    assert (analysis.words["pos"] == pos.PART).any()
    for edge in ("first", "last"):
        assert (analysis.words["sentence"][mentions[edge]] == mentions["sentence"]).all()
