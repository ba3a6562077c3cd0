"""The chart of docs/performance.md."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.measure import Cost

_DARK, _LIGHT = "#1f5c99", "#a6c8e8"


def draw(
    path: Path, ratios: Mapping[str, tuple[float, float]], sizes: Mapping[str, tuple[Cost, Cost]], words: int
) -> None:
    """`ratios` are CPU times and their targets; `sizes` the costs on a tenth of `words` and on all."""
    figure = Figure(figsize=(11, 3), layout="constrained")
    speed, time, memory = figure.subplots(1, 3)

    names, (measured, targets) = list(ratios), zip(*ratios.values(), strict=True)
    speed.barh(names, measured, 0.5, color=_DARK)
    speed.plot(targets, names, "|", color="#d95f02", markersize=44, markeredgewidth=2, label="target")
    for name, (ratio, target) in ratios.items():
        speed.annotate(f"{ratio:.1f}", (max(ratio, target), name), (5, -3), textcoords="offset points")
    speed.set_title("CPU time, as a multiple of wc -l")

    for axes, title, field, digits in (
        (time, "CPU seconds", "cpu", 2),
        (memory, "Peak memory, MB", "peak", 0),
    ):
        for size, (colour, share) in enumerate(((_LIGHT, 0.1), (_DARK, 1))):
            places = [place + 0.4 * size - 0.2 for place in range(len(sizes))]
            values = [getattr(costs[size], field) for costs in sizes.values()]
            bars = axes.barh(places, values, 0.38, color=colour, label=f"{words * share / 1e6:.3g}M words")
            axes.bar_label(bars, fmt=f"%.{digits}f", padding=3)
        axes.set_yticks(range(len(sizes)), list(sizes))
        axes.set_title(title)

    for axes in (speed, time, memory):
        axes.invert_yaxis()
        axes.margins(x=0.2)
        axes.spines[["top", "right"]].set_visible(False)
    speed.legend(frameon=False, loc="upper right", markerscale=0.3)
    time.legend(frameon=False, loc="upper right")
    figure.savefig(path, dpi=110)
