"""C4.5, and the probability estimation trees that Provost and Domingos make of it."""

import math
from dataclasses import dataclass, field

import numpy as np

from fastcoref.jit import kernel
from fastcoref.learn.examples import Examples
from fastcoref.learn.gain_ratio import MIN_CASES, Splitter
from fastcoref.learn.scorers.forest import Forest

CONFIDENCE = 0.25
BAGS = 25

_DEVIATE = 0.6925  # C4.5's table of the normal distribution, interpolated at CONFIDENCE
_MAX_DEPTH = 200  # far below Python's limit on recursion
_TOLERANCE = 0.1  # of estimated errors, in favour of the smaller tree


@dataclass(slots=True)
class Node:
    cases: int
    positives: int
    column: int = -1
    threshold: float = 0.0
    children: list["Node"] = field(default_factory=list)

    @property
    def errors(self) -> int:
        """As a leaf."""
        return min(self.positives, self.cases - self.positives)


def fit_c45(examples: Examples) -> Forest:
    rows = np.arange(len(examples.labels))
    tree = grow(examples, Splitter(examples), rows)
    _collapse(tree)
    prune(examples, tree, rows)
    return to_forest([tree], examples.levels)


def fit_pet(examples: Examples) -> Forest:
    """Bagged trees, neither collapsed nor pruned: a branch that fixes no error still sharpens a ranking."""
    splitter, random, size = Splitter(examples), np.random.default_rng(0), len(examples.labels)
    samples = (np.sort(random.integers(size, size=size)) for _ in range(BAGS))
    return to_forest([grow(examples, splitter, rows) for rows in samples], examples.levels)


def grow(examples: Examples, splitter: Splitter, rows: np.ndarray) -> Node:
    root = _leaf(examples, rows)
    pending = [(root, rows, 0)]
    while pending:
        node, rows, depth = pending.pop()
        if node.cases < 2 * MIN_CASES or depth == _MAX_DEPTH:
            continue
        node.column, node.threshold = splitter.best_test(rows)
        if node.column < 0:
            continue
        rows, counts = _partition(examples, node, rows)
        for end, cases, positives in counts:
            node.children.append(Node(cases, positives))
            if 0 < positives < cases:
                pending.append((node.children[-1], rows[end - cases : end], depth + 1))
    return root


def estimated_errors(cases: int, errors: int) -> float:
    """The upper confidence limit of a leaf's errors: exact for none, else by the normal approximation."""
    if not errors:
        return cases * (1 - CONFIDENCE ** (1 / cases)) if cases else 0.0
    square, seen = _DEVIATE**2, errors + 0.5
    return (
        cases
        * (seen + square / 2 + _DEVIATE * math.sqrt(seen * (1 - seen / cases) + square / 4))
        / (cases + square)
    )


def prune(examples: Examples, node: Node, rows: np.ndarray) -> float:
    """Replace subtrees by a leaf or by their largest branch, bottom up. Returns the estimated errors."""
    node.cases, node.positives = len(rows), int(np.count_nonzero(examples.labels[rows]))
    as_leaf = estimated_errors(node.cases, node.errors)
    if not node.children:
        return as_leaf
    parts = zip(node.children, _branches(examples, node, rows), strict=True)
    as_tree = sum(prune(examples, child, part) for child, part in parts)
    largest = max(node.children, key=lambda child: child.cases)
    as_branch = _estimate(examples, largest, rows)
    if as_leaf <= min(as_tree, as_branch) + _TOLERANCE:
        node.column, node.children = -1, []
        return as_leaf
    if as_branch <= as_tree + _TOLERANCE:
        node.column, node.threshold, node.children = largest.column, largest.threshold, largest.children
        return prune(examples, node, rows)
    return as_tree


def to_forest(trees: list[Node], levels: np.ndarray) -> Forest:
    """Lay the nodes out breadth first. Probabilities are Laplace's; an empty branch has its parent's."""
    nodes, inherited = list(trees), [0.5] * len(trees)
    first_child, probability = [], []
    for index, node in enumerate(nodes):
        probability.append((node.positives + 1) / (node.cases + 2) if node.cases else inherited[index])
        first_child.append(len(nodes))
        nodes.extend(node.children)
        inherited.extend(probability[-1:] * len(node.children))
    return Forest(
        levels,
        np.arange(len(trees), dtype=np.int32),
        np.array([node.column for node in nodes], np.int32),
        np.array([node.threshold for node in nodes], np.float32),
        np.array(first_child, np.int32),
        np.array(probability, np.float32),
    )


def _leaf(examples: Examples, rows: np.ndarray) -> Node:
    return Node(len(rows), int(np.count_nonzero(examples.labels[rows])))


def _branches(examples: Examples, node: Node, rows: np.ndarray) -> list[np.ndarray]:
    rows, counts = _partition(examples, node, rows)
    return [rows[end - cases : end] for end, cases, _ in counts]


def _partition(examples: Examples, node: Node, rows: np.ndarray) -> tuple[np.ndarray, list[list[int]]]:
    """The rows in the order of their branches, and each branch's end, cases and positives."""
    categories = examples.levels[node.column]
    ordered, counts = np.empty_like(rows), np.zeros((categories or 2, 3), np.int64)
    _sort(
        examples.features, examples.labels, rows, node.column, categories > 0, node.threshold, ordered, counts
    )
    return ordered, counts.tolist()


@kernel
def _sort(
    features: np.ndarray,
    labels: np.ndarray,
    rows: np.ndarray,
    column: int,
    categorical: bool,
    threshold: float,
    ordered: np.ndarray,
    counts: np.ndarray,
) -> None:
    for row in rows:
        branch = int(features[row, column]) if categorical else int(features[row, column] > threshold)
        counts[branch, 1] += 1
        counts[branch, 2] += labels[row]
    for branch in range(1, len(counts)):
        counts[branch, 0] = counts[branch - 1, 0] + counts[branch - 1, 1]
    for row in rows:
        branch = int(features[row, column]) if categorical else int(features[row, column] > threshold)
        ordered[counts[branch, 0]] = row
        counts[branch, 0] += 1


def _collapse(node: Node) -> int:
    """Drop the subtrees that make no fewer errors than a leaf on the training data. Returns the errors."""
    if node.children and (errors := sum(map(_collapse, node.children))) < node.errors:
        return errors
    node.column, node.children = -1, []
    return node.errors


def _estimate(examples: Examples, node: Node, rows: np.ndarray) -> float:
    """The estimated errors of a subtree if these rows were sent down it."""
    if not node.children or not len(rows):
        return estimated_errors(len(rows), _leaf(examples, rows).errors)
    parts = zip(node.children, _branches(examples, node, rows), strict=True)
    return sum(_estimate(examples, child, part) for child, part in parts)
