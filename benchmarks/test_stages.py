"""Each stage of the two commands by itself, on batches that are already in memory."""

import numpy as np
import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.conllu.reader import read_conllu
from fastcoref.corpus.tags import pos
from fastcoref.counting.counter import Counter
from fastcoref.gender.beta import beta_features
from fastcoref.languages import ENGLISH
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.papers.model import FEATURE_SETS
from fastcoref.papers.pairs import own_pronouns
from fastcoref.resolver.engine import link_names
from fastcoref.resolver.loading import load_engine
from fastcoref.writers.conllu import write_conllu


@pytest.fixture(scope="module")
def batches(files):
    return list(read_conllu(files["english"].path))


@pytest.fixture(scope="module")
def analyses(batches):
    return [analyse(batch, ENGLISH) for batch in batches]


def test_reading(timed, files):
    english = files["english"]
    assert (
        timed(lambda: sum(len(batch) - batch.first_own_row for batch in read_conllu(english.path)))
        == english.words
    )


@pytest.mark.parametrize("contexts", [False, True], ids=["patterns", "contexts"])
def test_counting(timed, batches, contexts):
    def count():
        counter = Counter(ENGLISH, contexts=contexts)
        return sum(len(counter.add(batch)) for batch in batches)

    assert timed(count)


def test_beta_features_of_every_noun(timed, batches):
    table = open_lexicon().table("gender")
    nouns = [batch.key[np.isin(batch.pos, (pos.NOUN, pos.PROPN))] for batch in batches]
    assert timed(lambda: sum(beta_features(table.lookup(keys)).size for keys in nouns))


def test_finding_mentions(timed, batches):
    assert timed(lambda: sum(len(analyse(batch, ENGLISH).mentions) for batch in batches))


def bergsma_matrices(engine, analyses):
    for analysis in analyses:
        pairs = engine.model.linker.pairs(analysis, own_pronouns(analysis))
        yield FEATURE_SETS["bergsma"](analysis, engine.lexicon, None).describe(pairs)


def test_feature_matrices(timed, analyses):
    engine = load_engine("bergsma")
    assert timed(lambda: sum(map(len, bergsma_matrices(engine, analyses))))


def test_scoring_feature_matrices(timed, analyses):
    engine = load_engine("bergsma")
    matrices = list(bergsma_matrices(engine, analyses))
    assert timed(lambda: sum(len(engine.model.linker.scorer.score(matrix)) for matrix in matrices))


@pytest.mark.parametrize("model", ["default", "linear"])
def test_features_and_scoring_in_one_search(timed, batches, model):
    engine = load_engine(model)
    named = [(evidence, link_names(evidence)[1]) for evidence in map(engine.evidence, batches)]
    assert timed(lambda: sum(len(engine.propose_pronouns(*each)[0].rows) for each in named))


def test_linking_names(timed, batches):
    evidence = list(map(load_engine().evidence, batches))
    assert timed(lambda: sum(len(link_names(each)[0][0].rows) for each in evidence))


def test_writing(timed, batches):
    resolutions = list(map(load_engine("linear").resolve, batches))
    assert timed(lambda: sum(len(write_conllu(resolution)) for resolution in resolutions))
