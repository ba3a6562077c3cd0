"""Whether a link's confidence means what it says."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.evaluation.metrics import judge
from fastcoref.languages.language import Language
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.gold_corpus import GoldCorpus

BINS = 10


@dataclass(frozen=True, slots=True)
class Bin:
    low: float
    high: float
    links: int
    confidence: float  # their mean
    accuracy: float


@dataclass(frozen=True, slots=True)
class Links:
    """The confidence of each link that was made and whether it was right, and how many links were due."""

    confidence: NDArray[np.float32]
    right: NDArray[np.bool_]
    due: int

    def __add__(self, other: "Links") -> "Links":
        confidence = np.concatenate((self.confidence, other.confidence))
        return Links(confidence, np.concatenate((self.right, other.right)), self.due + other.due)

    def bins(self) -> list[Bin]:
        """The reliability diagram: tenths of confidence, without the empty ones."""
        tenth = np.minimum((self.confidence * BINS).astype(int), BINS - 1)
        return [self._bin(number, tenth == number) for number in np.unique(tenth).tolist()]

    def calibration_error(self) -> float:
        """The expected calibration error: the gap between confidence and accuracy, averaged over links."""
        gaps = (bin.links * abs(bin.confidence - bin.accuracy) for bin in self.bins())
        return sum(gaps) / max(len(self.right), 1)

    def recall_at(self, precision: float) -> tuple[float, float | None]:
        """The best recall that a threshold gives at this precision, both in percent, and that threshold."""
        order = np.argsort(-self.confidence, kind="stable")
        confidence, right = self.confidence[order], np.cumsum(self.right[order])
        # A threshold cannot part links of equal confidence.
        can_cut = np.diff(confidence, append=-1) < 0
        cuts = np.flatnonzero(can_cut & (100 * right >= precision * np.arange(1, len(right) + 1)))
        if not len(cuts):
            return 0.0, None
        return 100 * int(right[cuts[-1]]) / max(self.due, 1), float(confidence[cuts[-1]])

    def _bin(self, number: int, chosen: NDArray[np.bool_]) -> Bin:
        confidence, accuracy = float(self.confidence[chosen].mean()), float(self.right[chosen].mean())
        return Bin(number / BINS, (number + 1) / BINS, int(chosen.sum()), confidence, accuracy)


NO_LINKS = Links(np.zeros(0, np.float32), np.zeros(0, np.bool_), 0)


def links_of(corpus: GoldCorpus, resolution: Resolution, language: Language) -> Links:
    """The backward links of the pronouns whose labels are known, judged by the `link` measure."""
    judgement = judge(corpus, resolution, language)
    link, known = judgement.measures["link"], corpus.judged[judgement.rows]
    confidence = confidences(resolution)[judgement.rows]
    made = known & (link.said >= 0) & ~np.isnan(confidence)
    return Links(confidence[made], link.right[made], int((known & (link.due >= 0)).sum()))


def confidences(resolution: Resolution) -> NDArray[np.float32]:
    """For each row, the confidence of the pronoun's link, or NaN where there is none."""
    mentions = resolution.mentions
    linked = mentions[(mentions["kind"] == PRONOUN) & (mentions["antecedent"] >= 0)]
    by_row = np.full(len(resolution.batch), np.nan, np.float32)
    by_row[linked["head"]] = linked["confidence"]
    return by_row
