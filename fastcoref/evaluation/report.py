"""What an evaluation finds, as data and as text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from fastcoref.evaluation.calibration import Links
from fastcoref.evaluation.errors import KINDS, Mistake
from fastcoref.evaluation.metrics import Tally

_MEASURES = ("link", "noun", "span", "ahead", "gap")
_PRECISION = 95
_HEADER = f"{'':20}{'precision':>10}{'recall':>8}{'F1':>7}{'n':>8}"


@dataclass(slots=True)
class Report:
    """`scores` maps `link`, `link:she` and so on to objects with `p`, `r` and `f1`, in percent."""

    scores: dict[str, Tally] = field(default_factory=dict)
    calibration: Links | None = None
    mistakes: list[Mistake] | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `evaluate --json` prints."""
        data: dict[str, Any] = {
            name: {"p": tally.p, "r": tally.r, "f1": tally.f1, "n": tally.due} for name, tally in self._rows()
        }
        if self.calibration is not None:
            recall, threshold = self.calibration.recall_at(_PRECISION)
            data["calibration"] = {
                "error": self.calibration.calibration_error(),
                "bins": [asdict(bin) for bin in self.calibration.bins()],
                "high_precision": {"p": _PRECISION, "r": recall, "threshold": threshold},
            }
        if self.mistakes is not None:
            data["errors"] = {
                "by_kind": _by_kind(self.mistakes),
                "by_genre": _by_genre(self.mistakes),
                "list": [asdict(mistake) for mistake in self.mistakes],
            }
        return data

    def __str__(self) -> str:
        parts = [_mistake_list(self.mistakes), _mistake_table(self.mistakes)] if self.mistakes else []
        if self.calibration is not None:
            parts.append(_calibration_table(self.calibration))
        return "\n\n".join("\n".join(lines) for lines in (*parts, self._score_table()))

    def _rows(self) -> list[tuple[str, Tally]]:
        def place(name: str) -> tuple[int, str]:
            measure, _, group = name.partition(":")
            return _MEASURES.index(measure) if measure in _MEASURES else len(_MEASURES), group

        return [(name, self.scores[name]) for name in sorted(self.scores, key=place)]

    def _score_table(self) -> Iterator[str]:
        yield _HEADER
        yield from (_score_row(name, tally) for name, tally in self._rows())


def comparison(reports: Iterable[tuple[str, Report]]) -> Iterator[str]:
    """A row for each learner, with its main measure, as soon as its report is there."""
    for number, (learner, report) in enumerate(reports):
        measure = next(name for name in ("resolver", "link", "gap") if name in report.scores)
        if number == 0:
            yield measure + _HEADER[len(measure) :]
        yield _score_row(learner, report.scores[measure])


def _score_row(name: str, tally: Tally) -> str:
    return f"{name:20}{tally.p:10.1f}{tally.r:8.1f}{tally.f1:7.1f}{tally.due:8}"


def _by_kind(mistakes: list[Mistake]) -> dict[str, int]:
    counts = Counter(mistake.kind for mistake in mistakes)
    return {kind: counts[kind] for kind in KINDS}


def _by_genre(mistakes: list[Mistake]) -> dict[str, dict[str, int]]:
    genres = sorted({mistake.genre for mistake in mistakes})
    return {genre: _by_kind([mistake for mistake in mistakes if mistake.genre == genre]) for genre in genres}


def _mistake_list(mistakes: list[Mistake]) -> Iterator[str]:
    for mistake in mistakes:
        yield f"{mistake.document}, sentence {mistake.sentence}: {mistake.kind}"
        yield f"    {mistake.context}"
        confidence = "" if mistake.confidence is None else f" ({mistake.confidence:.2f})"
        yield f"    chosen: {mistake.chosen or '-'}{confidence}    expected: {mistake.expected or '-'}"


def _mistake_table(mistakes: list[Mistake]) -> Iterator[str]:
    rows = [*_by_genre(mistakes).items(), ("all", _by_kind(mistakes))]
    width = max(len(genre) for genre, _ in rows)
    yield "  ".join([" " * width, *KINDS])
    for genre, counts in rows:
        yield "  ".join([genre.ljust(width), *(f"{count:{len(kind)}}" for kind, count in counts.items())])


def _calibration_table(links: Links) -> Iterator[str]:
    yield f"{'confidence':12}{'links':>7}{'mean':>7}{'right':>7}"
    for bin in links.bins():
        yield f"{bin.low:.1f} to {bin.high:.1f}  {bin.links:7}{bin.confidence:7.2f}{bin.accuracy:7.2f}"
    yield f"expected calibration error: {links.calibration_error():.3f}"
    recall, threshold = links.recall_at(_PRECISION)
    found = "no threshold reaches it" if threshold is None else f"{recall:.1f}, at confidence {threshold:.3f}"
    yield f"recall at {_PRECISION}% precision: {found}"
