import pytest

from fastcoref.analysis.binding import principle_a, violates_b, violates_c
from fastcoref.jit import kernel
from tests.resolver.texts import analysed


@kernel
def principles(words, pronoun, candidate):
    return (
        principle_a(words, pronoun, candidate),
        violates_b(words, pronoun, candidate),
        violates_c(words, pronoun, candidate),
    )


SAID = "Tom/PROPN/2/nsubj said/VERB/0/root Bob/PROPN/4/nsubj saw/VERB/2/ccomp {}/PRON/4/obj"


@pytest.mark.parametrize(("candidate", "expected"), [(0, False), (2, True)])
def test_only_the_nearest_subject_binds_a_reflexive_and_bars_a_plain_pronoun(candidate, expected):
    assert principles(analysed(SAID.format("himself")).words, 4, candidate) == (expected, False, False)
    assert principles(analysed(SAID.format("him")).words, 4, candidate)[1] == expected


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("Near/ADP/2/case Tom/PROPN/5/obl there/ADV/5/advmod he/PRON/5/nsubj sang/VERB/0/root", True),
        ("When/SCONJ/3/mark Tom/PROPN/3/nsubj left/VERB/5/advcl he/PRON/5/nsubj sang/VERB/0/root", False),
    ],
)
def test_a_subject_pronoun_does_not_command_its_noun(notation, expected):
    assert principles(analysed(notation).words, 3, 1)[2] == expected
