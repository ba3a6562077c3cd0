"""Lessons in batches for PyTorch, and the loss on a batch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.scorers.distilled.vocabulary import UNKNOWN
from recipes.medium.lessons import Lesson
from recipes.medium.model import Inputs

BATCH_WORDS = 4200  # with the padding
LENGTH_NOISE = 0.05  # so that a passage has other neighbours in each pass
MENTION_SHARE = 0.3  # of the loss on the teacher's labels: the right mention, and not just the right entity


class Batch(NamedTuple):
    words: Tensor  # the distinct rows of the vocabulary
    inputs: Inputs
    # By pair.
    answers: Tensor
    targets: Tensor
    is_soft: Tensor
    is_pronoun: Tensor

    def losses(self, scores: Tensor) -> Tensor:
        """Each pair's part of the cross-entropy with the targets."""
        of_mentions, of_answers = self.log_probabilities(scores)
        return -self.targets * torch.lerp(of_answers, of_mentions, MENTION_SHARE * self.is_soft)

    def log_probabilities(self, scores: Tensor) -> tuple[Tensor, Tensor]:
        """Of each pair, and of all the pairs that are the same answer."""
        owners, totals = self.inputs.owners, torch.zeros(len(self.inputs.anaphors))
        scores = (
            scores - totals.scatter_reduce(0, owners, scores.detach(), "amax", include_self=False)[owners]
        )
        scores = scores - totals.index_add(0, owners, scores.exp()).log().index_select(0, owners)
        sums = torch.full_like(scores, 1e-12).index_add(0, self.answers, scores.exp())
        return scores, sums.log().index_select(0, self.answers)


def grouped(lessons: Sequence[Lesson], random: np.random.Generator) -> Iterator[list[Lesson]]:
    """Into batches of like length, in random order."""
    lengths = np.array([len(lesson.words) for lesson in lessons])
    groups: list[list[Lesson]] = [[]]
    longest = 0
    for at in np.argsort(lengths * random.lognormal(0, LENGTH_NOISE, len(lengths))):
        longest = max(longest, lengths[at])
        if groups[-1] and longest * len(groups[-1]) >= BATCH_WORDS:
            groups.append([])
            longest = lengths[at]
        groups[-1].append(lessons[at])
    return (groups[at] for at in random.permutation(len(groups)))


def batch_of(lessons: Sequence[Lesson], word_dropout: float = 0) -> Batch:
    count, longest = len(lessons), max(len(lesson.words) for lesson in lessons)
    is_word = np.arange(longest)[:, None] < [len(lesson.words) for lesson in lessons]

    def padded(field: str) -> np.ndarray:
        values = joined(field)
        table = np.zeros((count, longest, *values.shape[1:]), values.dtype)
        table[is_word.T] = values
        return np.ascontiguousarray(table.swapaxes(0, 1))

    def joined(field: str) -> np.ndarray:
        return np.concatenate([getattr(lesson, field) for lesson in lessons])

    mentions, pairs = (
        np.array([len(getattr(each, field)) for each in lessons]) for field in ("anchors", "targets")
    )
    first_mention, first_pair = (np.repeat(np.cumsum(sizes) - sizes, pairs) for sizes in (mentions, pairs))
    rows = np.where(torch.rand(is_word.shape).numpy() < word_dropout, UNKNOWN, padded("words"))
    words, places = np.unique(rows, return_inverse=True)
    anaphors, owners = np.unique(joined("anaphors") + first_mention, return_inverse=True)
    candidates = joined("candidates")
    inputs = (
        places.reshape(rows.shape),
        is_word,
        padded("word_codes").reshape(longest * count, -1),
        joined("anchors").astype(np.int64) * count + np.repeat(np.arange(count), mentions)[:, None],
        joined("mention_codes"),
        anaphors,
        owners,
        np.where(candidates == NOBODY, mentions.sum(), candidates + first_mention),
        joined("pair_codes"),
    )
    return Batch(
        torch.from_numpy(words).long(),
        Inputs(*map(torch.from_numpy, inputs)),
        torch.from_numpy(joined("answers") + first_pair),
        torch.from_numpy(joined("targets")).float(),
        torch.from_numpy(np.repeat([lesson.is_soft for lesson in lessons], pairs)).float(),
        torch.from_numpy(joined("is_pronoun")),
    )
