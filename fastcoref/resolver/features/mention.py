"""Features of a candidate alone, worked out once however many pronouns consider it."""

import numpy as np

from fastcoref.analysis.binding import among, governing_clause
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.corpus.tags import flag, rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.resolver.entities.discourse import Discourse
from fastcoref.resolver.features.pronoun import neighbour, predicate_class
from fastcoref.resolver.features.rows import at_most, scale

_QUANTITIES = word_class.TIME | word_class.DATE | word_class.MONEY | word_class.MEASURE


@part
def noun_class(classes: int) -> int:
    """1 to 5 for a listed person, collective, animal, quantity or partitive; else 0."""
    if classes & (word_class.MALE | word_class.FEMALE | word_class.PERSON | word_class.TITLE):
        return 1
    if classes & (word_class.COLLECTIVE | word_class.ANIMAL):
        return 2 if classes & word_class.COLLECTIVE else 3
    return 4 if classes & _QUANTITIES else 5 if classes & word_class.PARTITIVE else 0


@part
def _repeats_ahead(text: Discourse, index: int) -> int:
    """Up to 3 later mentions of the same word, each within a few sentences of the one before."""
    for count in range(3):
        mention = text.mentions[index]
        index = mention.next_same
        if index < 0 or text.mentions[index].sentence > mention.sentence + 8:
            return count
    return 3


@part
def describe_mention(text: Discourse, index: int, row: np.record) -> None:
    words, mention = text.words, text.mentions[index]
    word, belief = words[mention.head], text.beliefs[mention.type]
    governor, clause = words[word.head], words[governing_clause(words, mention.head)]
    number = word.flags & (flag.SINGULAR | flag.PLURAL)

    row.kind = 4 * mention.kind + number
    row.tag = word.pos
    row.token = word.token
    row.name_class = word.ner
    row.noun_class = noun_class(word.classes)
    row.has_title = mention.title != 0
    row.is_full_name = text.types[mention.type].given != text.types[mention.type].last
    row.determiner = word.determiner
    row.preposition = word.marker
    row.token_after_phrase = words[neighbour(words, mention.last, 1)].token

    row.role = mention.role
    row.conjunct = mention.conjunct + 3 * (word.rel == rel.APPOS)
    row.governor_tag = governor.pos
    row.governor_role = governor.rel
    row.governor_class = predicate_class(governor.classes) + 6 * (noun_class(governor.classes) == 5)
    row.clause_role = clause.rel
    row.clause_has_expletive = among(rel.EXPL, clause.children)
    row.verb_number = governor.agrees if among(mention.role, SUBJECTS) else 3
    row.is_predicate = among(rel.COP, word.children) + 2 * among(rel.COP, governor.children)

    row.has_relative_clause = among(rel.ACL_RELCL, word.children) + 2 * among(rel.ACL, word.children)
    row.has_apposition = among(rel.APPOS, word.children)
    row.has_modifier = among(rel.NMOD, word.children) + 2 * among(rel.AMOD, word.children)
    row.has_number = among(rel.NUMMOD, word.children)
    row.of_plural = mention.of_plural
    row.n_repeated_ahead = _repeats_ahead(text, index)
    row.is_bracketed = word.bracketed

    row.n_length = scale(mention.last - mention.first)
    row.n_depth = at_most(word.depth, 7)
    row.n_repeats = scale(mention.repeats)
    row.n_counted = belief.evidence
    row.n_first_word_person = belief.first_word_person
    row.n_last_word_person = belief.last_word_person
