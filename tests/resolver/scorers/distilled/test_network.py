import numpy as np
import pytest

from fastcoref.corpus.keys import keys_of
from fastcoref.errors import InputError
from fastcoref.io.archive import read_archive, write_archive
from fastcoref.resolver.models import MEDIUM, scorer_path
from fastcoref.resolver.scorers.distilled.design import KIND
from fastcoref.resolver.scorers.distilled.features import OF_MENTIONS, OF_PAIRS, OF_WORDS
from fastcoref.resolver.scorers.distilled.network import Inputs, Network, read_network
from fastcoref.resolver.scorers.distilled.vocabulary import UNKNOWN
from tests.tiles.oracle import PlainLayers

BUNDLED = scorer_path(MEDIUM, "en")
WORDS, MENTIONS, ANAPHORS, PAIRS = 60, 20, 8, 1100


@pytest.fixture(scope="module")
def arrays():
    return read_archive(BUNDLED, KIND)[1]


@pytest.fixture(scope="module")
def inputs(arrays):
    random = np.random.default_rng(0)

    def codes(features, count):
        return features.coded(
            **{name: random.integers(0, size, count) for name, size in features.sizes.items()}
        )

    return Inputs(
        np.array([0, 25, WORDS]),
        random.integers(0, len(arrays["vectors"]), WORDS),
        codes(OF_WORDS, WORDS),
        random.integers(0, WORDS, (MENTIONS, 3)),
        codes(OF_MENTIONS, MENTIONS),
        random.integers(0, MENTIONS, ANAPHORS),
        random.integers(0, ANAPHORS, PAIRS),
        random.integers(0, MENTIONS + 1, PAIRS),
        codes(OF_PAIRS, PAIRS),
    )


def plain_scores(arrays, inputs):
    plain = PlainLayers(arrays)

    def features(name, codes):
        return arrays[f"{name}_features"][codes].sum(axis=1) / 256

    def read(layer, rows):
        return np.vstack([plain.both_ways(layer, part) for part in np.split(rows, inputs.edges[1:-1])])

    words = np.tanh(arrays["vectors"][inputs.words] / 32 + features("word", inputs.word_codes))
    lower = read(0, words)
    upper = read(1, lower)
    heads, governors, lasts = inputs.anchors.T
    seen = np.hstack([lower[heads], upper[heads], upper[governors], words[heads], words[lasts]])
    mentions = np.tanh(plain.affine("mention", seen) + features("mention", inputs.mention_codes))
    own, query = np.hsplit(plain.affine("anaphor", mentions[inputs.anaphors])[inputs.owners], 2)
    candidates = np.vstack([plain.affine("candidate", mentions), arrays["nobody"] / 256])
    other, key = np.hsplit(candidates[inputs.candidates], 2)
    sums = own + other + query * np.tanh(key) + features("pair", inputs.pair_codes)
    for name in ("hidden", "score"):
        sums = plain.affine(name, sums.clip(0, 2) - 1)
    return sums[:, 0]


def test_the_scores_are_near_the_plain_ones(arrays, inputs):
    scores, plain = Network(arrays).scores(inputs) / 256, plain_scores(arrays, inputs)
    assert np.abs(scores - plain).mean() < 0.05 * plain.std()


def test_simd_changes_no_bit(arrays, inputs):
    np.testing.assert_array_equal(
        Network(arrays).scores(inputs), Network(arrays, portable=True).scores(inputs)
    )


def test_both_sexes_pronouns_read_alike(arrays):
    rows_of = Network(arrays).vocabulary.rows_of
    masculine = rows_of(keys_of(["He", "him", "his", "his", "himself"]))
    assert masculine.tolist() == rows_of(keys_of(["she", "her", "Her", "hers", "herself"])).tolist()
    assert UNKNOWN not in masculine
    assert rows_of(keys_of(["zorbled"])).tolist() == [UNKNOWN]


def test_the_file_is_small():
    assert BUNDLED.stat().st_size <= 8_000_000


@pytest.mark.parametrize(
    ("header", "changed", "message"),
    [({"design": 99}, {}, "its design is 99"), ({"design": 1}, {"nobody": np.int16([0])}, "wrong shape")],
)
def test_another_kind_of_file_is_refused(tmp_path, arrays, header, changed, message):
    write_archive(tmp_path / "network", KIND, header, arrays | changed)
    with pytest.raises(InputError, match=message):
        read_network(tmp_path / "network")
