"""Passages as the network reads them, with what it should answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.scorers.distilled.candidates import Candidates, Pairs
from fastcoref.resolver.scorers.distilled.features import (
    Codes,
    PairDescriber,
    describe_mentions,
    describe_words,
    find_anchors,
)
from fastcoref.resolver.scorers.distilled.vocabulary import Vocabulary
from fastcoref.resolver.scorers.doubt import are_doubtful, are_revisable, joined
from fastcoref.resolver.scorers.pair_features import Indices

UNKNOWN = -1  # in place of an entity: nobody knows whether the candidate is right


class Answers(NamedTuple):
    """By pair."""

    targets: NDArray[np.float32]  # probabilities, which add up to 1 for each anaphor that has an answer
    entities: Indices  # the candidates of one anaphor that have the same number are the same answer
    weights: NDArray[np.float32]  # of the anaphor, in the loss


@dataclass(frozen=True, slots=True)
class Lesson:
    """Words, mentions and pairs count from the passage's first."""

    words: NDArray[np.int32]  # rows of the vocabulary
    word_codes: Codes
    anchors: NDArray[np.int16]
    mention_codes: Codes
    anaphors: NDArray[np.int16]  # by pair, as all that follows
    candidates: NDArray[np.int16]
    pair_codes: Codes
    answers: NDArray[np.int32]  # the pairs that are one answer have the place of the first of them
    targets: NDArray[np.float16]  # times the weights
    is_pronoun: NDArray[np.bool_]
    is_soft: bool  # the targets are the teacher's, who also says which of an entity's mentions is the clue


class Reading:
    """What the default model makes of a batch in which each passage is a document."""

    def __init__(self, engine: Engine, batch: Batch) -> None:
        self._evidence = evidence = engine.evidence(batch)
        self.analysis: Analysis = evidence.analysis
        _, named, pronouns, nouns, descriptions = engine.first_opinions(evidence)
        rows = joined(pronouns, descriptions)
        is_asked = are_doubtful(self.analysis, rows) | (self.analysis.mentions["kind"] == PRONOUN)
        anaphors = np.flatnonzero(is_asked & are_revisable(self.analysis, with_descriptions=True))
        self.pairs: Pairs = Candidates(self.analysis, rows).of(anaphors)
        self._draft = engine.draft(named, pronouns, nouns)

    def lessons(self, answers: Answers, vocabulary: Vocabulary, *, is_soft: bool) -> Iterator[Lesson]:
        analysis, batch, groups = self.analysis, self.analysis.batch, self.pairs.groups
        rows, mentions = np.arange(len(batch)), np.arange(len(analysis.mentions) - 1)
        words, word_codes = vocabulary.rows_of(analysis.words["key"][rows]), describe_words(analysis, rows)
        anchors = find_anchors(analysis, self._draft)
        mention_codes = describe_mentions(self._evidence, mentions)

        is_known = answers.entities != UNKNOWN
        targets = answers.targets * answers.weights * is_known
        kept = (np.bincount(groups, targets) > 0)[groups] & is_known
        pair_codes = PairDescriber(self._evidence, self._draft).describe(self.pairs)[kept]
        anaphors, candidates, targets = self.pairs.anaphors[kept], self.pairs.candidates[kept], targets[kept]
        same_answer = (groups * (answers.entities.max() + 1) + answers.entities)[kept]
        _, firsts, numbers = np.unique(same_answer, return_index=True, return_inverse=True)
        is_pronoun = analysis.mentions["kind"][anaphors] == PRONOUN

        word_starts = batch.sentence_starts[batch.document_starts]
        mention_starts = anchors[:, 0].searchsorted(word_starts)
        starts = np.column_stack([word_starts, mention_starts, anaphors.searchsorted(mention_starts)])
        for first, stop in pairwise(starts):
            own_words, own_mentions, own = map(slice, first, stop)
            if own.stop > own.start:
                yield Lesson(
                    words[own_words].astype(np.int32),
                    word_codes[own_words],
                    (anchors[own_mentions] - own_words.start).astype(np.int16),
                    mention_codes[own_mentions],
                    (anaphors[own] - own_mentions.start).astype(np.int16),
                    np.maximum(candidates[own] - own_mentions.start, NOBODY).astype(np.int16),
                    pair_codes[own],
                    (firsts[numbers[own]] - own.start).astype(np.int32),
                    targets[own].astype(np.float16),
                    is_pronoun[own],
                    is_soft,
                )
