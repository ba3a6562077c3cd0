"""The report of `fastcoref explain`."""

from collections.abc import Iterator, Mapping

import numpy as np

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.analysis.value_names import token_names
from fastcoref.corpus.batch import Batch
from fastcoref.languages.language import GENDERS
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.ranking import Ranking, rank

MOST_CANDIDATES = 5
MOST_REASONS = 5
LEAST_REASON = 0.05  # log odds; less would print as 0.0
LEAST_PROBABILITY = 0.005  # of a candidate shown after the first two
LONGEST_PHRASE = 8  # words


def explain(engine: Engine, batch: Batch, numbers: dict[int, int]) -> Iterator[str]:
    """Lines about the anaphors of some sentences of a batch. `numbers` gives each the number to print."""
    evidence, starts = engine.evidence(batch), batch.sentence_starts
    links, rankings = rank(engine, evidence, range(starts[min(numbers)], starts[max(numbers) + 1]))
    analysis, mentions, last_sentence = evidence.analysis, evidence.analysis.mentions, -1
    is_shown = mentions["kind"] == PRONOUN
    for ranking in rankings:
        is_shown[ranking.anaphors] = True
    for anaphor in np.flatnonzero(is_shown & np.isin(mentions["sentence"], list(numbers))).tolist():
        sentence, row = int(mentions["sentence"][anaphor]), int(mentions["head"][anaphor])
        if sentence != last_sentence:
            yield f"Sentence {numbers[sentence]}: {batch.sentence_text(sentence)}"
            last_sentence = sentence
        antecedent, confidence = links[anaphor].item()
        is_linked = 0 <= antecedent < len(mentions)
        verdict = (
            f"{_phrase(analysis, antecedent)}, confidence {confidence:.2f}" if is_linked else "no antecedent"
        )
        yield f"  {_phrase(analysis, anaphor)} (word {row - starts[sentence] + 1}) -> {verdict}"
        for ranking in rankings:
            yield from _ranked(engine, analysis, ranking, anaphor, antecedent)
        yield ""


def _ranked(
    engine: Engine, analysis: Analysis, ranking: Ranking, anaphor: int, antecedent: int
) -> Iterator[str]:
    """An anaphor's likeliest candidates in one ranking, and what set the first before the second."""
    rows = np.arange(*np.searchsorted(ranking.anaphors, [anaphor, anaphor + 1]))
    is_taken = (ranking.candidates[rows] == antecedent) & (antecedent != NOBODY)
    rows = rows[np.lexsort((-ranking.probabilities[rows], ~is_taken))]
    for place, ranked in enumerate(rows[:MOST_CANDIDATES]):
        if place < 2 or ranking.probabilities[ranked] >= LEAST_PROBABILITY:
            candidate = int(ranking.candidates[ranked])
            described = "no antecedent" if candidate == NOBODY else _described(engine, analysis, candidate)
            yield f"    {ranking.probabilities[ranked]:.2f}  {described}"
    if len(rows) and antecedent == NOBODY != ranking.candidates[rows[0]]:
        yield f"    not linked: under the threshold of {engine.threshold:g}, or the two cannot be one entity"
    if len(rows) > 1:
        yield "    decided by:"
        yield from (
            f"      {reason}" for reason in _reasons(ranking, token_names(engine.language), *rows[:2])
        )


def _phrase(analysis: Analysis, mention: int) -> str:
    first, last = (int(analysis.mentions[edge][mention]) for edge in ("first", "last"))
    words = [analysis.batch.form(row) for row in range(first, min(last + 1, first + LONGEST_PHRASE))]
    return " ".join(words) + " ..." * (last - first >= LONGEST_PHRASE)


def _described(engine: Engine, analysis: Analysis, mention: int) -> str:
    """A candidate with the counts of its noun or whole name, over all the patterns."""
    phrase, kind = _phrase(analysis, mention), analysis.mentions["type"][mention]
    if kind < 0 or "gender" not in engine.lexicon:
        return phrase
    counts = (
        engine.lexicon.table("gender")
        .lookup(analysis.types["whole"][[kind]])
        .reshape(-1, len(GENDERS))
        .sum(axis=0)
    )
    listed = ", ".join(f"{gender} {count}" for gender, count in zip(GENDERS, counts, strict=True) if count)
    return f"{phrase}  [{listed or 'never counted'}]"


def _reasons(ranking: Ranking, tokens: Mapping[int, str], best: int, second: int) -> Iterator[str]:
    """Each with its part of the lead, the winner's value, and the runner-up's if it differs."""
    reasons, declared = ranking.reasons(best, second), list(ranking.declared.items())
    real = [row for row in (best, second) if ranking.candidates[row] != NOBODY]
    for column in np.argsort(-reasons)[:MOST_REASONS]:
        name, feature = declared[column]
        values = dict.fromkeys(feature.values.name(value, tokens) for value in ranking.features[real, column])
        if reasons[column] >= LEAST_REASON:
            yield f"{reasons[column]:+.1f}  {feature.description}: {'; runner-up: '.join(values)}  [{name}]"
