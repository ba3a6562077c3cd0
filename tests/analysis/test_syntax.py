import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.languages import word_class
from tests.resolver.texts import analysed

RELATIONS = ["nsubj", "obj", "det", "conj", "xcomp", "acl", "case", "nmod"]


@st.composite
def trees(draw):
    """Any tree, projective or not."""
    order = draw(st.permutations(range(1, draw(st.integers(2, 14)))))
    heads = {word: draw(st.sampled_from(order[:place])) if place else 0 for place, word in enumerate(order)}
    return " ".join(
        f"w/NOUN/{head}/{draw(st.sampled_from(RELATIONS)) if head else 'root'}"
        for _, head in sorted(heads.items())
    )


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(trees(), min_size=1, max_size=3))
def test_subtrees_equal_a_plain_walk(sentences):
    analysis = analysed("\n".join(sentences))
    heads, relations = analysis.batch.head.tolist(), analysis.batch.rel.tolist()

    def line(row):
        return [row, *line(heads[row])] if row >= 0 else []

    for row, word in enumerate(analysis.words[:-1]):
        below = [other for other in range(len(heads)) if row in line(other)]
        assert (word["left"], word["right"], word["depth"]) == (min(below), max(below), len(line(row)) - 1)
        assert word["children"] == sum({1 << relations[other] for other in below if heads[other] == row})


def test_a_clause_with_no_subject_understands_one():
    words = analysed(
        "Ada/PROPN/2/nsubj told/VERB/0/root Tom/PROPN/2/obj to/PART/5/mark wait/VERB/2/xcomp "
        "and/CCONJ/7/cc left/VERB/2/conj"
    ).words
    assert words["subject"][[1, 4, 6]].tolist() == [0, 2, 0]


def test_a_relative_pronoun_stands_for_its_noun():
    words = analysed("women/NOUN/0/root who/PRON/3/nsubj sail/VERB/1/acl:relcl").words
    assert words["subject"][2] == 0


def test_a_quotation_runs_across_sentences_and_ends_with_its_document():
    words = analysed("""
        "/PUNCT/2/punct Go/VERB/0/root
        Now/ADV/3/advmod "/PUNCT/3/punct said/VERB/0/root “/PUNCT/3/punct
        # newdoc
        Rain/NOUN/0/root
    """).words
    assert np.flatnonzero(words["quoted"]).tolist() == [0, 1, 2, 5]


@pytest.mark.parametrize(
    ("sentence", "pronouns"),
    [
        ("Dr./PROPN/3/nsubj He/PRON/3/nsubj said/VERB/0/root he/PRON/5/nsubj left/VERB/3/ccomp", ["he"]),
        ("Kaiming/PROPN/3/nsubj He/PRON/1/flat left/VERB/0/root", []),
        ("Helium/NOUN/0/root (/PUNCT/3/punct He/PRON/1/appos )/PUNCT/3/punct", []),
        ("Then/ADV/5/advmod [/PUNCT/3/punct He/PRON/5/nsubj ]/PUNCT/3/punct left/VERB/0/root", ["He"]),
        ("Bo/PROPN/2/nsubj works/VERB/0/root in/ADP/4/case IT/PRON/2/obl", []),
        ("in/ADP/3/case the/DET/3/det US/PRON/0/root", []),
        ("we/NOUN/2/nsubj LOST/VERB/0/root IT/PRON/2/obj", ["IT"]),
        ("# newpar\nIT/PRON/2/nsubj rained/VERB/0/root", ["IT"]),
        ("so/ADV/3/advmod HE/PRON/3/nsubj left/VERB/0/root US/PRON/3/obj", ["HE", "US"]),
        ("CHAPTER/NOUN/0/root I/PRON/1/nsubj ./PUNCT/1/punct", []),
        ("# newpar\nI/PRON/0/root ./PUNCT/1/punct", []),
        ("So/ADV/2/advmod did/VERB/0/root I/PRON/2/nsubj ./PUNCT/2/punct", ["I"]),
        ("In/ADP/2/case Rome/PROPN/4/obl I/PRON/4/nsubj slept/VERB/0/root", ["I"]),
    ],
)
def test_a_word_that_only_looks_like_a_pronoun_is_none(sentence, pronouns):
    analysis = analysed(sentence)
    heads = analysis.mentions["head"][np.isin(analysis.mentions["kind"], [PRONOUN, PARTICIPANT])]
    assert [analysis.batch.form(head) for head in heads] == pronouns


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("M./PROPN/2/compound Roux/PROPN/0/root", word_class.MALE),
        ("M./PROPN/3/compound J./PROPN/3/compound Roux/PROPN/0/root", 0),
        ("Ida/PROPN/3/compound M./PROPN/3/compound Roux/PROPN/0/root", 0),
        ("Mr./PROPN/3/compound J./PROPN/3/compound Roux/PROPN/0/root", word_class.MALE),
    ],
)
def test_an_initial_is_no_monsieur(name, title):
    assert analysed(name).mentions["title"][:-1].tolist() == [title]
