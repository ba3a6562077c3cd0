"""Training the papers' resolvers: which pairs they learn from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis, analyse
from fastcoref.corpus.tags import pos
from fastcoref.errors import FastcorefError
from fastcoref.languages.language import Language
from fastcoref.learn.examples import Examples
from fastcoref.learn.groups import first_rows
from fastcoref.learn.learners import fit
from fastcoref.learn.names import RANKERS
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.papers.model import FEATURE_SETS, PairwiseModel, levels_of
from fastcoref.papers.pairs import Pairs, find_pairs, own_pronouns
from fastcoref.training.gold_corpus import GoldCorpus


def train_pairwise(
    corpora: Sequence[GoldCorpus], learner: str, features: str, language: Language, lexicon: Lexicon
) -> PairwiseModel:
    """A classifier learns from Soon's pairs, and a ranker from all the candidates that it will be shown.

    Among Soon's pairs the right candidate is always the farthest, and a ranker would learn just that.
    """
    examples = make_examples(corpora, features, language, lexicon, window=learner in RANKERS)
    return PairwiseModel(features, fit(learner, examples))


def make_examples(
    corpora: Sequence[GoldCorpus], features: str, language: Language, lexicon: Lexicon, *, window: bool
) -> Examples:
    """A group for each anaphoric pronoun: the candidates in the search's window, or else Soon's pairs."""
    feature_set = FEATURE_SETS[features]
    matrices, labels, sizes = [], [], []
    for corpus in corpora:
        analysis = analyse(corpus.batch, language)
        pairs, right = label_pairs(corpus, analysis, feature_set.sentences if window else None)
        if not window:
            pairs, right = soon_pairs(pairs, right)
        matrices.append(feature_set(analysis, lexicon).describe(pairs))
        labels.append(right)
        sizes.append(np.diff(pairs.starts))
    starts = np.cumsum(np.concatenate([[0], *sizes]))
    if len(starts) == 1:
        names = ", ".join(corpus.name for corpus in corpora)
        raise FastcorefError(f"{names}: no {language.name} third-person pronoun has a labelled antecedent")
    return Examples(np.concatenate(matrices), np.concatenate(labels), starts, levels_of(features))


def label_pairs(
    corpus: GoldCorpus, analysis: Analysis, sentences: int | None
) -> tuple[Pairs, NDArray[np.bool_]]:
    """The anaphoric pronouns' candidates, and which of them are coreferent.

    As in the papers, pleonastic pronouns, cataphora and pronouns that refer to a verb phrase are left out.
    """
    mentions, pronouns = analysis.mentions, own_pronouns(analysis)
    rows = mentions["head"][pronouns]
    nearest = corpus.chains.before(rows)
    pairs = find_pairs(
        analysis,
        pronouns[corpus.judged[rows] & (nearest >= 0) & (corpus.pos[nearest] != pos.VERB)],
        sentences,
    )
    first, last = mentions["first"][pairs.candidates], mentions["last"][pairs.candidates]
    verdicts = corpus.coreferent(mentions["head"][pairs.pronoun_of_rows], first, last)
    return pairs.where(verdicts >= 0), verdicts[verdicts >= 0] > 0


def soon_pairs(pairs: Pairs, labels: NDArray[np.bool_]) -> tuple[Pairs, NDArray[np.bool_]]:
    """Soon et al.'s samples: the nearest antecedent is positive, and the noun phrases between negative."""
    kept = np.arange(len(labels)) <= np.repeat(first_rows(labels, pairs.starts), np.diff(pairs.starts))
    return pairs.where(kept), labels[kept]
