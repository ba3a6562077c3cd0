"""What every learner returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.learn.groups import softmax
from fastcoref.learn.names import RANKERS, parse_learner
from fastcoref.learn.scorers.forest import Forest
from fastcoref.learn.scorers.linear import Linear
from fastcoref.learn.scorers.support_vectors import SupportVectors

Function = Linear | SupportVectors | Forest

_FUNCTIONS: dict[str, type[Function]] = {
    "svm-poly": SupportVectors,
    "svm-rbf": SupportVectors,
    "svm-sigmoid": SupportVectors,
    "c45": Forest,
    "pet": Forest,
}


@dataclass(frozen=True, slots=True)
class Scorer:
    learner: str
    function: Function
    platt: tuple[float, float] = (1.0, 0.0)  # the slope and intercept that turn a score into log-odds

    @classmethod
    def from_arrays(cls, learner: str, arrays: Mapping[str, np.ndarray]) -> Self:
        """Raises ValueError unless scoring with these arrays is safe."""
        function = _FUNCTIONS.get(parse_learner(learner)[0], Linear).from_arrays(arrays)
        slope, intercept = checked(arrays, "platt", np.float64, 2).tolist()
        return cls(learner, function, (slope, intercept))

    def arrays(self) -> dict[str, np.ndarray]:
        return self.function.arrays() | {"platt": np.array(self.platt)}

    @property
    def ranks(self) -> bool:
        """Whether it picks the best row of a group. If not, it accepts each row that scores above 0."""
        return self.learner in RANKERS

    @property
    def levels(self) -> NDArray[np.int32]:
        """Those of the examples that it was trained on."""
        return (self.function if isinstance(self.function, Forest) else self.function.encoding).levels

    def score(self, features: np.ndarray) -> NDArray[np.float32]:
        """Columns past those that it was trained on are ignored, so that a feature set can grow."""
        columns = len(self.levels)
        if features.shape[1] < columns:
            raise ValueError(f"the model takes {columns} features, not {features.shape[1]}")
        return self.function(np.ascontiguousarray(features[:, :columns], np.float32))

    def probabilities(self, scores: NDArray[np.float32], starts: NDArray[np.integer]) -> NDArray[np.float32]:
        """That each row is right: equation 2 for the MaxEnt ranker, and row by row for the others."""
        if self.ranks and isinstance(self.function, Linear):
            return softmax(scores, starts)[0]
        return logistic(self.platt[0] * scores + self.platt[1])


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2
