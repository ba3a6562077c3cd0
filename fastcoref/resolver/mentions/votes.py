"""What a document calls its names and nouns: "Eppie shook her head", "Tesla said it would".

Each pronoun that follows a subject is a vote on that subject's gender. The votes are counted before anything
is linked, so that a name which the lexicon lacks, or knows as something else, is right from its first use.
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among, case_of
from fastcoref.analysis.kinds import NAME, PRONOUN
from fastcoref.analysis.relations import NOUNS_AND_NAMES, SUBJECTS
from fastcoref.corpus.tags import ner, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, NEUTRAL, NOMINATIVE, OBJECTIVE

BOUND_VOTES = 2  # for a possessive or reflexive in the subject's sentence; any other pronoun has one
ENOUGH_VOTES = 4  # more than one mention can have
MAJORITY = 3  # to one
MOST_VOTES = 40  # more are scaled down, so that a novel's figures mean what an article's do

_SEXES = word_class.MALE | word_class.FEMALE
_PERSONAL = 1 << MASCULINE | 1 << FEMININE


def count_votes(analysis: Analysis) -> NDArray[np.uint8]:
    """By mention and gender, the votes that its noun or name has in its document."""
    votes = np.zeros((len(analysis.mentions), ANY + 1), np.uint8)
    _count(analysis.words, analysis.mentions, np.zeros((len(analysis.types), ANY + 1), np.int32), votes)
    if analysis.language.has_grammatical_gender:  # "he" and "she" then show a person's sex, but no person
        may_be_thing = analysis.words["ner"][analysis.mentions["head"]] != ner.PERSON
        votes[may_be_thing, :NEUTRAL] = 0
    return votes


@kernel
def _count(
    words: np.ndarray, mentions: np.ndarray, by_type: NDArray[np.int32], votes: NDArray[np.uint8]
) -> None:
    opening = 0
    while opening < len(mentions) - 1:
        stop = _count_document(words, mentions, opening, by_type)
        for index in range(opening, stop):
            counted, total = by_type[mentions[index].type], 0
            for gender in range(ANY + 1):
                total += counted[gender]
            for gender in range((ANY + 1) * (total > 0)):
                votes[index, gender] = counted[gender] * MOST_VOTES // max(total, MOST_VOTES)
        for index in range(opening, stop):
            for gender in range(ANY + 1):
                by_type[mentions[index].type, gender] = 0
        opening = stop


@part
def _count_document(words: np.ndarray, mentions: np.ndarray, opening: int, by_type: NDArray[np.int32]) -> int:
    """Returns the first mention of the next document. A subject gets one vote of each gender."""
    index, subject = opening, -1
    settled = 0  # the genders that have voted for this subject, or that another subject has taken over
    contested = 0  # and those that an object may take as well: "Ann found a box. It was locked."
    while mentions[index].opening == opening:
        mention = mentions[index]
        gender = words[mention.head].gender
        if mention.kind == PRONOUN and subject >= 0 and not among(gender, settled):
            weight = _weight(words, mentions[subject], mention)
            if weight == BOUND_VOTES or (weight and not among(gender, contested)):
                by_type[mentions[subject].type, gender] += weight
                settled |= 1 << gender
        if among(mention.role, SUBJECTS) and mention.kind == PRONOUN and gender == NEUTRAL:
            settled |= ~_PERSONAL  # a "she" may still reach past it: "It was locked, so she left."
        elif among(mention.role, SUBJECTS):
            is_open = among(mention.kind, NOUNS_AND_NAMES) and not mention.conjunct
            subject, settled, contested = index if is_open and not mention.title & _SEXES else -1, 0, 0
        elif mention.role == rel.OBJ and among(mention.kind, NOUNS_AND_NAMES):
            contested |= _PERSONAL if mention.kind == NAME else ~_PERSONAL
        index += 1
    return index


@part
def _weight(words: np.ndarray, subject: np.record, pronoun: np.record) -> int:
    case, sentences = case_of(words, pronoun.head), pronoun.sentence - subject.sentence
    if case == OBJECTIVE or sentences > 1 or pronoun.head <= subject.last:
        return 0
    if words[pronoun.head].quoted != words[subject.head].quoted:
        return 0
    return BOUND_VOTES if case != NOMINATIVE and not sentences else 1


@part
def votes_for_person(votes: NDArray[np.uint8]) -> bool:
    people = votes[MASCULINE] + votes[FEMININE]
    return bool(people >= ENOUGH_VOTES and people >= MAJORITY * votes[NEUTRAL])


@part
def votes_for_thing(votes: NDArray[np.uint8]) -> bool:
    people = votes[MASCULINE] + votes[FEMININE]
    return bool(votes[NEUTRAL] >= ENOUGH_VOTES and votes[NEUTRAL] >= MAJORITY * people)
