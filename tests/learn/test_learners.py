import sys

import numpy as np
import pytest
import scipy.sparse

from fastcoref.errors import FastcorefError, UsageError
from fastcoref.io.archive import read_archive, write_archive
from fastcoref.learn import perceptron
from fastcoref.learn.examples import Examples
from fastcoref.learn.groups import best_rows
from fastcoref.learn.iterative_scaling import scale_iteratively
from fastcoref.learn.learners import fit
from fastcoref.learn.maxent_ranker import Objective, fit_weights
from fastcoref.learn.names import LEARNERS
from fastcoref.learn.scorers.scorer import Scorer
from fastcoref.learn.vectors import vectorise


def choices(groups, seed):
    """Groups of four, in which the right row has the best sum of a number and a category's bonus."""
    random = np.random.default_rng(seed)
    rows = 4 * groups
    number, category = random.normal(size=rows), random.integers(3, size=rows)
    features = np.column_stack([number, category, random.random(rows), np.zeros(rows)]).astype(np.float32)
    starts = np.arange(groups + 1) * 4
    labels = np.zeros(rows, bool)
    labels[best_rows(number + 2 * (category == 1), starts)] = True
    return Examples(features, labels, starts, np.array([0, 3, 0, 0], np.int32))


TRAIN, TEST = choices(200, 0), choices(200, 1)


@pytest.fixture(params=LEARNERS)
def scorer(request):
    if request.param.startswith("svm-"):
        pytest.importorskip("libsvm")
    return fit(request.param, TRAIN)


def test_learns_to_choose(scorer):
    scores = scorer.score(TEST.features)
    assert TEST.labels[best_rows(scores, TEST.starts)].mean() > 0.7
    if not scorer.ranks:
        assert ((scores > 0) == TEST.labels).mean() > 0.78
    assert scorer.probabilities(scores, TEST.starts).mean() == pytest.approx(0.25, abs=0.04)


def test_fits_repeat_and_survive_a_file(scorer, tmp_path):
    write_archive(tmp_path / "m", "model", {}, fit(scorer.learner, TRAIN).arrays())
    loaded = Scorer.from_arrays(scorer.learner, read_archive(tmp_path / "m", "model")[1])
    np.testing.assert_array_equal(loaded.score(TEST.features), scorer.score(TEST.features))


def test_odd_rows(scorer):
    assert scorer.score(TEST.features[:0]).shape == (0,)
    assert np.isfinite(scorer.score(np.array([[0, 99, 0, 0], [0, -1, 0, 0]]))).all()
    with pytest.raises(ValueError, match="takes 4 features"):
        scorer.score(TEST.features[:, :3])


def test_a_missing_or_short_array_is_refused(scorer):
    arrays = scorer.arrays()
    for name, array in arrays.items():
        with pytest.raises(ValueError, match="missing"):
            Scorer.from_arrays(scorer.learner, {key: arrays[key] for key in arrays if key != name})
        with pytest.raises(ValueError, match=r"wrong|does not exist"):
            Scorer.from_arrays(scorer.learner, arrays | {name: array.ravel()[:0]})


@pytest.mark.parametrize(
    ("name", "value"), [("first_child", 0), ("first_child", 2**31 - 1), ("column", 4), ("roots", -1)]
)
def test_a_tree_that_leads_out_of_bounds_is_refused(name, value):
    arrays = fit("c45", TRAIN).arrays()
    arrays[name][0] = value
    with pytest.raises(ValueError, match="tree"):
        Scorer.from_arrays("c45", arrays)


def test_linear_kernel_equals_the_plain_product():
    linear = fit("maxent", TRAIN).function
    expected = linear.encoding.dense(TEST.features) @ linear.weights
    np.testing.assert_allclose(linear(TEST.features), expected + linear.bias, atol=1e-5)


@pytest.mark.parametrize("name", ["svm-poly", "svm-poly:2", "svm-rbf", "svm-sigmoid"])
def test_kernel_scores_equal_libsvm(name):
    svmutil = pytest.importorskip("libsvm.svmutil")
    ours = fit(name, TRAIN).function
    assert ours.degree == (2 if ":" in name else 3)
    options = f"-q -t {ours.kernel} -d {ours.degree} -g {ours.gamma} -r {ours.offset}"
    model = svmutil.svm_train(np.where(TRAIN.labels, 1, -1), vectorise(TRAIN)[1], options)
    rows = scipy.sparse.csr_matrix(ours.encoding.dense(TEST.features))
    np.testing.assert_allclose(
        ours(TEST.features), np.ravel(svmutil.svm_predict([], rows, model, "-q")[2]), atol=1e-4
    )


def test_perceptron_averages_the_weights_after_every_step(monkeypatch):
    monkeypatch.setattr(perceptron, "EPOCHS", 1)
    vectors = np.column_stack([vectorise(TRAIN)[1].toarray(), np.ones(len(TRAIN.labels))])
    weights, history = np.zeros(vectors.shape[1]), []
    for row in np.random.default_rng(0).permutation(len(vectors)):
        signed = vectors[row] * (1 if TRAIN.labels[row] else -1)
        weights = weights + signed * (signed @ weights <= 0)
        history.append(weights)
    fitted = perceptron.fit_perceptron(TRAIN)
    np.testing.assert_allclose([*fitted.weights, fitted.bias], np.mean(history, axis=0), atol=1e-9)


def test_iterative_scaling_descends_to_the_optimum_of_lbfgs():
    problem = vectorise(TRAIN)[1], TRAIN.labels | (TRAIN.features[:, 0] > 1), TRAIN.starts, 1.0
    optimum = fit_weights(*problem, tolerance=1e-12)
    steps = [scale_iteratively(*problem, iterations) for iterations in (0, 1, 10, 100, 2000)]
    losses = [Objective(*problem)(weights)[0] for weights in steps]
    assert losses == sorted(losses, reverse=True)
    np.testing.assert_allclose(steps[-1], optimum, atol=0.02)


def test_missing_libsvm_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "libsvm", None)
    with pytest.raises(FastcorefError, match="pip install libsvm-official"):
        fit("svm-rbf", TRAIN)


def test_unknown_learner_and_one_class():
    with pytest.raises(UsageError, match=r"unknown learner 'id3'.*c45"):
        fit("id3", TRAIN)
    with pytest.raises(FastcorefError, match="both right and wrong"):
        fit("svm", Examples(TRAIN.features, TRAIN.labels & False, TRAIN.starts, TRAIN.levels))


def test_a_category_past_the_stated_levels_widens_them():
    examples = Examples(TRAIN.features, TRAIN.labels, TRAIN.starts, np.array([0, 2, 0, 0], np.int32))
    assert fit("c45", examples).levels.tolist() == [0, 3, 0, 0]


def test_columns_added_since_training_are_ignored():
    scorer, wider = fit("svm", TRAIN), np.column_stack([TEST.features, TEST.labels])
    np.testing.assert_array_equal(scorer.score(wider), scorer.score(TEST.features))
