import numpy as np
import pytest
from scipy.stats import entropy

from fastcoref.learn.examples import Examples
from fastcoref.learn.gain_ratio import Splitter
from fastcoref.learn.trees import Node, estimated_errors, fit_c45, grow, prune, to_forest

SUNNY, OVERCAST, RAIN = range(3)
# Quinlan's weather data: outlook, temperature, humidity, windy, play.
WEATHER = [
    (SUNNY, 85, 85, 0, 0), (SUNNY, 80, 90, 1, 0), (OVERCAST, 83, 78, 0, 1), (RAIN, 70, 96, 0, 1),
    (RAIN, 68, 80, 0, 1), (RAIN, 65, 70, 1, 0), (OVERCAST, 64, 65, 1, 1), (SUNNY, 72, 95, 0, 0),
    (SUNNY, 69, 70, 0, 1), (RAIN, 75, 80, 0, 1), (SUNNY, 75, 70, 1, 1), (OVERCAST, 72, 90, 1, 1),
    (OVERCAST, 81, 75, 0, 1), (RAIN, 71, 80, 1, 0),
]  # fmt: skip


def table(rows, levels):
    cells = np.array(rows, np.float32)
    return Examples(
        cells[:, :-1].copy(), cells[:, -1] > 0, np.array([0, len(cells)]), np.array(levels, np.int32)
    )


def test_textbook_gains():
    splitter = Splitter(table(WEATHER, [3, 0, 0, 2]))
    assert splitter.best_test(np.arange(14))[0] == 0
    np.testing.assert_allclose(splitter.tests[[0, 3], :2], [[0.247, 1.577], [0.048, 0.985]], atol=1e-3)


def test_textbook_tree():
    examples = table(WEATHER, [3, 0, 0, 2])
    tree = fit_c45(examples)
    # Outlook; then humidity <= 75 if sunny, and wind if it rains.
    assert tree.column.tolist() == [0, 2, -1, 3, -1, -1, -1, -1]
    assert tree.threshold[1] == 75
    np.testing.assert_array_equal(tree(examples.features) > 0, examples.labels)


def test_gain_ratio_prefers_two_branches_to_many_of_the_same_gain():
    examples = table([(row // 2, row // 8, row // 8) for row in range(16)], [8, 2])
    assert fit_c45(examples).column[0] == 1


@pytest.mark.parametrize(
    ("cases", "errors", "limit"), [(6, 0, 0.206), (9, 0, 0.143), (1, 0, 0.75), (16, 1, 0.157)]
)
def test_textbook_confidence_limits(cases, errors, limit):
    assert estimated_errors(cases, errors) / cases == pytest.approx(limit, abs=1e-3)


def test_textbook_pruning():
    """The voting data's subtree with leaves of 6, 9 and 1 cases gives way to one leaf with an error."""
    examples = table([(0, 1)] * 6 + [(1, 1)] * 9 + [(2, 0)], [3])
    tree = grow(examples, Splitter(examples), np.arange(16))
    assert [child.cases for child in tree.children] == [6, 9, 1]
    assert prune(examples, tree, np.arange(16)) == pytest.approx(2.512, abs=0.01)
    assert not tree.children


def test_a_branch_is_raised_over_a_useless_test():
    examples = table([(0, 0, 0)] * 10 + [(0, 1, 1)] * 10 + [(1, 0, 0), (1, 1, 1)], [2, 2])
    tree = Node(0, 0, 0, children=[Node(0, 0, 1, children=[Node(0, 0), Node(0, 0)]), Node(0, 0)])
    prune(examples, tree, np.arange(22))
    assert (tree.column, [child.cases for child in tree.children]) == (1, [11, 11])


def test_leaves_are_laplace_corrected_and_trees_averaged():
    split = Node(8, 6, 0, children=[Node(6, 6), Node(2, 0), Node(0, 0)])
    forest = to_forest([split, Node(2, 1)], np.array([3], np.int32))
    odds = np.exp(forest(np.array([[0], [1], [2]], np.float32)))
    np.testing.assert_allclose(odds / (1 + odds), (np.array([7 / 8, 1 / 4, 7 / 10]) + 0.5) / 2, rtol=1e-6)


@pytest.mark.parametrize("size", [12, 30, 400])
def test_threshold_gain_equals_the_plain_computation(size):
    random = np.random.default_rng(size)
    values = random.normal(size=2000).round(2).astype(np.float32)
    examples = table(np.column_stack([values, values + random.normal(size=2000) > 0]), [0])
    rows = random.integers(2000, size=size)

    def bits(labels):
        return len(labels) * entropy(np.bincount(labels), base=2)

    sides = [values[rows] <= cut for cut in np.unique(values[rows])]
    sides = [left for left in sides if min(left.sum(), (~left).sum()) >= np.clip(size / 20, 2, 25)]
    labels = examples.labels[rows]
    gain = (
        bits(labels) - min(bits(labels[left]) + bits(labels[~left]) for left in sides) - np.log2(len(sides))
    )
    splitter = Splitter(examples)
    splitter.best_test(rows)
    assert splitter.tests[0, 0] == pytest.approx(gain / size)
