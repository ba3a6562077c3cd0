"""Moosavi and Ghassem-Sani's 25 features (section 5.3), after Denis and Baldridge 2007.

To add a feature, declare it last in FEATURES, where trained models ignore it, and give it a value in one of
the three functions below.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among, case_of
from fastcoref.analysis.kinds import NAME, OTHER_PRONOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import NOMINALS, NOUN_MODIFIERS, VERBS
from fastcoref.analysis.value_names import (
    CASE,
    GENDER,
    TAG,
)
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import INDEPENDENT, NOMINATIVE, OBJECTIVE, POSSESSIVE, REFLEXIVE
from fastcoref.learn.features.declaration import Feature
from fastcoref.learn.features.values import NUMBER, YES_NO, crossed, named, ranges, up_to
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.papers.pairs import Pairs
from fastcoref.papers.phrases import UNKNOWN_NUMBER, determiner_classes, number_of

MOST_WORDS, MOST_REPEATS, MOST_SENTENCES = 20, 10, 3  # at which the three counts stop

_EDGE = TAG.size  # the tag beyond either end of a sentence
_TAG = TAG.plus(_EDGE, "the sentence's edge")
_COARSE = named("noun", "verb", "adposition", "boundary", "other")
_COARSE_TAGS, _CASES = _COARSE.size, CASE.size
_PHRASE_BINS = (1, 2, 3, 4, 6, 8, 12, 16, 24)

FEATURES = {
    "Personal Pronoun": Feature("the pronoun is personal"),
    "Possessive Pronoun": Feature("the pronoun is possessive"),
    "Reflexive Pronoun": Feature("the pronoun is reflexive"),
    "Demonstrative Pronoun": Feature("the pronoun is demonstrative"),
    "Genitive": Feature("the pronoun is a genitive"),
    "Pronoun Form": Feature("the pronoun's gender and case", crossed(GENDER, CASE)),
    "Pronoun Left Tag": Feature("the word class before the pronoun", _TAG),
    "Pronoun Right Tag": Feature("the word class after the pronoun", _TAG),
    "Pronoun Surrounding Tags": Feature("the word classes around the pronoun", crossed(_COARSE, _COARSE)),
    "Candidate Length": Feature("the candidate's words", NUMBER),
    "Pronominal Candidate": Feature("the candidate is a pronoun"),
    "Proper Name": Feature("the candidate is a name"),
    "Indefinite": Feature("the candidate is indefinite"),
    "Definite": Feature("the candidate is definite"),
    "Demonstrative": Feature("the candidate is demonstrative"),
    "Embedded": Feature("the candidate modifies a noun"),
    "Mention Count": Feature("earlier mentions of the candidate's noun", NUMBER),
    "Candidate Left Tag": Feature("the word class before the candidate", _TAG),
    "Candidate Right Tag": Feature("the word class after the candidate", _TAG),
    "Candidate Surrounding Tags": Feature("the word classes around the candidate", crossed(_COARSE, _COARSE)),
    "Sentence Distance": Feature("sentences back to the candidate", up_to(MOST_SENTENCES)),
    "Noun Phrase Distance": Feature("noun phrases between the two", ranges((0, *_PHRASE_BINS))),
    "Number Agreement": Feature("the two agree in number", named("no", "yes", "one has no number")),
    "Person Agreement": Feature("the two agree in person"),
    "Nearest Agreeing": Feature("the candidate is the nearest that agrees"),
}
# Each feature's number of categories; 0 for a number or a truth value.
COLUMNS = {name: 0 if own.values == YES_NO else own.values.size for name, own in FEATURES.items()}
_ROW = np.dtype([(name, np.float32) for name in COLUMNS])


class DenisBaldridge:
    """Knows no gender, and so reads no lexicon."""

    features = FEATURES
    columns = COLUMNS
    sentences = 3

    def __init__(
        self, analysis: Analysis, lexicon: Lexicon, genders: Mapping[str, int] | None = None
    ) -> None:
        self._analysis = analysis

    def describe(self, pairs: Pairs) -> NDArray[np.float32]:
        matrix = np.zeros((len(pairs.candidates), len(COLUMNS)), np.float32)
        words, mentions = self._analysis.words, self._analysis.mentions
        _describe(words, mentions, pairs.pronouns, pairs.starts, pairs.candidates, matrix.view(_ROW)[:, 0])
        return matrix


@part
def _pronoun_features(row: np.record, words: np.ndarray, pronoun: np.record) -> None:
    word, case = words[pronoun.head], case_of(words, pronoun.head)
    demonstrative = word.classes & word_class.DEMONSTRATIVE != 0
    row["Personal Pronoun"] = case in (NOMINATIVE, OBJECTIVE) and not demonstrative
    row["Possessive Pronoun"] = case in (POSSESSIVE, INDEPENDENT)
    row["Reflexive Pronoun"] = case == REFLEXIVE
    row["Demonstrative Pronoun"] = demonstrative
    # It modifies a noun with no preposition between, as in an ezafe construction.
    bare_modifier = word.rel == rel.NMOD and not among(rel.CASE, word.children)
    row["Genitive"] = (
        word.rel == rel.NMOD_POSS or bare_modifier or words[pronoun.head - 1].flags & flag.EZAFE != 0
    )
    row["Pronoun Form"] = _CASES * word.gender + case
    left, right = _neighbouring_tags(words, pronoun)
    row["Pronoun Left Tag"] = left
    row["Pronoun Right Tag"] = right
    row["Pronoun Surrounding Tags"] = _COARSE_TAGS * _coarse(left) + _coarse(right)


@part
def _candidate_features(row: np.record, words: np.ndarray, candidate: np.record) -> None:
    classes = determiner_classes(words, candidate)
    row["Candidate Length"] = min(candidate.last - candidate.first + 1, MOST_WORDS)
    row["Pronominal Candidate"] = candidate.kind in (PRONOUN, PARTICIPANT, OTHER_PRONOUN)
    row["Proper Name"] = candidate.kind == NAME
    row["Indefinite"] = classes & word_class.INDEFINITE != 0
    row["Definite"] = classes & word_class.DEFINITE != 0
    row["Demonstrative"] = classes & word_class.DEMONSTRATIVE != 0
    row["Embedded"] = among(candidate.role, NOUN_MODIFIERS) or candidate.role == rel.COMPOUND
    row["Mention Count"] = min(candidate.repeats, MOST_REPEATS)
    left, right = _neighbouring_tags(words, candidate)
    row["Candidate Left Tag"] = left
    row["Candidate Right Tag"] = right
    row["Candidate Surrounding Tags"] = _COARSE_TAGS * _coarse(left) + _coarse(right)


@part
def _pair_features(
    row: np.record, words: np.ndarray, pronoun: np.record, candidate: np.record, between: int, agreeing: int
) -> bool:
    """`between` noun phrases are nearer, and `agreeing` of them agree. Returns whether this one does."""
    row["Sentence Distance"] = min(pronoun.sentence - candidate.sentence, MOST_SENTENCES)
    for edge in _PHRASE_BINS:
        row["Noun Phrase Distance"] += between >= edge
    ours, theirs = number_of(words, pronoun), number_of(words, candidate)
    number = 2 if ours == UNKNOWN_NUMBER or theirs == UNKNOWN_NUMBER else int(ours == theirs)
    person = candidate.kind != PARTICIPANT or ours == UNKNOWN_NUMBER  # خود goes with any person
    row["Number Agreement"] = number
    row["Person Agreement"] = person
    row["Nearest Agreeing"] = number > 0 and person and agreeing == 0
    return number > 0 and person


@part
def _neighbouring_tags(words: np.ndarray, mention: np.record) -> tuple[int, int]:
    left, right = words[mention.first - 1], words[mention.last + 1]
    return (
        left.pos if left.sentence == mention.sentence else _EDGE,
        right.pos if right.sentence == mention.sentence else _EDGE,
    )


@part
def _coarse(tag: int) -> int:
    """A value of _COARSE: pairs of full tags would be too sparse."""
    if among(tag, NOMINALS):
        return 0
    if among(tag, VERBS):
        return 1
    return 2 if tag == pos.ADP else 3 if tag in (pos.PUNCT, pos.CCONJ, pos.SCONJ, _EDGE) else 4


@kernel
def _describe(
    words: np.ndarray,
    mentions: np.ndarray,
    pronouns: np.ndarray,
    starts: np.ndarray,
    candidates: np.ndarray,
    rows: np.ndarray,
) -> None:
    for group, index in enumerate(pronouns):
        pronoun, agreeing = mentions[index], 0
        for pair in range(starts[group], starts[group + 1]):
            row, candidate = rows[pair], mentions[candidates[pair]]
            _pronoun_features(row, words, pronoun)
            _candidate_features(row, words, candidate)
            agreeing += _pair_features(row, words, pronoun, candidate, pair - starts[group], agreeing)
