import numpy as np
import scipy.stats

from fastcoref.gender.beta import beta_features
from tests.lexicon.making import random_counts


def test_the_moments_are_scipys():
    counts = random_counts(200)[1]
    matches = counts.reshape(200, 10, 4).astype(float)
    beta = scipy.stats.beta(matches + 1, matches.sum(axis=2, keepdims=True) - matches + 1)
    np.testing.assert_allclose(beta_features(counts), np.stack([beta.mean(), beta.std()], axis=-1), rtol=1e-5)


def test_the_largest_counts_do_not_overflow():
    np.testing.assert_allclose(beta_features(np.full((1, 4), 2**64 - 1, np.uint64))[0, 0, :, 0], 0.25)
