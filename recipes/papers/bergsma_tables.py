"""Bergsma's Tables 1, 2 and 3 on GUM, the ablations of footnote 2, and accuracy against corpus size.

python -m recipes.papers.bergsma_tables
"""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.counting.counter import Counter
from fastcoref.counting.importing import import_counts
from fastcoref.counting.surface.counter import count_batch
from fastcoref.counting.surface.cut_pages import link_pieces
from fastcoref.counting.writer import write_lexicon
from fastcoref.gender.svms import source_counts, svm_features
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.lexicon import Lexicon, open_lexicon
from fastcoref.lexicon.names import text_keys
from fastcoref.training.gender import GenderedNoun, fit_svms
from recipes.lexicon.gender_models import FOLDS, folds_of, genders_of, gum_nouns
from recipes.papers.bergsma_resolver import table_3, unsmoothed
from recipes.paths import DATA, IMAGES

PLOT = IMAGES / "gender-corpus-size.png"
SHARES = 64  # the smallest corpus of the plot is one block in this many

Variant = Callable[[np.ndarray], np.ndarray]  # of features by noun, gender and (mean, std) of each source


def _without_smoothing(features: np.ndarray) -> np.ndarray:
    moments = unsmoothed(features[:, :, ::2].astype(float), features[:, :, 1::2].astype(float))
    return np.concatenate(moments, axis=2).astype(np.float32)


SOURCE_SETS: dict[str, Variant] = {
    "all features": lambda features: features,
    "parsed-corpus features": lambda features: features[:, :, :10],
    "surface features": lambda features: features[:, :, 10:],
}
ABLATIONS: dict[str, Variant] = {
    "no smoothing": _without_smoothing,
    "no deviation": lambda features: features[:, :, ::2],
}


class Experiment:
    """The four SVMs' decisions on dev, and on each fold of train when trained on the others."""

    def __init__(self, nouns: Mapping[str, list[GenderedNoun]], lexicon: Lexicon, variant: Variant) -> None:
        training, dev = (
            variant(svm_features(source_counts(text_keys([noun.text for noun in nouns[split]]), lexicon)))
            for split in ("train", "dev")
        )
        self.genders = {split: genders_of(nouns[split]) for split in nouns}
        genders, folds = self.genders["train"], folds_of(nouns["train"])
        self.decisions = {
            "dev": fit_svms(training, genders).decide(dev),
            "train": np.empty((len(genders), 4)),
        }
        for held_out in (folds == fold for fold in range(FOLDS)):
            svms = fit_svms(training[~held_out], genders[~held_out])
            self.decisions["train"][held_out] = svms.decide(training[held_out])

    def accuracy(self, split: str) -> float:
        """How often the highest of the four decisions is the right gender."""
        return 100 * float(np.mean(self.decisions[split].argmax(axis=1) == self.genders[split]))

    def scores(self, split: str, genders: int | slice = slice(None)) -> str:
        """Precision, recall and F of the classifiers, each judging every noun on its own."""
        said = (self.decisions[split] > 0)[:, genders]
        due = (self.genders[split][:, None] == np.arange(4))[:, genders]
        right = 100 * np.sum(said & due)
        scores = right / max(said.sum(), 1), right / due.sum(), 2 * right / (said.sum() + due.sum())
        return " / ".join(f"{score:.1f}" for score in scores)


def tables_1_and_2(nouns: Mapping[str, list[GenderedNoun]], bundled: Lexicon, published: Lexicon) -> None:
    runs = {name: Experiment(nouns, bundled, variant) for name, variant in (SOURCE_SETS | ABLATIONS).items()}
    for name in ("all features", *ABLATIONS):
        runs[f"Bergsma and Lin's counts, {name}"] = Experiment(
            nouns, published, (SOURCE_SETS | ABLATIONS)[name]
        )

    print("### Table 1 (P / R / F)\n\n| | dev | train, by folds | Bergsma and Lin's counts, by folds |")
    print("|---|---|---|---|")
    ours, theirs = runs["all features"], runs["Bergsma and Lin's counts, all features"]
    rows: dict[str, int | slice] = {name: gender for gender, name in enumerate(GENDERS)}
    for name, chosen in (rows | {"micro-average": slice(None)}).items():
        cells = ours.scores("dev", chosen), ours.scores("train", chosen), theirs.scores("train", chosen)
        print(f"| {name} | {' | '.join(cells)} |")

    print("\n### Table 2 and footnote 2\n\n| | dev, P / R / F | accuracy | by folds, P / R / F | accuracy |")
    print("|---|---|---|---|---|")
    for name, run in runs.items():
        halves = (f"{run.scores(split)} | {run.accuracy(split):.1f}" for split in ("dev", "train"))
        print(f"| {name} | {' | '.join(halves)} |")


def growing_lexicons(folder: Path) -> dict[int, Lexicon]:
    """By their size in words, lexicons of 1/64, 1/32 and so on of the parsed corpus, spread over it."""
    counters = [Counter(ENGLISH) for _ in range(SHARES.bit_length())]
    words, number = np.zeros(len(counters), int), 0
    for source in find_sources([DATA / "parsed"]):
        with source.open() as stream:
            for block, ends in link_pieces(blocks(stream, source.name, size=1 << 19)):
                step, batch = (number % SHARES).bit_length(), parse(block)
                counters[step].add(batch)
                count_batch(counters[step], batch, ends)
                words[step] += len(batch) - batch.first_own_row
                number += 1
    paths = [folder / f"{step}.lex" for step in range(len(counters))]
    for path, counter in zip(paths, counters, strict=True):
        write_lexicon(path, [counter])
    return {int(size): open_lexicon(paths[: step + 1]) for step, size in enumerate(words.cumsum())}


def plot_sizes(
    nouns: Mapping[str, list[GenderedNoun]], sized: Mapping[int, Lexicon], published: Lexicon
) -> None:
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes, millions = figure.subplots(), [size / 1e6 for size in sized]
    print(f"\n| millions of words | {' | '.join(f'{size:.1f}' for size in millions)} |")
    print("|---" * (len(sized) + 1) + "|")
    for (name, variant), marker in zip(SOURCE_SETS.items(), "os^", strict=True):
        accuracies = [Experiment(nouns, lexicon, variant).accuracy("train") for lexicon in sized.values()]
        axes.plot(millions, accuracies, marker=marker, label=name)
        print(f"| {name} | {' | '.join(f'{accuracy:.1f}' for accuracy in accuracies)} |")
    yardstick = Experiment(nouns, published, SOURCE_SETS["all features"]).accuracy("train")
    axes.axhline(yardstick, color="grey", linestyle="--", label="Bergsma and Lin's counts")
    axes.set(xscale="log", xlabel="millions of words counted", ylabel="accuracy (%), five folds of GUM train")
    axes.set_xticks(millions, [f"{size:.1f}" for size in millions])
    axes.set_title("The gender SVMs by the size of the corpus")
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend(loc=(0.02, 0.65))
    figure.savefig(PLOT, dpi=110)


def main() -> None:
    nouns = {split: gum_nouns(split) for split in ("train", "dev")}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bergsma-lin.lex")
        files = sorted((DATA / "bergsma-lin").glob("gender.*"))
        write_lexicon(path, [import_counts(find_sources(files), ENGLISH)])
        bundled, published = open_lexicon(), open_lexicon([path])
        tables_1_and_2(nouns, bundled, published)
        plot_sizes(nouns, growing_lexicons(Path(folder)), published)
        table_3({"bundled": bundled, "Bergsma and Lin's": published})


if __name__ == "__main__":
    main()
