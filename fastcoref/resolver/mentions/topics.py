"""What each document is about: its first subject, or its heading where that subject is a pronoun."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among, has_any
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.analysis.relations import ANY_SUBJECT, FULL_NOUN_PHRASES, SUBJECTS
from fastcoref.corpus.tags import pos, rel
from fastcoref.jit import kernel, part

LONGEST_HEADING = 12  # words


def find_topics(analysis: Analysis) -> NDArray[np.int32]:
    """For each mention, the mention that introduces its document's topic, or -1."""
    topics = np.full(len(analysis.mentions), -1, np.int32)
    _find(analysis.words, analysis.mentions, not analysis.batch.opens_document(0), topics)
    return topics


@part
def is_main_subject(words: np.ndarray, mentions: np.ndarray, index: int) -> bool:
    word = words[mentions[index].head]
    return among(word.rel, SUBJECTS) and words[word.head].rel == rel.ROOT and word.mention == index


@part
def is_heading(words: np.ndarray, mention: np.record) -> bool:
    """Whether a noun phrase is all of a short paragraph that has no closing punctuation."""
    word = words[mention.head]
    if (
        word.rel != rel.ROOT
        or has_any(word.children, ANY_SUBJECT)
        or not among(mention.kind, FULL_NOUN_PHRASES)
    ):
        return False
    last, after = words[word.right], words[word.right + 1]
    is_closed = last.pos == pos.PUNCT and not last.classes
    return word.right - word.left < LONGEST_HEADING and after.paragraph != last.paragraph and not is_closed


@kernel
def _find(words: np.ndarray, mentions: np.ndarray, is_later_piece: bool, topics: NDArray[np.int32]) -> None:
    topic = heading = -1
    for index in range(len(mentions) - 1):
        mention = mentions[index]
        if mention.opening == index:
            topic = heading = -1
        if topic < 0 and not (is_later_piece and mention.opening == 0):
            if is_main_subject(words, mentions, index):
                topic = heading if mention.kind == PRONOUN and heading >= 0 else index
            elif heading < 0 and is_heading(words, mention):
                heading = index
        topics[index] = topic
