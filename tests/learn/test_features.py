import numpy as np
import pytest

from fastcoref.jit import kernel, part
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.features.declaration import Feature, FeatureGroup, FeatureSet
from fastcoref.learn.features.values import YES_NO, crossed, flags, named, up_to

GROUP = FeatureGroup("word", {"is_odd": Feature("odd"), "n_size": Feature("size")})


@part
def describe(number, row):
    row.is_odd = number % 2
    row.n_size = number


@kernel
def describe_all(rows):
    for number in range(len(rows)):
        describe(number, rows[number])


def test_a_stored_coding_finds_its_features_by_name():
    stored = Coding(FeatureSet(GROUP), ("n_size",), np.full(1, 200, np.int32)).arrays()
    coding = Coding.from_arrays(FeatureSet(GROUP), stored)
    rows = coding.computed.new_rows("word", 4)
    describe_all(rows)
    assert rows["values"][3].tolist() == [1, 3]
    assert coding.columns == [1]


def test_a_name_is_declared_once():
    with pytest.raises(ValueError, match="'is_odd' is declared twice"):
        FeatureSet(GROUP, FeatureGroup("other", {"is_odd": Feature("again")}))


def test_combined_values_are_named():
    assert crossed(named("a", "b"), up_to(2)).name(5, {}) == "b, 2 or more"
    assert flags("x", "y", "z").name(5, {}) == "x and z"
    assert YES_NO.after("unknown").names == {0: "unknown", 1: "no", 2: "yes"}
