import pytest

from fastcoref.languages.language import FEMININE, NEUTRAL
from fastcoref.resolver.mentions.votes import count_votes
from tests.resolver.texts import analysed

FOUND_A_BOX = "Ysolde/PROPN/2/nsubj found/VERB/0/root a/DET/4/det box/NOUN/2/obj"
IT_WAS_LOCKED = "It/PRON/3/nsubj was/AUX/3/cop locked/ADJ/0/root"
SHE_LEFT = "She/PRON/2/nsubj left/VERB/0/root"


@pytest.mark.parametrize(
    ("sentences", "she", "it"),
    [
        (["Ysolde/PROPN/2/nsubj shook/VERB/0/root her/PRON/4/nmod:poss head/NOUN/2/obj"], 2, 0),
        (["Ysolde/PROPN/2/nsubj closed/VERB/0/root", IT_WAS_LOCKED], 0, 1),
        ([FOUND_A_BOX, SHE_LEFT], 1, 0),
        ([FOUND_A_BOX, IT_WAS_LOCKED], 0, 0),
        ([FOUND_A_BOX, f"{IT_WAS_LOCKED} so/ADV/6/advmod she/PRON/6/nsubj left/VERB/3/conj"], 1, 0),
        (["Ysolde/PROPN/2/nsubj met/VERB/0/root Ann/PROPN/2/obj", SHE_LEFT], 0, 0),
    ],
)
def test_a_pronoun_votes_on_the_subject_unless_an_object_may_take_it(sentences, she, it):
    votes = count_votes(analysed("\n".join(sentences)))[0]
    assert (votes[FEMININE], votes[NEUTRAL]) == (she, it)
