import numpy as np
import pytest

from fastcoref.evaluation.calibration import NO_LINKS, Links


def links(pairs, due):
    confidence, right = zip(*pairs, strict=True)
    return Links(np.array(confidence, np.float32), np.array(right, bool), due)


def test_the_error_is_the_gap_in_each_bin_weighted_by_its_links():
    sure = links([(1.0, True)] * 3 + [(1.0, False)], 4)
    unsure = links([(0.25, True)] + [(0.25, False)] * 3, 4)
    assert unsure.calibration_error() == 0
    assert (sure + unsure).calibration_error() == pytest.approx(0.125)
    assert [(bin.low, bin.links, bin.accuracy) for bin in (sure + unsure).bins()] == [
        (0.2, 4, 0.25),
        (0.9, 4, 0.75),
    ]


def test_recall_at_a_precision_takes_the_lowest_threshold_that_holds_it():
    found = links([(0.9, True), (0.8, False), (0.7, True), (0.5, True), (0.4, False), (0.3, False)], 10)
    assert found.recall_at(75) == (30, 0.5)


def test_a_threshold_cannot_part_equal_confidences():
    assert links([(0.5, True), (0.5, False)], 2).recall_at(95) == (0, None)


def test_no_links():
    assert (NO_LINKS.bins(), NO_LINKS.calibration_error(), NO_LINKS.recall_at(95)) == ([], 0, (0, None))
