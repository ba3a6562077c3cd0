"""Moosavi and Ghassem-Sani's 25 features (section 5.3), after Denis and Baldridge 2007.

To add a feature, name it last in COLUMNS, where trained models ignore it, and give it a value in one of the
three functions below.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among, case_of
from fastcoref.analysis.kinds import NAME, OTHER_PRONOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import NOMINALS, NOUN_MODIFIERS, VERBS
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import INDEPENDENT, POSSESSIVE, REFLEXIVE
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.papers.pairs import Pairs
from fastcoref.papers.phrases import UNKNOWN_NUMBER, determiner_classes, number_of

_EDGE = pos.PUNCT + 1  # the tag beyond either end of a sentence
_TAGS = _EDGE + 1
_COARSE_TAGS = 5
_PHRASE_BINS = (1, 2, 3, 4, 6, 8, 12, 16, 24)

# Each feature's number of categories; 0 for a number or a truth value.
COLUMNS = {
    "Personal Pronoun": 0,
    "Possessive Pronoun": 0,
    "Reflexive Pronoun": 0,
    "Demonstrative Pronoun": 0,
    "Genitive": 0,
    "Pronoun Form": 25,
    "Pronoun Left Tag": _TAGS,
    "Pronoun Right Tag": _TAGS,
    "Pronoun Surrounding Tags": _COARSE_TAGS**2,
    "Candidate Length": 0,
    "Pronominal Candidate": 0,
    "Proper Name": 0,
    "Indefinite": 0,
    "Definite": 0,
    "Demonstrative": 0,
    "Embedded": 0,
    "Mention Count": 0,
    "Candidate Left Tag": _TAGS,
    "Candidate Right Tag": _TAGS,
    "Candidate Surrounding Tags": _COARSE_TAGS**2,
    "Sentence Distance": 4,
    "Noun Phrase Distance": len(_PHRASE_BINS) + 1,
    "Number Agreement": 3,
    "Person Agreement": 0,
    "Nearest Agreeing": 0,
}
_ROW = np.dtype([(name, np.float32) for name in COLUMNS])


class DenisBaldridge:
    """Knows no gender, and so reads no lexicon."""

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
    row["Personal Pronoun"] = case < POSSESSIVE and not demonstrative
    row["Possessive Pronoun"] = case in (POSSESSIVE, INDEPENDENT)
    row["Reflexive Pronoun"] = case == REFLEXIVE
    row["Demonstrative Pronoun"] = demonstrative
    # It modifies a noun with no preposition between, as in an ezafe construction.
    bare_modifier = word.rel == rel.NMOD and not among(rel.CASE, word.children)
    row["Genitive"] = (
        word.rel == rel.NMOD_POSS or bare_modifier or words[pronoun.head - 1].flags & flag.EZAFE != 0
    )
    row["Pronoun Form"] = 5 * word.gender + case
    left, right = _neighbouring_tags(words, pronoun)
    row["Pronoun Left Tag"] = left
    row["Pronoun Right Tag"] = right
    row["Pronoun Surrounding Tags"] = _COARSE_TAGS * _coarse(left) + _coarse(right)


@part
def _candidate_features(row: np.record, words: np.ndarray, candidate: np.record) -> None:
    classes = determiner_classes(words, candidate)
    row["Candidate Length"] = min(candidate.last - candidate.first + 1, 20)
    row["Pronominal Candidate"] = candidate.kind in (PRONOUN, PARTICIPANT, OTHER_PRONOUN)
    row["Proper Name"] = candidate.kind == NAME
    row["Indefinite"] = classes & word_class.INDEFINITE != 0
    row["Definite"] = classes & word_class.DEFINITE != 0
    row["Demonstrative"] = classes & word_class.DEMONSTRATIVE != 0
    row["Embedded"] = among(candidate.role, NOUN_MODIFIERS) or candidate.role == rel.COMPOUND
    row["Mention Count"] = min(candidate.repeats, 10)  # earlier mentions with the same noun
    left, right = _neighbouring_tags(words, candidate)
    row["Candidate Left Tag"] = left
    row["Candidate Right Tag"] = right
    row["Candidate Surrounding Tags"] = _COARSE_TAGS * _coarse(left) + _coarse(right)


@part
def _pair_features(
    row: np.record, words: np.ndarray, pronoun: np.record, candidate: np.record, between: int, agreeing: int
) -> bool:
    """`between` noun phrases are nearer, and `agreeing` of them agree. Returns whether this one does."""
    row["Sentence Distance"] = min(pronoun.sentence - candidate.sentence, 3)
    for edge in _PHRASE_BINS:
        row["Noun Phrase Distance"] += between >= edge
    ours, theirs = number_of(words, pronoun), number_of(words, candidate)
    number = 2 if ours == UNKNOWN_NUMBER or theirs == UNKNOWN_NUMBER else int(ours == theirs)
    person = candidate.kind != PARTICIPANT or ours == UNKNOWN_NUMBER  # خود goes with any person
    row["Number Agreement"] = number  # no, yes, or one of them has no number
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
    """Noun, verb, adposition, boundary or other: pairs of full tags would be too sparse."""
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
