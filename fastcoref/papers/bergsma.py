"""The features of Bergsma's Table 4, under the paper's names.

To add a feature, declare it last in FEATURES, where trained models ignore it, and give it a value in one of
the four functions below.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among, governing_clause, violates_b, violates_c
from fastcoref.analysis.kinds import OTHER_PRONOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import NO_CONJUNCT, NOMINALS, OBJECTS, OBLIQUES, SUBJECTS
from fastcoref.corpus.tags import ner, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, NEUTRAL, PLURAL, REFLEXIVE
from fastcoref.learn.features.declaration import Feature
from fastcoref.learn.features.values import NUMBER
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.schema import SOURCES
from fastcoref.papers.linking import UNKNOWN, link_nouns
from fastcoref.papers.pairs import Pairs
from fastcoref.papers.phrases import MANY, ONE, determiner_classes, number_of
from fastcoref.papers.statistics import gender_statistics, governor_information

MOST_OCCURRENCES, OCCURRENCES_A_UNIT = 20, 10
DISTANCE_A_UNIT = 50  # words or sentences

_MOMENTS = {"mean": "the chance of", "std": "the uncertainty about"}
WEB_CORPUS_GENDERS = {
    f"Web/Corpus Genders: {source} {moment}": Feature(
        f"{meaning} the pronoun's gender, by {source} counts", NUMBER
    )
    for source in SOURCES
    for moment, meaning in _MOMENTS.items()
}

FEATURES = {
    "Masculine": Feature("the pronoun is masculine"),
    "Feminine": Feature("the pronoun is feminine"),
    "Neutral": Feature("the pronoun is neutral"),
    "Plural": Feature("the pronoun is plural"),
    "Antecedent Frequency": Feature("occurrences of the candidate's noun, in tens", NUMBER),
    "Subject": Feature("the candidate is a subject"),
    "Object": Feature("the candidate is an object"),
    "Predicate": Feature("the candidate is a predicate"),
    "Pronominal": Feature("the candidate is a pronoun"),
    "Prepositional": Feature("the candidate has a preposition"),
    "Head-Word Emphasis": Feature("the candidate is not inside another noun phrase"),
    "Conjunction": Feature("the candidate is not part of a coordination"),
    "Prenominal modifier": Feature("the candidate modifies a later noun"),
    "Org": Feature("the candidate is an organisation"),
    "Person": Feature("the candidate is a person"),
    "Time": Feature("the candidate is a time"),
    "Date": Feature("the candidate is a date"),
    "Money": Feature("the candidate is money"),
    "Price": Feature("the candidate is a price"),
    "Amount": Feature("the candidate is a measure"),
    "Number": Feature("the candidate is a number"),
    "Definite": Feature("the candidate has a definite article"),
    "His/Her": Feature('the two stand as in "John sold his car"'),
    "He/His": Feature('the two stand as in "John thought he should go"'),
    "Std. Gender Match": Feature("the candidate's gender is known, and is the pronoun's"),
    "Std. Gender Mismatch": Feature("the candidate is free of a known clash of gender"),
    "Pronoun Mismatch": Feature("the candidate is anything but a pronoun of another gender"),
    **WEB_CORPUS_GENDERS,
    "Binding Theory": Feature("principles B and C allow the link"),
    "Reflexive Subj. Match": Feature("the pronoun is reflexive, and the candidate its subject"),
    "Same Sentence": Feature("the two are in one sentence"),
    "Intra-Sentence Diff.": Feature("words between the two within a sentence, in fifties", NUMBER),
    "In Previous Sentence": Feature("the candidate is in the sentence before"),
    "Inter-Sentence Diff.": Feature("sentences back to the candidate, in fifties", NUMBER),
    "Prepositional Parallel": Feature("the two have the same preposition"),
    "Relation-Match": Feature("the two have the same role"),
    "Parent Relation Match": Feature("the two governors have the same role"),
    "Parent Cat. Match": Feature("the two governors have the same word class"),
    "Parent Word Match": Feature("the two governors are the same word"),
    "Quotation Situation": Feature("both are quoted, or neither is"),
    "Singular Match": Feature("both are singular"),
    "Plural Match": Feature("both are plural"),
    "MI Value": Feature("mutual information of the candidate and the pronoun's slot", NUMBER),
    "MI Available": Feature("the candidate was counted in the pronoun's slot"),
}
COLUMNS = dict.fromkeys(FEATURES, 0)  # all are numbers, none is a category
_PEOPLE = word_class.PERSON | word_class.MALE | word_class.FEMALE
_ROW = np.dtype([(name, np.float32) for name in COLUMNS])


class Bergsma:
    features = FEATURES
    columns = COLUMNS
    sentences = 1

    def __init__(
        self, analysis: Analysis, lexicon: Lexicon, genders: Mapping[str, int] | None = None
    ) -> None:
        self._analysis, self._lexicon = analysis, lexicon
        self._nouns = link_nouns(analysis, genders)

    def describe(self, pairs: Pairs) -> NDArray[np.float32]:
        matrix = np.zeros((len(pairs.candidates), len(COLUMNS)), np.float32)
        rows, analysis = matrix.view(_ROW)[:, 0], self._analysis
        _describe(
            analysis.words, analysis.mentions, self._nouns, pairs.pronoun_of_rows, pairs.candidates, rows
        )
        # The features that come from the lexicon.
        statistics = gender_statistics(analysis, self._nouns, pairs, self._lexicon)
        for name, values in zip(WEB_CORPUS_GENDERS, statistics.T, strict=True):
            rows[name] = values
        rows["MI Value"], rows["MI Available"] = governor_information(analysis, pairs, self._lexicon)
        return matrix


@part
def _pronoun_features(row: np.record, pronoun: np.record) -> None:
    row["Masculine"] = pronoun.gender == MASCULINE
    row["Feminine"] = pronoun.gender == FEMININE
    row["Neutral"] = pronoun.gender == NEUTRAL
    row["Plural"] = pronoun.gender == PLURAL


@part
def _antecedent_features(row: np.record, words: np.ndarray, candidate: np.record, noun: np.record) -> None:
    word = words[candidate.head]
    in_noun_phrase = among(words[word.head].pos, NOMINALS) and not among(word.rel, SUBJECTS | OBLIQUES)
    row["Antecedent Frequency"] = min(noun.occurrences, MOST_OCCURRENCES) / OCCURRENCES_A_UNIT
    row["Subject"] = among(candidate.role, SUBJECTS)
    row["Object"] = among(candidate.role, OBJECTS)
    row["Predicate"] = among(rel.COP, word.children)
    row["Pronominal"] = candidate.kind in (PRONOUN, PARTICIPANT, OTHER_PRONOUN)
    row["Prepositional"] = _has_preposition(word)
    row["Head-Word Emphasis"] = not in_noun_phrase
    row["Conjunction"] = candidate.conjunct == NO_CONJUNCT
    row["Prenominal modifier"] = in_noun_phrase and candidate.head < word.head
    row["Org"] = _is_a(word, ner.ORG, word_class.COLLECTIVE)
    row["Person"] = _is_a(word, ner.PERSON, _PEOPLE) or (noun.titled and word.ner == ner.NONE)
    row["Time"] = _is_a(word, ner.TIME, word_class.TIME)
    row["Date"] = _is_a(word, ner.DATE, word_class.DATE)
    money, counted = _is_a(word, ner.MONEY, word_class.MONEY), among(rel.NUMMOD, word.children)
    row["Money"] = money
    row["Price"] = money and (counted or word.pos == pos.NUM)
    row["Amount"] = _is_a(word, ner.QUANTITY, word_class.MEASURE)
    row["Number"] = word.ner == ner.NUMBER or word.pos == pos.NUM
    row["Definite"] = determiner_classes(words, candidate) & word_class.DEFINITE != 0


@part
def _gender_features(row: np.record, pronoun: np.record, candidate: np.record, noun: np.record) -> None:
    known = noun.gender != UNKNOWN and pronoun.gender != ANY
    mismatch = known and noun.gender != pronoun.gender
    row["Std. Gender Match"] = known and not mismatch
    row["Std. Gender Mismatch"] = not mismatch
    row["Pronoun Mismatch"] = not (mismatch and candidate.kind in (PRONOUN, PARTICIPANT))


@part
def _pair_features(row: np.record, words: np.ndarray, pronoun: np.record, candidate: np.record) -> None:
    ours, theirs = words[pronoun.head], words[candidate.head]
    parent, their_parent = words[ours.head], words[theirs.head]
    # The candidate is the noun of the possessive pattern ("John sold his car") or of the nominative one
    # ("John thought he should go"), with this pronoun.
    leads_pattern = words[parent.head].subject == candidate.head
    row["His/Her"] = leads_pattern and ours.rel == rel.NMOD_POSS and among(parent.rel, OBJECTS | OBLIQUES)
    row["He/His"] = leads_pattern and among(ours.rel, SUBJECTS) and parent.rel in (rel.CCOMP, rel.ADVCL)

    row["Binding Theory"] = not (
        violates_b(words, pronoun.head, candidate.head) or violates_c(words, pronoun.head, candidate.head)
    )
    row["Reflexive Subj. Match"] = (
        ours.case == REFLEXIVE and words[governing_clause(words, pronoun.head)].subject == candidate.head
    )
    sentences = pronoun.sentence - candidate.sentence
    row["Same Sentence"] = sentences == 0
    row["Intra-Sentence Diff."] = (pronoun.head - candidate.head) / DISTANCE_A_UNIT if sentences == 0 else 0
    row["In Previous Sentence"] = sentences == 1
    row["Inter-Sentence Diff."] = sentences / DISTANCE_A_UNIT
    row["Prepositional Parallel"] = (
        _has_preposition(ours) and _has_preposition(theirs) and ours.marker == theirs.marker
    )
    row["Relation-Match"] = pronoun.role == candidate.role
    if ours.head >= 0 and theirs.head >= 0:
        row["Parent Relation Match"] = parent.rel == their_parent.rel
        row["Parent Cat. Match"] = parent.pos == their_parent.pos
        row["Parent Word Match"] = parent.key == their_parent.key
    row["Quotation Situation"] = ours.quoted == theirs.quoted
    our_number, their_number = number_of(words, pronoun), number_of(words, candidate)
    row["Singular Match"] = our_number == ONE and their_number == ONE
    row["Plural Match"] = our_number == MANY and their_number == MANY


@part
def _has_preposition(word: np.record) -> bool:
    return among(rel.CASE, word.children) and word.rel != rel.NMOD_POSS and word.rel != rel.OBJ


@part
def _is_a(word: np.record, entity: int, classes: int) -> bool:
    """By the input's own label if the word has one, else by the language's lists."""
    return word.ner == entity if word.ner != ner.NONE else word.classes & classes != 0


@kernel
def _describe(
    words: np.ndarray,
    mentions: np.ndarray,
    nouns: np.ndarray,
    pronouns: np.ndarray,
    candidates: np.ndarray,
    rows: np.ndarray,
) -> None:
    for pair in range(len(rows)):
        row, pronoun = rows[pair], mentions[pronouns[pair]]
        candidate, noun = mentions[candidates[pair]], nouns[candidates[pair]]
        _pronoun_features(row, words[pronoun.head])
        _antecedent_features(row, words, candidate, noun)
        _gender_features(row, words[pronoun.head], candidate, noun)
        _pair_features(row, words, pronoun, candidate)
