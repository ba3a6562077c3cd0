"""The two papers' experiments. Unlike the usual measures, they judge anaphoric pronouns only.

bergsma          Table 3: three baselines and the resolver, each picking one antecedent
moosavi          Table 1: a classifier may accept several candidates of the search's window
moosavi-samples  the same, but trained and tested on Soon's pairs alone, which end at the true antecedent
"""

from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import analyse
from fastcoref.errors import UsageError
from fastcoref.evaluation.metrics import Tally, total
from fastcoref.gender.models import load_gender_model
from fastcoref.gender.svms import GenderSvms
from fastcoref.languages.language import ANY, Language
from fastcoref.learn.examples import Examples
from fastcoref.learn.groups import best_rows, first_rows, reduce_groups
from fastcoref.learn.learners import fit
from fastcoref.learn.scorers.scorer import Scorer
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.papers.linking import UNKNOWN, link_nouns, type_keys
from fastcoref.papers.model import FEATURE_SETS, PairwiseModel
from fastcoref.papers.statistics import pronoun_genders
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.pairwise import label_pairs, make_examples, train_pairwise

PROTOCOLS = ("bergsma", "moosavi", "moosavi-samples")

Outcomes = NDArray[np.int64]  # a row for each pronoun: the fields of a Tally


def train_for(
    protocol: str,
    corpora: Sequence[GoldCorpus],
    learner: str,
    features: str,
    language: Language,
    lexicon: Lexicon,
) -> PairwiseModel:
    _check(protocol, features)
    if protocol != "moosavi-samples":
        return train_pairwise(corpora, learner, features, language, lexicon)
    return PairwiseModel(
        features, fit(learner, make_examples(corpora, features, language, lexicon, window=False))
    )


def score_by(
    protocol: str, model: PairwiseModel, corpora: Sequence[GoldCorpus], language: Language, lexicon: Lexicon
) -> dict[str, Tally]:
    """The model's tally, as `resolver`; under Bergsma's protocol, after those of the baselines."""
    _check(protocol, model.features)
    examples = make_examples(corpora, model.features, language, lexicon, window=protocol != "moosavi-samples")
    if protocol != "bergsma":
        return {"resolver": tally(accepting_several(model.scorer, examples))}
    svms = cast(GenderSvms, load_gender_model(language.protocol_model)) if language.protocol_model else None
    tallies = total(baselines(corpus, language, lexicon, svms) for corpus in corpora)
    return tallies | {"resolver": tally(picking_one(model, examples))}


def tally(outcomes: Outcomes) -> Tally:
    return Tally(*outcomes.sum(axis=0).tolist())


def picking_one(model: PairwiseModel, examples: Examples) -> Outcomes:
    return _picked(model.choose(model.scorer.score(examples.features), examples.starts), examples.labels)


def accepting_several(scorer: Scorer, examples: Examples) -> Outcomes:
    """Each wrong candidate accepted costs precision. Right ones count once for each pronoun."""
    scores, labels, starts = scorer.score(examples.features), examples.labels, examples.starts
    if scorer.ranks:
        return _picked(best_rows(scores, starts), labels)
    right = first_rows((scores > 0) & labels, starts) >= 0
    wrong = reduce_groups(np.add, ((scores > 0) & ~labels).astype(np.int64), starts, 0)
    return np.column_stack([right, right + wrong, np.ones_like(wrong)])


def baselines(
    corpus: GoldCorpus, language: Language, lexicon: Lexicon, svms: GenderSvms | None
) -> dict[str, Tally]:
    """Bergsma's section 6.1: the most recent noun phrase that passes no, one or two tests of its gender."""
    analysis = analyse(corpus.batch, language)
    pairs, labels = label_pairs(corpus, analysis, None)
    nouns, wanted = link_nouns(analysis), pronoun_genders(analysis, pairs)
    known = nouns["gender"][pairs.candidates]
    passing = {"most-recent": np.ones(len(labels), bool)}
    passing["no-mismatch"] = (known == wanted) | (known == UNKNOWN) | (wanted == ANY)
    if svms:
        accepted = svms.decisions(type_keys(analysis, nouns["type"]), lexicon)[pairs.candidates, wanted] > 0
        passing["gender-svm"] = np.where(known == UNKNOWN, accepted, known == wanted)
    return {name: tally(_picked(first_rows(rows, pairs.starts), labels)) for name, rows in passing.items()}


def _picked(rows: NDArray[np.int64], labels: NDArray[np.bool_]) -> Outcomes:
    return np.column_stack([np.append(labels, False)[rows], rows >= 0, np.ones_like(rows)])


def _check(protocol: str, features: str) -> None:
    if protocol not in PROTOCOLS:
        raise UsageError(f"unknown protocol {protocol!r}: choose from {', '.join(PROTOCOLS)}")
    if features not in FEATURE_SETS:
        raise UsageError(f"the papers' protocols need one of their feature sets: {', '.join(FEATURE_SETS)}")
