"""Enters each noun and name in a history, and proposes the links that rules can find for it.

A name goes where the table has put it. A noun repeats an earlier one ("a dog ... the dog"), or describes
somebody in an apposition or a predicate. With all mentions, the linker of descriptions does better.
"""

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.analysis.relations import LATER_CONJUNCT, NOUNS_AND_NAMES
from fastcoref.corpus.tags import rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.resolver.entities.table import NOBODY, can_merge, root_of
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.history import add_description, add_noun, extend

NOUN_MEMORY = 6  # sentences within which "the dog" is the dog last mentioned
REPEATED, DESCRIBING = 0.72, 0.7  # how often each rule is right, on GUM's training split


@part
def earlier_mention(text: Discourse, index: int, limit: int) -> int:
    """A mention before `limit` of the entity that a name or a definite noun repeats; else NOBODY."""
    mention, root = text.mentions[index], root_of(text.table, index)
    if root < limit:
        return root
    if mention.kind != NOUN or not 0 <= mention.same_last < limit:
        return NOBODY
    other = text.mentions[mention.same_last]
    is_definite = text.words[mention.first].classes & (word_class.DEFINITE | word_class.DEMONSTRATIVE) != 0
    is_recent = other.kind == NOUN and mention.sentence - other.sentence <= NOUN_MEMORY
    is_narrower = mention.modifiers != 0 and mention.modifiers != other.modifiers
    is_apart = other.last < text.words[mention.head].left and other.role != rel.COMPOUND
    return mention.same_last if is_definite and is_recent and is_apart and not is_narrower else NOBODY


@part
def _described(text: Discourse, index: int) -> int:
    """The mention that an apposition or a predicate describes: "Ada, a poet", "Ada was a poet"."""
    mention = text.mentions[index]
    word = text.words[mention.head]
    if not among(mention.kind, NOUNS_AND_NAMES) or mention.conjunct == LATER_CONJUNCT:
        return -1
    if word.rel == rel.APPOS:
        other = text.words[word.head].mention
        # Two names or two nouns in a row are too often a list.
        partner = NAME if mention.kind == NOUN else NOUN
        return other if 0 <= other < index and text.mentions[other].kind == partner else -1
    if among(rel.COP, word.children) and not among(rel.CASE, word.children) and word.rel != rel.ACL_RELCL:
        other = text.words[word.subject].mention
        negated = (
            text.words[mention.first - 1].classes & word_class.NEGATION if mention.first > word.left else 0
        )
        return other if 0 <= other < index and not negated else -1
    return -1


@part
def _can_join(text: Discourse, index: int, other: int) -> bool:
    own, theirs = (
        root_of(text.table, index),
        root_of(text.table, text.entities[text.entities[other].root].name),
    )
    return other >= 0 and (theirs in (own, NOBODY) or can_merge(text.table, own, theirs))


@part
def read_noun(text: Discourse, index: int) -> tuple[int, float]:
    """Enter an introduced mention that is no third-person pronoun. Returns its antecedent, and how likely."""
    entity = text.entities[index]
    repeated = described = NOBODY
    if not entity.size:  # else a pronoun has pointed ahead to it
        repeated, described = earlier_mention(text, index, index), _described(text, index)
    is_linked = root_of(text.table, index) != index  # in the table already
    if is_linked and repeated >= 0:
        add_noun(text, text.entities[repeated].root, index)
    elif _can_join(text, index, described):
        root = text.entities[described].root
        antecedent = text.entities[root].last
        if entity.rank > text.entities[root].rank:
            add_noun(text, root, index)
            return antecedent, DESCRIBING
        add_description(text, root, index)  # no pronoun will take it, so it needs no link
    elif _can_join(text, index, repeated):
        root = text.entities[repeated].root
        antecedent = text.entities[root].noun
        add_noun(text, root, index)
        return antecedent, REPEATED
    else:
        extend(text, index, index)
    return NOBODY, 0.0
