"""Draws accuracy against the number of labelled words: `python -m recipes.medium.curve NETWORK...`.

`recipes.medium.train --shards N` makes the networks that have learnt from fewer.
"""

from pathlib import Path

import click
import numpy as np
from matplotlib.figure import Figure

from fastcoref.io.archive import read_archive
from fastcoref.resolver.loading import load_engine, load_scorer
from fastcoref.resolver.models import MEDIUM
from fastcoref.resolver.scorers.distilled.design import KIND
from recipes.measures.model_card import COLUMNS, dev_corpora, figures, print_table
from recipes.measures.scorers import with_scorer
from recipes.paths import IMAGES

DRAWN = ("GUM", "dialogue", "tales, he", "GAP")


@click.command(help=__doc__)
@click.argument("networks", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(networks: tuple[Path, ...]) -> None:
    corpora, by_words = (
        dev_corpora(),
        {read_archive(path, KIND)[0]["labelled_words"]: path for path in networks},
    )
    millions = np.array(sorted(by_words)) / 1e6
    scores = np.array(
        [figures(with_scorer(load_scorer(MEDIUM, by_words[at])), corpora) for at in sorted(by_words)]
    )
    rows = (
        [f"{words:.1f}", *(f"{f1:.1f}" for f1 in own)] for words, own in zip(millions, scores, strict=True)
    )
    print_table(["million words", *COLUMNS], rows)

    gains = dict(zip(COLUMNS, (scores - figures(load_engine(), corpora)).T, strict=True))
    figure = Figure(figsize=(5.6, 4), layout="constrained")
    axes = figure.subplots()
    axes.axhline(0, color="0.7", linewidth=1)
    for name, marker in zip(DRAWN, "os^v", strict=True):
        axes.plot(millions, gains[name], marker=marker, label=name)
    mean = np.mean(list(gains.values()), axis=0)
    axes.plot(millions, mean, color="black", linewidth=2.5, label=f"mean of {len(gains)} dev figures")
    axes.set(
        xscale="log", xlabel="Millions of model-labelled words", ylabel="Points of F1 over the default model"
    )
    axes.set_xticks(millions, [f"{words:.1f}" for words in millions])
    axes.minorticks_off()
    axes.legend()
    figure.savefig(IMAGES / "labelled-words.png", dpi=110)


if __name__ == "__main__":
    main()
