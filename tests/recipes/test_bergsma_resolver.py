import numpy as np

from fastcoref.gender.beta import beta_features
from recipes.papers.bergsma_resolver import unsmoothed


def test_unsmoothed_gives_back_the_maximum_likelihood_estimate():
    counts = [[224, 126, 0, 14], [4650, 0, 54, 40], [1, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 0]]
    estimates, _ = unsmoothed(*beta_features(counts)[:, 0, 0].T)
    np.testing.assert_allclose(estimates, [224 / 364, 4650 / 4744, 1, 0, 0], atol=1e-4)
