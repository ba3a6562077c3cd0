"""Features of a candidate alone, worked out once however many pronouns consider it."""

import numpy as np

from fastcoref.analysis.binding import among, governing_clause
from fastcoref.analysis.kinds import PARTICIPANT
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.analysis.value_names import (
    KIND,
    NAME_CLASS,
    RELATION,
    TAG,
    TOKEN,
    VERB_AGREEMENT,
)
from fastcoref.corpus.tags import flag, rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.learn.features.declaration import Feature, FeatureGroup
from fastcoref.learn.features.values import crossed, flags, named, ranges, up_to
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.features.pronoun import PREDICATE_CLASS, neighbour, predicate_class
from fastcoref.resolver.mentions.topics import is_heading
from fastcoref.resolver.scales import (
    PROBABILITY,
    SCALED,
    at_most,
    scale,
)

_QUANTITIES = word_class.TIME | word_class.DATE | word_class.MONEY | word_class.MEASURE
REPEAT_SENTENCES = 8  # the longest gap between two mentions that counts as a repeat

NOUN_CLASS = named("unlisted", "person", "collective", "animal", "quantity", "partitive")
PARTITIVE_CLASS = 5
NO_SUBJECT = 3  # in place of a verb's agreement
_NUMBER = named("unmarked for number", "singular", "plural", "singular or plural")

FEATURES = FeatureGroup(
    "mention",
    {
        "kind": Feature("the candidate's kind", crossed(KIND, _NUMBER)),
        "tag": Feature("the candidate's word class", TAG),
        "token": Feature("the candidate's head", TOKEN),
        "name_class": Feature("the name tagger's class for the candidate", NAME_CLASS),
        "noun_class": Feature("the class of the candidate's noun", NOUN_CLASS),
        "has_title": Feature("the candidate has a title"),
        "is_full_name": Feature("the candidate is a name of several words"),
        "determiner": Feature("the candidate's determiner", TOKEN),
        "preposition": Feature("the candidate's preposition", TOKEN),
        "token_after_phrase": Feature("the word after the candidate", TOKEN),
        "role": Feature("the candidate's role", RELATION),
        "conjunct": Feature(
            "the candidate is",
            crossed(
                named("no apposition", "an apposition"),
                named("no conjunct", "a first conjunct", "a later conjunct"),
            ),
        ),
        "governor_tag": Feature("the word class of the candidate's governor", TAG),
        "governor_role": Feature("the role of the candidate's governor", RELATION),
        "governor_class": Feature(
            "the meaning of the candidate's governor",
            crossed(named("not partitive", "partitive"), PREDICATE_CLASS),
        ),
        "clause_role": Feature("the role of the candidate's clause", RELATION),
        "clause_has_expletive": Feature("the candidate's clause has an expletive"),
        "verb_number": Feature(
            "the agreement of the candidate's verb",
            VERB_AGREEMENT.plus(NO_SUBJECT, "it is no subject, or first person"),
        ),
        "is_predicate": Feature(
            "a copula goes with",
            flags("the candidate", "the candidate's governor", none="neither the candidate nor its governor"),
        ),
        "has_relative_clause": Feature(
            "clauses on the candidate", flags("a relative clause", "another clause", none="none")
        ),
        "has_apposition": Feature("the candidate has an apposition"),
        "has_modifier": Feature("the candidate's modifiers", flags("a noun", "an adjective", none="none")),
        "has_number": Feature("the candidate has a numeral"),
        "of_plural": Feature('the candidate has a plural modifier, as in "a lot of beaches"'),
        "n_repeated_ahead": Feature("repeats of the candidate's noun soon after", up_to(3)),
        "is_bracketed": Feature("the candidate is in brackets"),
        "n_length": Feature("the candidate's words after its first", SCALED),
        "n_depth": Feature("the candidate's depth in the tree", up_to(7)),
        "n_repeats": Feature("earlier mentions of the candidate's noun", SCALED),
        "n_counted": Feature("the lexicon's counts of the candidate", ranges((0, 1, 10, 28))),
        "n_first_word_person": Feature("the chance of a person, by the candidate's first word", PROBABILITY),
        "n_last_word_person": Feature("the chance of a person, by the candidate's last word", PROBABILITY),
        "is_capitalised": Feature(
            "the candidate's head has", flags("a capital", "no word before it", none="no capital")
        ),
        "is_heading": Feature("the candidate is a heading"),
        "in_participant_clause": Feature('the subject of the candidate\'s clause is "I", "we" or "you"'),
    },
)


@part
def noun_class(classes: int) -> int:
    """A value of NOUN_CLASS."""
    if classes & (word_class.MALE | word_class.FEMALE | word_class.PERSON | word_class.TITLE):
        return 1
    if classes & (word_class.COLLECTIVE | word_class.ANIMAL):
        return 2 if classes & word_class.COLLECTIVE else 3
    return 4 if classes & _QUANTITIES else PARTITIVE_CLASS if classes & word_class.PARTITIVE else 0


@part
def _repeats_ahead(text: Discourse, index: int) -> int:
    """Up to 3 later mentions of the same word, each within a few sentences of the one before."""
    for count in range(3):
        mention = text.mentions[index]
        index = mention.next_same
        if index < 0 or text.mentions[index].sentence > mention.sentence + REPEAT_SENTENCES:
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
    row.governor_class = predicate_class(governor.classes) + 6 * (
        noun_class(governor.classes) == PARTITIVE_CLASS
    )
    row.clause_role = clause.rel
    row.clause_has_expletive = among(rel.EXPL, clause.children)
    row.verb_number = governor.agrees if among(mention.role, SUBJECTS) else NO_SUBJECT
    row.is_predicate = among(rel.COP, word.children) + 2 * among(rel.COP, governor.children)

    row.has_relative_clause = among(rel.ACL_RELCL, word.children) + 2 * among(rel.ACL, word.children)
    row.has_apposition = among(rel.APPOS, word.children)
    row.has_modifier = among(rel.NMOD, word.children) + 2 * among(rel.AMOD, word.children)
    row.has_number = among(rel.NUMMOD, word.children)
    row.of_plural = mention.of_plural
    row.n_repeated_ahead = _repeats_ahead(text, index)
    row.is_heading = is_heading(words, mention)
    row.is_bracketed = word.bracketed

    row.n_length = scale(mention.last - mention.first)
    row.n_depth = at_most(word.depth, 7)
    row.n_repeats = scale(mention.repeats)
    row.n_counted = belief.evidence
    row.n_first_word_person = belief.first_word_person
    row.n_last_word_person = belief.last_word_person
    row.is_capitalised = (word.flags & flag.CAPITAL != 0) + 2 * (neighbour(words, mention.head, -1) < 0)
    row.in_participant_clause = text.mentions[words[clause.subject].mention].kind == PARTICIPANT
