import numpy as np
import pytest

from fastcoref.evaluation import errors
from fastcoref.evaluation.calibration import links_of
from fastcoref.evaluation.report import Report
from fastcoref.languages import ENGLISH
from fastcoref.training.corpora import read_corpus
from tests.evaluation.systems import as_resolution
from tests.notation import conllu

TEXT = """
# newdoc id = tale
# meta::genre = fiction
Ann/PROPN/2/nsubj/{} told/VERB/0/root Eve/PROPN/2/iobj/{} jokes/NOUN/2/obj/{}
She/PRON/2/nsubj/{} liked/VERB/0/root them/PRON/2/obj/{}
It/PRON/2/expl/{} rained/VERB/0/root on/ADP/4/case her/PRON/2/obl/{}
"""


def text(entities):
    return conllu(TEXT.format(*("_" if name == "_" else f"Entity=({name})" for name in entities)))


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "gold.conllu").write_bytes(text("aejej_a"))
    return read_corpus(tmp_path / "gold.conllu")


def test_each_kind_of_mistake(corpus):
    pronouns, heads = np.array([4, 4, 10]), np.array([0, 2, 0])
    found = list(errors.mistakes(corpus, as_resolution(text("a_ja_j_")), ENGLISH, (pronouns, heads, heads)))
    assert [(m.pronoun, m.sentence, m.kind, m.chosen, m.expected) for m in found] == [
        ("She", 2, errors.WRONG_CANDIDATE, "Ann", "Eve"),
        ("them", 2, errors.NO_CANDIDATE, None, "jokes"),
        ("It", 3, errors.WRONGLY_LINKED, "jokes", None),
        ("her", 3, errors.LEFT_ALONE, None, "Ann"),
    ]
    report = Report(mistakes=found)
    assert report.to_dict()["errors"]["by_genre"] == {"fiction": dict.fromkeys(errors.KINDS, 1)}
    assert "tale, sentence 2: wrong candidate\n    Ann told Eve jokes [[She]] liked" in str(report)


def test_confidences_are_paired_with_verdicts(corpus):
    links = links_of(corpus, as_resolution(text("aejaj__"), confidence=0.75), ENGLISH)
    assert (links.confidence.tolist(), links.right.tolist(), links.due) == ([0.75] * 2, [False, True], 3)
