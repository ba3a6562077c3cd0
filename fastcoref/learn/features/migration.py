"""Opens a stored model that names features which are no longer computed.

Each such feature is taken to have its usual value. Its weight at that value moves into a feature that is
scored wherever it was, and its own slots go.
"""

from collections.abc import Mapping

import numpy as np

from fastcoref.io.archive import checked
from fastcoref.learn.features.declaration import FeatureSet

Retired = Mapping[str, tuple[str, int]]  # by feature: its group, and its usual value

_BY_SLOT = ("first_pass", "inputs")  # the arrays whose second axis opens with the slots

# A tree or a kernel cannot lose an input, so it is given the usual value: by column, in rising order.
FixedInputs = dict[int, int]


def without_retired_features(
    arrays: Mapping[str, np.ndarray], features: FeatureSet, retired: Retired
) -> tuple[Mapping[str, np.ndarray], FixedInputs]:
    names = checked(arrays, "feature_names", np.uint8, None).tobytes().decode().split()
    levels = checked(arrays, "feature_levels", np.int32, len(names))
    fixed = {
        at: min(retired[name][1], int(levels[at]) - 1) for at, name in enumerate(names) if name in retired
    }
    if not fixed:
        return arrays, fixed
    starts = levels.cumsum() - levels + 1
    slots = [np.arange(start, start + count) for start, count in zip(starts, levels, strict=True)]
    migrated = {
        "feature_names": np.frombuffer(" ".join(np.delete(names, list(fixed))).encode(), np.uint8),
        "feature_levels": np.delete(levels, list(fixed)),
    }
    for array in arrays.keys() & _BY_SLOT:
        weights = arrays[array].copy()
        if weights.ndim < 2 or weights.shape[1] <= levels.sum():
            raise ValueError(f"its array {array!r} is too short for its features")
        for column, usual in fixed.items():
            group = features.groups[retired[names[column]][0]].features
            # An amount has a slot whatever its value.
            heirs = [at for at, name in enumerate(names) if name in group and name.startswith("n_")]
            for heir in heirs[:1]:
                weights[:, slots[heir]] += weights[:, slots[column][[usual]]]
        migrated[array] = np.delete(weights, np.concatenate([slots[column] for column in fixed]), axis=1)
    return {**arrays, **migrated}, fixed
