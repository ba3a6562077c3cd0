"""Draws nouns with the intervals of their shares or differences."""

import os
from collections.abc import Sequence
from importlib.util import find_spec

import numpy as np

from fastcoref.errors import FastcorefError, UsageError
from fastcoref.io.outputs import open_plain_output

FORMATS = ("png", "svg", "pdf")
MOST_ROWS = 200
WIDTH, ROW_HEIGHT, MARGIN = 7, 0.25, 1  # inches


def plot_format(name: str) -> str:
    """Raises unless a plot of this name can be drawn."""
    format = os.path.splitext(name)[1].lower().removeprefix(".")
    if format not in FORMATS:
        raise UsageError(f"{name}: the name of a plot must end in one of .{', .'.join(FORMATS)}")
    if find_spec("matplotlib") is None:
        raise FastcorefError("a plot needs Matplotlib: pip install 'fastcoref-engine[plot]'")
    return format


def plot_intervals(name: str, rows: Sequence[tuple[str, float, float, float]], measure: str) -> None:
    """A row is a label, an estimate, and the ends of its interval."""
    from matplotlib.figure import Figure

    if len(rows) > MOST_ROWS:
        raise UsageError(f"a plot has room for {MOST_ROWS} nouns, not {len(rows):,}: lower --limit")
    middle, low, high = np.reshape([row[1:] for row in rows], (-1, 3)).T
    figure = Figure((WIDTH, MARGIN + ROW_HEIGHT * len(rows)), layout="constrained")
    axes, places = figure.subplots(), np.arange(len(rows))
    axes.hlines(places, low, high)
    axes.plot(middle, places, "o")
    axes.set_yticks(places, [row[0] for row in rows], parse_math=False)
    axes.set_xlabel(f"{measure}, with its 95% interval", parse_math=False)
    axes.invert_yaxis()
    axes.grid(axis="x", alpha=0.3)
    with open_plain_output(name) as stream:
        figure.savefig(stream, format=plot_format(name))
