"""The learners' names, in a module that the command line can import at no cost."""

from fastcoref.errors import UsageError

RANKERS = ("maxent-ranker", "maxent-ranker-iis", "pet")
CLASSIFIERS = ("maxent", "perceptron", "svm", "svm-poly", "svm-rbf", "svm-sigmoid", "c45")
LEARNERS = RANKERS + CLASSIFIERS

_DEGREES = {f"svm-poly:{degree}": degree for degree in range(1, 10)}


def parse_learner(name: str) -> tuple[str, int]:
    """The learner and the degree that a polynomial kernel would have: "svm-poly:2" asks for 2."""
    if name in _DEGREES:
        return "svm-poly", _DEGREES[name]
    if name not in LEARNERS:
        raise UsageError(f"unknown learner {name!r}: choose from network, {', '.join(LEARNERS)}")
    return name, 3
