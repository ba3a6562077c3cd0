"""Moosavi and Ghassem-Sani's Table 1 on Mehr and on GUM, by ten-fold cross-validation.

python -m recipes.papers.moosavi_table [fa|en]...
"""

import sys
from collections import defaultdict

import numpy as np

from fastcoref.analysis.analysis import analyse
from fastcoref.evaluation.folds import folds
from fastcoref.evaluation.protocols import Outcomes, accepting_several, tally
from fastcoref.languages import get_language
from fastcoref.languages.language import Language
from fastcoref.learn.examples import Examples
from fastcoref.learn.learners import fit
from fastcoref.learn.names import CLASSIFIERS, RANKERS
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.pairwise import label_pairs, make_examples
from recipes.paths import DATA

CORPORA = {"fa": "mehr-train.conllu.zst", "en": "gum-train.conllu.zst"}
FEATURES = "denis-baldridge"
KERNEL_PAIRS = 8000  # LIBSVM's time grows with the square of the pairs
COMPARISONS = [
    ("maxent-ranker", "maxent"),
    ("c45", "maxent-ranker"),
    ("pet", "maxent-ranker"),
    ("pet", "c45"),
]

Results = dict[str, list[Outcomes]]


def subsample(examples: Examples, pairs: int) -> Examples:
    """Whole groups at random, about so many rows of them."""
    sizes = np.diff(examples.starts)
    kept = np.random.default_rng(0).random(len(sizes)) < pairs / sizes.sum()
    rows = np.repeat(kept, sizes)
    starts = np.cumsum(np.r_[0, sizes[kept]])
    return Examples(examples.features[rows], examples.labels[rows], starts, examples.levels)


def cross_validate(corpus: GoldCorpus, language: Language) -> tuple[Results, Results]:
    """Each learner's outcomes, summed by document: on the search's window, and on Soon's pairs."""
    lexicon = open_lexicon(lang=language.code)
    on_window: Results = defaultdict(list)
    on_samples: Results = defaultdict(list)
    for training, (held_out,) in folds([corpus], 10):
        window, samples, test_window, test_samples = (
            make_examples(corpora, FEATURES, language, lexicon, window=wide)
            for corpora in (training, [held_out])
            for wide in (True, False)
        )
        analysis = analyse(held_out.batch, language)
        documents = held_out.document_of(
            analysis.mentions["head"][label_pairs(held_out, analysis, 0)[0].pronouns]
        )
        by_document = np.unique(documents)[:, None] == documents
        for learner in CLASSIFIERS + RANKERS:
            scorer = fit(learner, subsample(samples, KERNEL_PAIRS) if learner.startswith("svm-") else samples)
            on_samples[learner].append(by_document @ accepting_several(scorer, test_samples))
            if scorer.ranks:
                name = f"{learner}, trained on Soon's pairs"
                on_window[name].append(by_document @ accepting_several(scorer, test_window))
                scorer = fit(learner, window)
            on_window[learner].append(by_document @ accepting_several(scorer, test_window))
    return on_window, on_samples


def resampled_f1(outcomes: Outcomes) -> np.ndarray:
    """F1 on 2,000 bootstrap samples of the documents, the same samples for every learner."""
    right, said, due = (
        outcomes[np.random.default_rng(0).integers(len(outcomes), size=(2000, len(outcomes)))].sum(1).T
    )
    return 200 * right / (said + due)


def print_results(title: str, results: Results) -> None:
    outcomes = {name: np.concatenate(parts) for name, parts in results.items()}
    print(f"\n### {title}\n\n| learner | recall | precision | F1 | 95% interval |\n|---|---|---|---|---|")
    for name, documents in outcomes.items():
        total, (low, high) = tally(documents), np.percentile(resampled_f1(documents), [2.5, 97.5])
        print(f"| {name} | {total.r:.1f} | {total.p:.1f} | {total.f1:.1f} | {low:.1f} to {high:.1f} |")
    print("\n| difference in F1 | points | 95% interval |\n|---|---|---|")
    for one, other in COMPARISONS:
        points = tally(outcomes[one]).f1 - tally(outcomes[other]).f1
        low, high = np.percentile(resampled_f1(outcomes[one]) - resampled_f1(outcomes[other]), [2.5, 97.5])
        print(f"| {one} less {other} | {points:+.1f} | {low:+.1f} to {high:+.1f} |")


def main() -> None:
    for language in map(get_language, sys.argv[1:] or CORPORA):
        corpus, lexicon = read_corpus(DATA / CORPORA[language.code]), open_lexicon(lang=language.code)
        print(f"\n## {CORPORA[language.code]}\n")
        for name, wide in (("Soon's pairs", False), ("The window", True)):
            examples = make_examples([corpus], FEATURES, language, lexicon, window=wide)
            sizes = f"{len(examples.starts) - 1} pronouns, {len(examples.labels)} pairs"
            print(f"{name}: {sizes}, {100 * examples.labels.mean():.1f}% positive.")
        on_window, on_samples = cross_validate(corpus, language)
        print_results("Tested on the window", on_window)
        print_results("Trained and tested on Soon's pairs", on_samples)


if __name__ == "__main__":
    main()
