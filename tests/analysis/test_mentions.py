import pytest

from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, PRONOUN
from tests.resolver.texts import analysed, phrase


def phrases(notation, kinds=range(CLAUSE)):
    analysis = analysed(notation)
    return [phrase(analysis.batch, mention) for mention in analysis.mentions[:-1] if mention["kind"] in kinds]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        (
            "John/PROPN/4/nsubj and/CCONJ/3/cc Mary/PROPN/1/conj left/VERB/0/root",
            ["John and Mary", "John", "Mary"],
        ),
        (
            "She/PRON/4/nsubj is/AUX/4/cop a/DET/4/det poet/NOUN/0/root ./PUNCT/4/punct",
            ["She", "a poet"],
        ),
        (
            "in/ADP/3/case the/DET/3/det town/NOUN/0/root of/ADP/5/case Ely/PROPN/3/nmod ,/PUNCT/5/punct",
            ["the town of Ely", "Ely"],
        ),
        (
            "Ada/PROPN/0/root Lovelace/PROPN/1/flat ,/PUNCT/5/punct a/DET/5/det poet/NOUN/1/appos",
            ["Ada Lovelace", "a poet"],
        ),
        (
            "the/DET/3/det tea/NOUN/3/compound pot/NOUN/0/root that/PRON/5/nsubj leaks/VERB/3/acl:relcl",
            ["the tea pot that leaks"],
        ),
        (
            "the/DET/2/det film/NOUN/0/root (/PUNCT/4/punct 1999/NUM/2/nmod )/PUNCT/4/punct",
            ["the film ( 1999 )", "1999"],
        ),
    ],
)
def test_spans(notation, expected):
    assert phrases(notation) == expected


def test_a_coordination_of_clauses_is_no_noun_phrase():
    notation = (
        "It/PRON/3/nsubj is/AUX/3/cop art/NOUN/0/root "
        "and/CCONJ/7/cc he/PRON/7/nsubj is/AUX/7/cop king/NOUN/3/conj"
    )
    assert phrases(notation, [COORDINATION]) == []


def test_a_pronoun_needs_the_tag_of_one():
    notation = "IT/PROPN/2/nsubj lost/VERB/0/root its/DET/4/nmod:poss way/NOUN/2/obj"
    assert (phrases(notation, [PRONOUN]), phrases(notation, [NAME])) == (["its"], ["IT"])


def test_repeats_stay_within_a_document():
    mentions = analysed("""
        Ada/PROPN/0/root Lovelace/PROPN/1/flat
        Lovelace/PROPN/0/root
        Ada/PROPN/0/root
        # newdoc
        Lovelace/PROPN/0/root
    """).mentions[:-1]
    assert mentions["same_last"].tolist() == [-1, 0, 0, -1]
    assert mentions["type"].tolist() == [0, 1, 2, 1]
