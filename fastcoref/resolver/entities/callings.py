"""What a document calls its names and nouns: "Eppie shook her head", "Tesla said it would".

The pronouns that follow each subject are counted before the document is resolved, so that a name which
the lexicon lacks, or knows as something else, has the right gender from its first mention.
"""

import numpy as np

from fastcoref.analysis.binding import among, case_of
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.analysis.relations import NOUNS_AND_NAMES, SUBJECTS
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, NOMINATIVE, OBJECTIVE
from fastcoref.resolver.entities.discourse import SURE, Discourse
from fastcoref.resolver.features.scales import CERTAIN, MOST_IN_BYTE, at_most, step_at

BOUND_VOTES = 2  # for a possessive or reflexive in the subject's sentence; any other pronoun has one
ENOUGH_VOTES = 4  # more than one mention can have
MAJORITY = 3  # to one
SEX_DOUBT = 3  # votes that speak for neither sex
CONVINCED = step_at(0.92)


@part
def count_callings(text: Discourse, opening: int) -> None:
    """Fill in `text.callings` for the document that opens with this mention."""
    subject, voted = -1, 0
    for index in range(opening, len(text.mentions)):
        mention = text.mentions[index]
        if mention.opening != opening:
            break
        if mention.kind == PRONOUN and subject >= 0:
            voted |= _vote(text, text.mentions[subject], mention, voted)
        if among(mention.role, SUBJECTS):
            has_sex = mention.title & (word_class.MALE | word_class.FEMALE)
            is_open = among(mention.kind, NOUNS_AND_NAMES) and not mention.conjunct and not has_sex
            subject, voted = index if is_open else -1, 0


@part
def _vote(text: Discourse, subject: np.record, pronoun: np.record, voted: int) -> int:
    """A subject gets one vote of each gender. Returns the bit of the gender that voted."""
    word, case = text.words[pronoun.head], case_of(text.words, pronoun.head)
    sentences = pronoun.sentence - subject.sentence
    if case == OBJECTIVE or sentences > 1 or pronoun.head <= subject.last or among(word.gender, voted):
        return 0
    if word.quoted != text.words[subject.head].quoted:
        return 0
    calling = text.callings[subject.type]
    if calling.document != subject.opening + 1:
        calling.document = subject.opening + 1
        for gender in range(len(calling.votes)):
            calling.votes[gender] = 0
    votes = BOUND_VOTES if case != NOMINATIVE and not sentences else 1
    calling.votes[word.gender] = at_most(calling.votes[word.gender] + votes, MOST_IN_BYTE)
    return 1 << word.gender


@part
def is_called_person(entity: np.record) -> bool:
    people = entity.called[MASCULINE] + entity.called[FEMININE]
    return bool(people >= ENOUGH_VOTES and people >= MAJORITY * entity.called[NEUTRAL])


@part
def learn_gender(entity: np.record) -> None:
    """Let enough votes overrule what the lexicon believes of a name."""
    men, women = np.int64(entity.called[MASCULINE]), np.int64(entity.called[FEMININE])
    things = entity.called[NEUTRAL]
    if is_called_person(entity):
        if entity.person < CONVINCED:
            entity.person, entity.thing = CONVINCED, CERTAIN - CONVINCED
        sex = int((SURE - 1) * (women - men) / (women + men + SEX_DOUBT))
        entity.sex = sex if abs(sex) > abs(entity.sex) else entity.sex
    elif things >= ENOUGH_VOTES and things >= MAJORITY * (men + women) and entity.thing < CONVINCED:
        entity.person, entity.thing = CERTAIN - CONVINCED, CONVINCED
