"""The text as this package's kernels read it, with the language's lists of words around speech."""

import functools
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.corpus.keys import key_of
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.languages.language import Language
from fastcoref.languages.speech_rules import SpeechRules
from fastcoref.resolver.knowledge.key_table import filled_key_table, slot_of

# A bit for each list that a word can be in; see SpeechRules.
VERB, REPLYING, CONTINUING, THINKING = (1 << bit for bit in range(4))
ADDRESS, POLITE, ELDER, YOUNGER, OATH = (1 << bit for bit in range(4, 9))
SINGLE_MARK, STOP, DASH, INTRODUCER, ADDRESSEE_MARKER, FILLER, WE = (1 << bit for bit in range(9, 16))
ANY_VERB = VERB | REPLYING | CONTINUING | THINKING
ANY_ADDRESS = ADDRESS | POLITE | ELDER | YOUNGER

_LISTED = np.dtype([("key", np.uint64), ("lists", np.uint16)], align=True)


class Script(NamedTuple):
    words: np.ndarray
    mentions: np.ndarray
    documents: NDArray[np.int32]  # the first row of each, and the end
    listed: np.ndarray  # a key table of _LISTED


def speech_rules(language: Language) -> SpeechRules:
    return language.rules("speech", SpeechRules())


def script_of(analysis: Analysis) -> Script:
    documents = analysis.batch.sentence_starts[analysis.batch.document_starts]
    return Script(analysis.words, analysis.mentions, documents, _listed_words(analysis.language))


@functools.cache
def _listed_words(language: Language) -> np.ndarray:
    rules = speech_rules(language)
    lists: dict[int, int] = defaultdict(int)
    for bit, forms in {
        VERB: rules.verbs,
        REPLYING: rules.replying_verbs,
        CONTINUING: rules.continuing_verbs,
        THINKING: rules.thinking_verbs,
        ADDRESS: rules.addresses,
        POLITE: rules.polite_addresses,
        ELDER: rules.elder_addresses,
        YOUNGER: rules.younger_addresses,
        OATH: rules.oaths,
        SINGLE_MARK: rules.single_marks,
        STOP: rules.stops,
        DASH: rules.dashes,
        INTRODUCER: language.speech_introducers,
        ADDRESSEE_MARKER: language.addressee_markers,
        FILLER: language.filler_verbs,
        WE: language.first_person_plural,
    }.items():
        for form in forms:
            lists[key_of(form)] |= bit
    return filled_key_table(np.array(sorted(lists.items()), _LISTED))


@part
def is_listed(script: Script, row: int, lists: int) -> bool:
    return script.listed[slot_of(script.listed, script.words[row].key)].lists & lists != 0


@part
def says(script: Script, row: int) -> bool:
    """Whether a word is a verb of saying."""
    return script.words[row].classes & word_class.SPEECH != 0 or is_listed(script, row, ANY_VERB)
