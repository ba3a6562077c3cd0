"""What every resolver needs to know of a batch before it looks at any pair of mentions."""

from dataclasses import dataclass

import numpy as np

from fastcoref.analysis.kinds import NAME
from fastcoref.analysis.mentions import find_mentions
from fastcoref.analysis.repeats import find_repeats
from fastcoref.analysis.syntax import describe_words
from fastcoref.corpus.batch import Batch
from fastcoref.languages.language import Language
from fastcoref.languages.vocabulary import vocabulary
from fastcoref.lexicon.names import name_keys


@dataclass(frozen=True, slots=True)
class Analysis:
    """Each array ends with a blank record; see `records`."""

    batch: Batch
    language: Language
    words: np.ndarray  # of WORD
    mentions: np.ndarray  # of MENTION
    types: np.ndarray  # of TYPE


def analyse(batch: Batch, language: Language) -> Analysis:
    if language.code == "fa":
        from fastcoref.languages.fa.describe import describe_persian

        tree, words, mentions = describe_persian(batch)
    else:
        words = describe_words(batch, vocabulary(language))
        tree, mentions = batch, find_mentions(batch, words)
    names = name_keys(tree, mentions["head"][mentions["kind"] == NAME], language)
    return Analysis(batch, language, words, mentions, find_repeats(words, mentions, names))
