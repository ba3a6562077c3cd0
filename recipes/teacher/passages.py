"""Runs of sentences that fit the encoder, with their mentions as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import COORDINATION, PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.tags import flag
from fastcoref.training.gold_corpus import GoldCorpus

WORDS = 280
NOUN_WEIGHT = 0.25  # of a noun's antecedent in the loss, against a pronoun's


@dataclass(frozen=True, slots=True)
class Passage:
    sentences: range
    text: str
    mentions: np.ndarray  # of MENTION: one for each head word, in the words' order
    words: np.ndarray  # of WORD: those heads
    characters: NDArray[np.int64]  # where each head starts in the text
    speakers: NDArray[np.uint64]


@dataclass(frozen=True, slots=True)
class Lesson:
    """Rows are anaphors and columns antecedents. The diagonal stands for no antecedent."""

    passage: Passage
    right: NDArray[np.bool_]
    known: NDArray[np.bool_]
    weights: NDArray[np.float32]


def cut(batch: Batch, first_words: int = WORDS) -> Iterator[range]:
    """Each document's sentences in runs of at most WORDS words, or of one sentence."""
    starts = batch.sentence_starts
    for first, last in zip(batch.document_starts[:-1], batch.document_starts[1:], strict=True):
        room = first_words if starts[last] - starts[first] > WORDS else WORDS
        while first < last:
            end = np.clip(np.searchsorted(starts, starts[first] + room, "right") - 1, first + 1, last)
            yield range(first, end)
            first, room = end, WORDS


def passage_of(analysis: Analysis, sentences: range) -> Passage:
    batch = analysis.batch
    rows = range(batch.sentence_starts[sentences.start], batch.sentence_starts[sentences.stop])
    words = analysis.words[rows.start : rows.stop]
    voices = batch.speaker[words["sentence"]]
    turns = np.append((np.diff(voices) != 0) | (np.diff(words["paragraph"]) != 0), False)
    spaces = np.where(turns, "\n", np.where(words["flags"] & flag.NO_SPACE, "", " "))
    forms = [batch.form(row) + space for row, space in zip(rows, spaces.tolist(), strict=True)]
    characters = np.cumulative_sum([len(form) for form in forms], include_initial=True)

    heads = np.flatnonzero(words["mention"] >= 0)
    indices = words["mention"][heads]
    mentions = analysis.mentions[indices + (analysis.mentions["kind"][indices] == COORDINATION)]
    return Passage(sentences, "".join(forms), mentions, words[heads], characters[heads], voices[heads])


def lesson_of(corpus: GoldCorpus, passage: Passage, weight: float, with_nouns: bool) -> Lesson:
    mentions, size = passage.mentions, len(passage.mentions)
    is_pronoun = mentions["kind"] == PRONOUN
    heads = np.where(is_pronoun, mentions["head"], corpus.gold.head_of(mentions["first"], mentions["last"]))
    anaphor, antecedent = np.tril_indices(size, -1)
    answers = np.full((size, size), -1)
    answers[anaphor, antecedent] = corpus.coreferent(
        heads[anaphor], mentions["first"][antecedent], mentions["last"][antecedent]
    )
    if corpus.cases is None:
        np.fill_diagonal(answers, ~(answers > 0).any(axis=1))
    else:
        # GAP names one mention of each person. The others with its last word are taken to be the same.
        alike = passage.words["key"][:, None] == passage.words["key"]
        right, wrong = ((answers == answer) @ alike & np.tri(size, k=-1, dtype=bool) for answer in (1, 0))
        answers = np.where((answers < 0) & (right != wrong), right, answers)
    weights = np.where(is_pronoun, 1, NOUN_WEIGHT * with_nouns) * corpus.judged[heads]
    weights *= weight * (answers > 0).any(axis=1)
    return Lesson(passage, answers > 0, answers >= 0, weights.astype(np.float32))
