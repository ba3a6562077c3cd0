import numpy as np
import pytest

from fastcoref.errors import UsageError
from fastcoref.evaluation.metrics import Tally
from fastcoref.evaluation.protocols import accepting_several, baselines, score_by, tally, train_for
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.examples import Examples
from fastcoref.learn.scorers.encoding import Encoding
from fastcoref.learn.scorers.linear import Linear
from fastcoref.learn.scorers.scorer import Scorer
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.training.corpora import read_corpus
from tests.notation import conllu

STORY = """
    # newdoc
    John/PROPN/2/nsubj/Entity=(e{0}) fed/VERB/0/root dogs/NOUN/2/obj//Number=Plur
    He/PRON/2/nsubj/Entity=(e{0}) left/VERB/0/root
    It/PRON/2/expl rained/VERB/0/root
"""


@pytest.fixture
def stories(tmp_path):
    (tmp_path / "gold.conllu").write_bytes(conllu("".join(map(STORY.format, range(10)))))
    return read_corpus(tmp_path / "gold.conllu")


@pytest.mark.parametrize(
    ("learner", "expected"), [("svm", Tally(1, 4, 3)), ("maxent-ranker", Tally(2, 3, 3))]
)
def test_a_classifier_accepts_several_or_none_and_a_ranker_one(learner, expected):
    scores = np.array([[3], [2], [1], [-1], [-2], [1], [1], [-1]], np.float32)
    labels = np.array([1, 1, 0, 1, 0, 0, 0, 1], bool)
    examples = Examples(scores, labels, np.array([0, 3, 5, 8]), np.zeros(1, np.int32))
    identity = Linear(
        Encoding(examples.levels, np.zeros(1, np.float32), np.ones(1, np.float32)), np.ones(1), 0.0
    )
    assert tally(accepting_several(Scorer(learner, identity), examples)) == expected


def test_baselines_judge_anaphoric_pronouns_only(stories):
    tallies = baselines(stories, ENGLISH, open_lexicon(), None)
    assert tallies == {"most-recent": Tally(0, 10, 10), "no-mismatch": Tally(10, 10, 10)}


@pytest.mark.parametrize("protocol", ["bergsma", "moosavi", "moosavi-samples"])
def test_a_trained_model_resolves_the_stories(stories, protocol):
    model = train_for(protocol, [stories], "c45", "denis-baldridge", ENGLISH, open_lexicon())
    tallies = score_by(protocol, model, [stories], ENGLISH, open_lexicon())
    assert tallies["resolver"] == Tally(10, 10, 10)
    assert ("gender-svm" in tallies) == (protocol == "bergsma")


def test_protocols_need_a_feature_set_of_the_papers(stories):
    with pytest.raises(UsageError, match="denis-baldridge"):
        train_for("moosavi", [stories], "c45", "default", ENGLISH, open_lexicon())
