import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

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
