"""Bergsma's Table 3 on GUM, with the ablations of the paper's footnote 2.

python -m recipes.papers.bergsma_resolver [LEXICON...]
"""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from fastcoref.evaluation.folds import Split, folds
from fastcoref.evaluation.metrics import Tally, total
from fastcoref.evaluation.protocols import baselines, picking_one, tally
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.examples import Examples
from fastcoref.learn.learners import fit
from fastcoref.lexicon.lexicon import Lexicon, open_lexicon
from fastcoref.papers.bergsma import COLUMNS, WEB_CORPUS_GENDERS
from fastcoref.papers.model import PairwiseModel
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gender import gendered_nouns, train_svms
from fastcoref.training.pairwise import make_examples
from recipes.paths import DATA

Moments = tuple[np.ndarray, np.ndarray]  # the Beta means and standard deviations

_MEANS, _DEVIATIONS = np.reshape([list(COLUMNS).index(name) for name in WEB_CORPUS_GENDERS], (-1, 2)).T


def unsmoothed(mean: np.ndarray, deviation: np.ndarray) -> Moments:
    """The maximum likelihood estimate, from the counts that equations 1 and 2 give back; 0 for no counts."""
    count = np.maximum(np.round(mean * (1 - mean) / deviation**2 - 3), 0)
    return np.clip(mean * (count + 2) - 1, 0, count) / np.maximum(count, 1), deviation


VARIANTS: dict[str, Callable[[np.ndarray, np.ndarray], Moments]] = {
    "SVM without the gender statistics": lambda mean, deviation: (0 * mean, 0 * deviation),
    "full SVM": lambda mean, deviation: (mean, deviation),
    "full SVM, no smoothing": unsmoothed,
    "full SVM, no deviation": lambda mean, deviation: (mean, 0 * deviation),
}


def vary(examples: Examples, variant: str) -> Examples:
    features = examples.features.copy()
    features[:, _MEANS], features[:, _DEVIATIONS] = VARIANTS[variant](
        features[:, _MEANS], features[:, _DEVIATIONS]
    )
    return replace(examples, features=features)


def run(split: Split, lexicon: Lexicon) -> dict[str, Tally]:
    (training,), (test,) = split
    tallies = baselines(test, ENGLISH, lexicon, train_svms(gendered_nouns(training), lexicon))
    samples = make_examples([training], "bergsma", ENGLISH, lexicon, window=False)
    window = make_examples([test], "bergsma", ENGLISH, lexicon, window=True)
    for variant in VARIANTS:
        model = PairwiseModel("bergsma", fit("svm", vary(samples, variant)))
        tallies[variant] = tally(picking_one(model, vary(window, variant)))
    return tallies


def print_table(title: str, splits: Iterable[Split], lexicons: Mapping[str, Lexicon]) -> None:
    runs = [[run(split, lexicon) for lexicon in lexicons.values()] for split in splits]
    columns = [total(column) for column in zip(*runs, strict=True)]
    print(f"\n### Table 3, {title}: {columns[0]['full SVM'].due} anaphoric pronouns\n")
    print(f"| method | {' | '.join(lexicons)} |\n|---|{'---|' * len(lexicons)}")
    for method in columns[0]:
        print(f"| {method} | {' | '.join(f'{column[method].r:.1f}' for column in columns)} |")


def table_3(lexicons: Mapping[str, Lexicon]) -> None:
    """A column of rates for each lexicon, under its label."""
    training, dev = (read_corpus(DATA / f"gum-{split}.conllu.zst") for split in ("train", "dev"))
    print_table("GUM dev", [([training], [dev])], lexicons)
    print_table("five folds of GUM train", folds([training], 5), lexicons)


if __name__ == "__main__":
    table_3({name: open_lexicon([name], "en") for name in sys.argv[1:] or ["bundled"]})
