import numpy as np
import pytest

pytest.importorskip("onnx")

from fastcoref.resolver.scorers.encoder.graph import Graph, quantize
from fastcoref.resolver.scorers.encoder.loading import open_session


def multiply(rows, weights, **options):
    graph = Graph()
    result = graph.product("rows", weights.astype(np.float32), **options)
    session = open_session(graph.serialize(["rows"], np.float32, [result]))
    return session.run(None, {"rows": rows.astype(np.float32)})[0]


def errors(rows, weights, **options):
    exact = rows @ weights
    return np.linalg.norm(multiply(rows, weights, **options) - exact, axis=1) / np.linalg.norm(exact, axis=1)


def test_neighbouring_weights_cannot_saturate_16_bits():
    whole, _ = quantize(np.random.default_rng(0).uniform(-1, 1, (64, 500)))
    assert 255 * np.abs(whole.astype(int)).reshape(32, 2, 500).sum(axis=1).max() < 2**15


def test_the_largest_values_multiply_right():
    assert errors(np.ones((4, 64)), np.ones((64, 16))).max() < 0.01


def test_a_huge_row_does_not_blur_the_others():
    random = np.random.default_rng(0)
    rows = random.normal(size=(8, 256)) * np.logspace(-3, 3, 8)[:, None]
    assert errors(rows, random.normal(size=(256, 64))).max() < 0.02


def test_smoothing_tames_a_huge_channel():
    random = np.random.default_rng(0)
    sizes = np.ones(256, np.float32)
    sizes[7] = 50
    rows, weights = random.normal(size=(8, 256)) * sizes, random.normal(size=(256, 64)) / sizes[:, None]
    assert errors(rows, weights, smoothing=sizes).max() < 0.02 < errors(rows, weights).mean()


def test_rows_after_gelu_keep_their_negative_values():
    random = np.random.default_rng(0)
    rows = random.uniform(-0.17, [[-0.1], [0.5], [9]], (3, 256))
    assert errors(rows, random.normal(size=(256, 64)), after_gelu=True).max() < 0.03
