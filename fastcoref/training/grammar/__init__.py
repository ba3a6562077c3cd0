"""Learns from gold files what FEATS do not say of a language that has no package."""

from collections.abc import Sequence
from dataclasses import replace

from fastcoref.languages.grammar import Grammar
from fastcoref.languages.language import Language
from fastcoref.languages.universal import universal_language
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.grammar import nouns, pronouns, words


def learn_language(corpora: Sequence[GoldCorpus], code: str) -> Language:
    """The small words come first, since the nouns are learnt from an analysis that needs them."""
    readings = pronouns.learn_readings(corpora)
    batches = [corpus.batch for corpus in corpora]
    grammar = Grammar(
        readings,
        words.function_words(batches),
        _sorted(words.closed_classes(batches, readings) | words.quotation_marks(batches)),
        words.genitive_markers(batches),
        words.is_head_first(batches),
        pronouns.are_relatives_mentions(corpora, readings),
        nouns.do_names_join_nouns(corpora),
    )
    draft = universal_language(code, grammar)
    classes = dict(grammar.classes) | words.speech_verbs(batches, draft) | nouns.actors(corpora, draft)
    return universal_language(code, replace(grammar, classes=_sorted(classes)))


def _sorted(classes: words.Classes) -> tuple[tuple[int, tuple[str, ...]], ...]:
    return tuple((bit, tuple(sorted(forms))) for bit, forms in sorted(classes.items()))
