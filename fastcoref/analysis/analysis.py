"""What every resolver needs to know of a batch before it looks at any pair of mentions."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME
from fastcoref.analysis.mentions import find_mentions
from fastcoref.analysis.name_repair import with_mended_names
from fastcoref.analysis.repeats import find_repeats
from fastcoref.analysis.syntax import describe_words
from fastcoref.corpus.batch import Batch
from fastcoref.languages.grammar import Grammar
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
    # By word, its classes of `languages.agreement`. It is empty unless gender is grammatical.
    agreement: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(0, np.uint8))


@dataclass(frozen=True, slots=True)
class TreeRules:
    """The `RULES` of a language's `trees` module."""

    # From a batch and its words, a copy with the same rows and the trees that the analysis should read.
    normalise: Callable[[Batch, np.ndarray], Batch] | None = None
    # Changes that batch's words and mentions in place.
    revise: Callable[[Batch, np.ndarray, np.ndarray], None] | None = None


def analyse(batch: Batch, language: Language, *, in_compounds: bool = False) -> Analysis:
    """With `in_compounds`, the first noun of "climate policy" is a mention too. No pronoun takes it."""
    if language.grammar is not None:
        return _analyse_universal(batch, language, language.grammar, in_compounds)
    rules, table = language.rules("trees", TreeRules()), vocabulary(language)
    tree = rules.normalise(batch, describe_words(batch, table)) if rules.normalise else batch
    tree = with_mended_names(tree, table) if language.capitals_mark_names else tree
    words = describe_words(tree, table)
    mentions = find_mentions(tree, words, language.capitals_mark_names, in_compounds)
    if rules.revise:
        rules.revise(tree, words, mentions)
    return Analysis(batch, language, words, mentions, _types(tree, language, words, mentions))


def _analyse_universal(batch: Batch, language: Language, grammar: Grammar, in_compounds: bool) -> Analysis:
    from fastcoref.analysis.universal import mark_agreeing_verbs, normalise

    tree, agreement = normalise(batch, language)
    words = describe_words(tree, vocabulary(language))
    mark_agreeing_verbs(words)
    mentions = find_mentions(tree, words, in_compounds=in_compounds, relatives=grammar.relatives_are_mentions)
    return Analysis(batch, language, words, mentions, _types(tree, language, words, mentions), agreement)


def _types(tree: Batch, language: Language, words: np.ndarray, mentions: np.ndarray) -> np.ndarray:
    return find_repeats(
        words, mentions, name_keys(tree, mentions["head"][mentions["kind"] == NAME], language)
    )
