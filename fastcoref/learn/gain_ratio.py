"""How C4.5 (Quinlan's release 8) chooses the test at a node."""

import numpy as np

from fastcoref.jit import kernel, part
from fastcoref.learn.examples import Examples

MIN_CASES = 2  # in each of at least two branches


class Splitter:
    """The examples with every value replaced by its rank in its column, so that no node has to sort."""

    def __init__(self, examples: Examples) -> None:
        self.levels = examples.levels
        self.labels = examples.labels.astype(np.uint8)
        self.values = [
            np.arange(levels) if levels else np.unique(column)
            for column, levels in zip(examples.features.T, self.levels, strict=True)
        ]
        # All columns' values in one numbering: a column's run from its start to the next one's.
        self.starts = np.cumsum([0, *map(len, self.values)])
        self.codes = np.empty(examples.features.shape, np.uint32)
        for column, values in enumerate(self.values):
            self.codes[:, column] = self.starts[column] + np.searchsorted(
                values, examples.features[:, column]
            )
        self._counts = np.zeros((self.starts[-1], 2), np.int32)
        self._present = np.empty(self.starts[-1], np.int64)
        cases = np.arange(len(self.labels) + 1)
        self._n_log_n = cases * np.log2(np.maximum(cases, 1))
        # The last node's tests, a row for each column: gain, split information, the values around the cut.
        self.tests = np.zeros((len(self.levels), 4))

    def best_test(self, rows: np.ndarray) -> tuple[int, float]:
        """The column, or -1 if no test gains anything, and the threshold if it holds numbers."""
        scratch = self._counts, self._present, self._n_log_n, self.tests
        column = _choose(self.codes, self.labels, rows, self.starts, self.levels, *scratch)
        if column < 0 or self.levels[column]:
            return column, 0.0
        # The threshold is a value that occurs in the data: the greatest one not above the cut's midpoint.
        values, (_, _, below, above) = self.values[column], self.tests[column] - self.starts[column]
        midpoint = (float(values[int(below)]) + float(values[int(above)])) / 2
        return column, float(values[values.searchsorted(np.float64(midpoint), "right") - 1])


@kernel
def _choose(
    codes: np.ndarray,
    labels: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    levels: np.ndarray,
    counts: np.ndarray,
    present: np.ndarray,
    n_log_n: np.ndarray,
    tests: np.ndarray,
) -> int:
    """The column with the best gain ratio among those of at least average gain."""
    positives = 0
    for row in rows:
        label, cells = labels[row], codes[row]
        positives += label
        for column in range(len(cells)):
            counts[cells[column], label] += 1
    total_gain, usable = 0.0, 0
    for column in range(len(levels)):
        found = present[
            : _list_present(codes[:, column], rows, starts[column], starts[column + 1], counts, present)
        ]
        tests[column, 0] = -1.0
        if levels[column]:
            _test_categories(found, counts, len(rows), positives, n_log_n, tests[column])
        else:
            _test_thresholds(found, counts, len(rows), positives, n_log_n, tests[column])
        for code in found:
            counts[code, 0] = counts[code, 1] = 0
        if tests[column, 0] > -1e-9:
            total_gain += tests[column, 0]
            usable += 1
    best, best_ratio = -1, 0.0
    for column in range(len(levels)):
        gain, information = tests[column, 0], tests[column, 1]
        if gain > 1e-9 and gain >= total_gain / usable - 1e-3 and gain / information > best_ratio:
            best, best_ratio = column, gain / information
    return best


@part
def _list_present(
    codes: np.ndarray, rows: np.ndarray, start: int, end: int, counts: np.ndarray, present: np.ndarray
) -> int:
    """List in order the values of one column that the rows hold, and return how many there are."""
    found = 0
    if len(rows) ** 2 > 4 * (end - start):
        for code in range(start, end):
            present[found] = code
            found += counts[code, 0] + counts[code, 1] > 0
        return found
    # Few rows and many values: an insertion sort is cheaper than looking at every value.
    for index, row in enumerate(rows):
        while index and present[index - 1] > codes[row]:
            present[index] = present[index - 1]
            index -= 1
        present[index] = codes[row]
    for index in range(len(rows)):
        if not found or present[index] != present[found - 1]:
            present[found] = present[index]
            found += 1
    return found


@part
def _bits(cases: int, positives: int, n_log_n: np.ndarray) -> float:
    """The entropy of the labels, times the number of cases."""
    return n_log_n[cases] - n_log_n[positives] - n_log_n[cases - positives]


@part
def _test_categories(
    found: np.ndarray, counts: np.ndarray, cases: int, positives: int, n_log_n: np.ndarray, test: np.ndarray
) -> None:
    gain, information, big_branches = _bits(cases, positives, n_log_n), n_log_n[cases], 0
    for code in found:
        size = counts[code, 0] + counts[code, 1]
        gain -= _bits(size, counts[code, 1], n_log_n)
        information -= n_log_n[size]
        big_branches += size >= MIN_CASES
    if big_branches >= 2:
        test[0], test[1] = gain / cases, information / cases


@part
def _test_thresholds(
    found: np.ndarray, counts: np.ndarray, cases: int, positives: int, n_log_n: np.ndarray, test: np.ndarray
) -> None:
    smallest = min(max(cases / 20, MIN_CASES), 25)
    left = left_positives = tries = 0
    least = np.inf
    for index in range(len(found) - 1):
        left += counts[found[index], 0] + counts[found[index], 1]
        left_positives += counts[found[index], 1]
        if min(left, cases - left) < smallest:
            continue
        tries += 1
        bits = _bits(left, left_positives, n_log_n) + _bits(cases - left, positives - left_positives, n_log_n)
        if bits < least - 1e-9:
            least = bits
            test[1], test[2], test[3] = _bits(cases, left, n_log_n) / cases, found[index], found[index + 1]
    if tries:
        # Naming one threshold of many costs bits, without which numbers would always beat categories.
        test[0] = (_bits(cases, positives, n_log_n) - least - np.log2(tries)) / cases
