"""The words and mentions of a Persian batch."""

import numpy as np

from fastcoref.analysis.mentions import find_mentions
from fastcoref.analysis.syntax import describe_words
from fastcoref.corpus.batch import Batch
from fastcoref.languages.fa.clauses import read_clauses
from fastcoref.languages.fa.language import PERSIAN
from fastcoref.languages.fa.spans import trim_spans
from fastcoref.languages.fa.trees import normalise
from fastcoref.languages.vocabulary import vocabulary


def describe_persian(batch: Batch) -> tuple[Batch, np.ndarray, np.ndarray]:
    """The batch with its trees normalised, and its WORD and MENTION records."""
    table = vocabulary(PERSIAN)
    tree = normalise(batch, describe_words(batch, table))
    words = describe_words(tree, table)
    mentions = find_mentions(tree, words)
    read_clauses(tree, words)
    trim_spans(words, mentions)
    return tree, words, mentions
