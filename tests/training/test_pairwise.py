import numpy as np
import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.errors import FastcorefError
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.names import LEARNERS
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.papers import model as pairwise_model
from fastcoref.papers.model import FEATURE_SETS, PairwiseModel
from fastcoref.training.corpora import read_corpus
from fastcoref.training.pairwise import make_examples, train_pairwise
from tests.notation import conllu

STORY = """
    # newdoc
    Rain/NOUN/2/nsubj woke/VERB/0/root John/PROPN/2/obj/Entity=(e{0})
    John/PROPN/2/nsubj/Entity=(e{0}) fed/VERB/0/root dogs/NOUN/2/obj
    He/PRON/2/nsubj/Entity=(e{0}) left/VERB/0/root
"""


@pytest.fixture
def gold(tmp_path):
    def read(text):
        (tmp_path / "gold.conllu").write_bytes(conllu(text))
        return read_corpus(tmp_path / "gold.conllu")

    return read


@pytest.mark.parametrize(("window", "labels"), [(False, [0, 1]), (True, [0, 1, 1, 0])])
def test_soon_pairs_end_at_the_nearest_antecedent(gold, window, labels):
    corpus = gold(STORY.format(1) + "It/PRON/2/expl rained/VERB/0/root")
    examples = make_examples([corpus], "denis-baldridge", ENGLISH, open_lexicon(), window=window)
    assert (examples.labels.tolist(), examples.starts.tolist()) == (labels, [0, len(labels)])


@pytest.mark.parametrize("features", FEATURE_SETS)
@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_with_every_feature_set(gold, learner, features, monkeypatch):
    if learner.startswith("svm-"):
        pytest.importorskip("libsvm")
    monkeypatch.setattr(pairwise_model, "_BLOCK", 5)
    corpus, lexicon = gold("".join(map(STORY.format, range(12)))), open_lexicon()
    trained = train_pairwise([corpus], learner, features, ENGLISH, lexicon)
    analysis = analyse(corpus.batch, ENGLISH)
    links = PairwiseModel.from_arrays(features, learner, trained.arrays()).link(analysis, lexicon)
    links = links[links["antecedent"] >= 0]
    assert [corpus.batch.form(head) for head in analysis.mentions["head"][links["antecedent"]]] == [
        "John"
    ] * 12
    assert np.all((links["confidence"] > 0) & (links["confidence"] <= 1))


def test_arrays_of_another_feature_set_are_refused(gold):
    trained = train_pairwise([gold(STORY.format(1))], "svm", "denis-baldridge", ENGLISH, open_lexicon())
    with pytest.raises(ValueError, match="another version"):
        PairwiseModel.from_arrays("bergsma", "svm", trained.arrays())


def test_gold_with_no_anaphoric_pronoun(gold):
    corpus = gold("Al/PROPN/0/root/Entity=(e1)\nAl/PROPN/0/root/Entity=(e1)")
    with pytest.raises(FastcorefError, match=r"gold\.conllu: no English third-person pronoun"):
        train_pairwise([corpus], "svm", "bergsma", ENGLISH, open_lexicon())
